//! Text from tickets, in the forms that people paste it.

use crate::support::dump::*;
use crate::support::*;
use serde_json::json;

const REFUSAL: &str = "\
I0902 10:48:29.375175       1 csr_check.go:202] Falling back to machine-api authorization for worker-0
E0902 10:48:29.375184       1 csr_check.go:420] csr-q7bwd: IP address '203.0.113.7' not in machine addresses: 10.0.0.5
";

#[test]
fn how_a_ticket_was_saved_makes_no_difference() {
    let answer = |bytes: &[u8]| {
        list(&report_of(&[&"-"], bytes)["findings"])
            .iter()
            .map(|finding| finding["summary"].clone())
            .collect::<Vec<_>>()
    };
    for (folder, _) in crate::recorded::scenarios("text") {
        let clean = std::fs::read_to_string(folder.join("input.txt")).unwrap().replace('\r', "");
        let utf16 =
            format!("\u{feff}{}", clean.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
        let quoted = clean.lines().map(|line| format!("> {line}\n")).collect();
        let texts = [
            clean.replace('\n', "\r"),
            format!("\u{feff}{clean}"),
            clean.replace('\n', "\n\n"),
            clean.replace("  ", "\u{a0} "),
            quoted,
        ];
        for variant in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(answer(&variant), answer(clean.as_bytes()), "{folder:?}");
        }
    }
}

#[test]
fn a_bare_log_says_what_to_collect() {
    let report = pasted(REFUSAL);
    assert_says(&report["gaps"], "oc get nodes -o yaml");
    assert_says(&only(report, "address-not-on-machine")["summary"], "worker-0 asks for 203.0.113.7");
}

#[test]
fn a_message_counts_in_a_sentence_a_json_record_or_the_frameworks_line() {
    for text in [
        "The approver says `csr-q7bwd: IP address '203.0.113.7' not in machine addresses: 10.0.0.5` all day.".to_owned(),
        REFUSAL.lines().map(|line| json!({"level": "error", "message": line}).to_string() + "\n").collect(),
        "E0611 07:42:10.145188 1 controller.go:329] \"Reconciler error\" err=\"could not reconcile CSR: exhausted all authorization methods: [a, IP address '203.0.113.7' not in machine addresses: 10.0.0.5]\" name=\"csr-q7bwd\"".into(),
        "I0902 10:48:29.375193 1 csr_check.go:205] Could not use Machine for serving cert authorization: IP address '203.0.113.7' not in machine addresses: 10.0.0.5".into(),
    ] {
        assert_says(&only(pasted(&text), "address-not-on-machine")["summary"], "203.0.113.7, which its Machine does not list (it has 10.0.0.5)");
    }
}

#[test]
fn descriptions_become_objects() {
    let node = "$ oc describe node worker-0\nName:    worker-0\nRoles:   worker\nAddresses:\n  InternalIP:  10.0.0.5\n  ExternalIP:  203.0.113.7\n  Hostname:    worker-0\nCapacity:\n";
    only(pasted(&format!("{REFUSAL}{node}")), "external-ip-not-on-machine");

    let machine = "Name:  m0\nNamespace:  openshift-machine-api\nKind:  Machine\nStatus:\n  Addresses:\n    Address:  10.0.0.5\n    Type:     InternalIP\n  Phase:  Provisioned\nEvents:  <none>\n";
    let unlinked =
        "E0902 10:48:29.375184 1 csr_check.go:376] csr-a: Serving Cert: No target machine for node \"worker-0\"\n";
    only(pasted(&format!("{unlinked}{node}{machine}")), "machine-not-linked");
    only(pasted(unlinked), "machine-not-found");

    let pod = "Name:  kube-apiserver-m0\nNamespace:  openshift-kube-apiserver\nContainers:\n  kube-apiserver:\n    State:  Waiting\n      Reason:  CrashLoopBackOff\n    Last State:  Terminated\n      Reason:  OOMKilled\n      Exit Code:  137\n    Ready:  False\n";
    only(pasted(pod), "oom-killed");
}

#[test]
fn objects_are_found_amid_prose() {
    let [csr, machine] = [serving("csr-a", NODE, &[NODE, "10.9.9.9"]), linked(NODE, machine("m0", NODE, IP))]
        .map(|object| serde_yaml::to_string(&object).unwrap());
    let ticket = |machine: &str| {
        format!(
            "Note: it is stuck.\n```yaml\n{csr}```\nand\n{{code}}\n$ oc get machine m0 -o yaml\n{machine}{{code}}\nThanks"
        )
    };
    assert_eq!(pasted(&ticket(&machine))["csrs"][0]["reason"], "ip-not-in-machine");
    // What was left out may be the very address.
    assert_eq!(
        pasted(&ticket(&machine.replace("  addresses:\n", "  addresses:\n  ...\n")))["csrs"][0]["verdict"],
        "unknown"
    );
}

#[test]
fn an_abridged_configuration_is_not_blamed_for_what_was_left_out() {
    let config = |ca: &str| {
        format!(
            "Our kube-apiserver has:\njwt:\n- issuer:\n    url: https://sso.example.com\n    certificateAuthority: {ca}\n...\n"
        )
    };
    assert_eq!(codes(&pasted(&config("\"-----BEGIN CERTIFICATE-----\\nMIID...\""))), [""; 0]);
    assert_eq!(list(&pasted(&config("/etc/ca.crt"))["apiservers"][0]["errors"]).len(), 1);
    only(pasted(&config("/etc/ca.crt")), "ca-is-path");
}

#[test]
fn other_programs_and_routine_refusals_are_no_faults() {
    for text in [
        "The apiserver is slow.\n$ oc logs etcd-m0 -c etcd\nF0102 03:04:05.000000 1 main.go:1] failed to start\nError: open /etc/x: no such file or directory\n",
        "E0102 03:04:05.000000 1 a.go:1] csr-a: Unrecoverable serving cert error, cannot approve: map[\"client auth\":{} \"digital signature\":{}] is missing usages\n",
        "Our CSRs stay Pending, we think it is the floating IP.",
    ] {
        let report = pasted(text);
        assert_eq!((codes(&report), report["status"].as_str().unwrap()), (vec![], "inconclusive"), "{text}");
        assert_says(&report["gaps"], "oc adm inspect");
    }
}
