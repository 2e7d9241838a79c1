//! What differs on the distributions other than OpenShift.

use crate::cluster::Distribution;

/// Who approves a kubelet's CSRs, and where kube-apiserver's flags are set.
pub struct Profile {
    distribution: Distribution,
    pub name: &'static str,
    pub client_approver: &'static str,
    pub serving_approver: &'static str,
    /// `None` where the provider runs the server.
    pub server_flags: Option<&'static str>,
    /// The command that prints the server's log on its host.
    pub server_log: &'static str,
}

const PLAIN: Profile = Profile {
    distribution: Distribution::Kubernetes,
    name: "Kubernetes",
    client_approver: "kube-controller-manager approves a client CSR if it runs, and if RBAC gives \
                      the requester the nodeclient or selfnodeclient permission.",
    serving_approver: "Plain Kubernetes approves no serving CSR. A person must do that at each \
                       renewal, or an add-on such as kubelet-csr-approver.",
    server_flags: Some("the server's static pod or systemd unit"),
    server_log: "sudo crictl logs $(sudo crictl ps -aq --name '^kube-apiserver$' | head -1)",
};
const SIGNED_BY_SUPERVISOR: &str = "The supervisor signs the kubelets' certificates without CSRs. \
                                    A kubelet argument such as rotate-server-certificates makes \
                                    one, and nothing approves it.";

const PROFILES: &[Profile] = &[
    PLAIN,
    Profile {
        distribution: Distribution::Kubeadm,
        name: "kubeadm",
        server_flags: Some(
            "/etc/kubernetes/manifests/kube-apiserver.yaml, and in apiServer.extraArgs of the \
             ClusterConfiguration",
        ),
        ..PLAIN
    },
    Profile {
        distribution: Distribution::MicroShift,
        name: "MicroShift",
        serving_approver: "MicroShift makes its kubelet's certificates itself, and has no \
                           approver.",
        server_flags: Some("apiServer of /etc/microshift/config.yaml"),
        server_log: "sudo journalctl -b -u microshift",
        ..PLAIN
    },
    Profile {
        distribution: Distribution::K3s,
        name: "k3s",
        serving_approver: SIGNED_BY_SUPERVISOR,
        server_flags: Some("kube-apiserver-arg of /etc/rancher/k3s/config.yaml"),
        server_log: "sudo journalctl -b -u k3s",
        ..PLAIN
    },
    Profile {
        distribution: Distribution::Rke2,
        name: "RKE2",
        serving_approver: SIGNED_BY_SUPERVISOR,
        server_flags: Some("kube-apiserver-arg of /etc/rancher/rke2/config.yaml"),
        ..PLAIN
    },
    Profile {
        distribution: Distribution::K0s,
        name: "k0s",
        serving_approver: "The k0s controller approves serving CSRs. Its log says why it does not \
                           approve this one.",
        server_flags: Some("spec.api.extraArgs of the k0s configuration"),
        server_log: "sudo journalctl -b -u k0scontroller",
        ..PLAIN
    },
    Profile {
        distribution: Distribution::Talos,
        name: "Talos",
        serving_approver: "Talos approves no serving CSR. With rotate-server-certificates it \
                           needs an add-on approver.",
        server_flags: Some("cluster.apiServer.extraArgs of the machine configuration"),
        server_log: "talosctl logs -k $(talosctl containers -k | grep -o \
                     'kube-system/[^[:space:]]*:kube-apiserver[^[:space:]]*' | tail -1)",
        ..PLAIN
    },
    Profile {
        distribution: Distribution::Eks,
        name: "EKS",
        client_approver: "EKS nodes log in through IAM, and need no client CSR.",
        serving_approver: "EKS approves serving CSRs, unless aws-auth maps the node's role to \
                           another user than system:node:{{EC2PrivateDNSName}}.",
        server_flags: None,
        ..PLAIN
    },
    Profile {
        distribution: Distribution::Gke,
        name: "GKE",
        client_approver: "Google's approver judges this CSR. Ask Google's support why it is \
                          pending.",
        serving_approver: "Google's approver judges this CSR. Ask Google's support why it is \
                           pending.",
        server_flags: None,
        ..PLAIN
    },
    Profile {
        distribution: Distribution::Aks,
        name: "AKS",
        client_approver: "Azure's approver judges this CSR. Ask Azure's support why it is pending.",
        serving_approver: "Azure's approver judges this CSR. Ask Azure's support why it is \
                           pending.",
        server_flags: None,
        ..PLAIN
    },
];

/// `None` for OpenShift.
pub fn profile(distribution: Distribution) -> Option<&'static Profile> {
    PROFILES
        .iter()
        .find(|profile| profile.distribution == distribution)
}
