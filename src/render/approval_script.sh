#!/usr/bin/env bash
# For each node at the end of this file, this script finds the newest pending
# CSR, compares it with the request that was reviewed, and shows it.
# It approves a CSR only if you answer y or yes. It needs bash, oc and openssl.

bootstrapper=system:serviceaccount:openshift-machine-config-operator:node-bootstrapper

field() { oc get csr -o "go-template=$2" -- "$1"; }
decode() { openssl base64 -d -A | openssl req -noout -nameopt RFC2253 "$@"; }
subject() { decode -subject | sed 's/^subject= *//'; }
as_set() { tr , '\n' | sed 's/^ *//; s/ *$//; /^$/d' | LC_ALL=C sort -u | paste -sd, -; }

# Any other extension is printed too, and so counts as a difference.
names() {
  decode -text -reqopt no_header,no_version,no_subject,no_pubkey,no_attributes,no_sigdump |
    grep -vxE ' *(Requested Extensions|X509v3 Subject Alternative Name): *' | as_set
}

# newest KIND NODE SIGNER. All client CSRs have one requester, so only the subject names the node.
newest() {
  local row='{{.metadata.creationTimestamp}} {{.metadata.name}} {{.spec.username}} {{.spec.request}}'
  oc get csr --field-selector "spec.signerName=$3" \
    -o "go-template={{range .items}}{{if not .status.conditions}}$row{{println}}{{end}}{{end}}" |
    sort -r | while read -r _ csr user request; do
    [[ $1 == client ]] && user=$(subject <<<"$request" 2>/dev/null | sed 's/^CN=//; s/,.*//')
    [[ $user == "system:node:$2" ]] && echo "$csr" && break
  done
}

# same WHAT FOUND EXPECTED
same() {
  printf '  %-10s %s\n' "$1:" "${2//[^[:print:]]/?}"
  [[ $2 == "$3" ]] || { printf '  %-10s %s\n' expected: "${3:-none}" && false; }
}

# review client|serving NODE NAMES. NAMES is "unknown" if the request was not reviewed.
review() {
  local kind=$1 node=$2 signer=kubernetes.io/kubelet-serving user=system:node:$2 auth=server
  local csr request found expected answer differs=
  [[ $kind == client ]] && signer=kubernetes.io/kube-apiserver-client-kubelet user=$bootstrapper auth=client
  csr=$(newest "$kind" "$node" "$signer")
  [[ $csr ]] || { echo "$node: no pending $kind CSR." && return; }
  printf '\n%s: %s CSR %q\n' "$node" "$kind" "$csr"
  request=$(field "$csr" '{{.spec.request}}')
  same requester "$(field "$csr" '{{.spec.username}}')" "$user" || differs=yes
  same signer "$(field "$csr" '{{.spec.signerName}}')" "$signer" || differs=yes
  same subject "$(subject <<<"$request")" "CN=system:node:$node,O=system:nodes" || differs=yes
  found=$(field "$csr" '{{range .spec.usages}}{{.}},{{end}}' | as_set)
  expected="digital signature,$auth auth"
  [[ $usages == 3 || ($usages == any && $found == *encipherment*) ]] && expected+=",key encipherment"
  same usages "$found" "$(as_set <<<"$expected")" || differs=yes
  found=$(names <<<"$request")
  if [[ $3 == unknown ]]; then
    same names "$found" "$found"
    echo "  These names were NOT reviewed. Check that the host owns each of them."
  else
    same names "$found" "$(as_set <<<"$3")" || differs=yes
  fi
  [[ $differs ]] && echo "  SKIPPED: it differs from the request that was reviewed." && return
  printf '  %s\n  Approve? [y/N] ' "$advice"
  read -r answer
  case $answer in
    [Yy] | [Yy][Ee][Ss]) oc adm certificate approve -- "$csr" ;;
    *) echo "  Not approved." ;;
  esac
}

oc get csr >/dev/null || exit
echo "Cluster: $(oc whoami --show-server)"
