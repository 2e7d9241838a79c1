//! The intents that several causes share.

use crate::cluster::{Kind, Patch, Release};
use crate::finding::{Clusters, Command, Component, Intent, Task, Text, text};

/// The file in which steps keep an issuer's CA.
pub const CA_FILE: &str = "issuer-ca.pem";

pub fn list_csrs(text: &'static str) -> Intent {
    Intent::look(text, Component::Cluster, "get csr")
}

/// Shows the CSR, or all of them if its name is not known.
pub fn describe_csr(name: Option<&str>, text: &'static str) -> Intent {
    match name {
        Some(name) => Intent::look(
            text,
            Component::Cluster,
            Command::new("describe").value(text!("csr/{}", name)),
        ),
        None => list_csrs(text),
    }
}

pub fn list_machines(is_hosted: bool, text: impl Into<Text>) -> Intent {
    let kind = if is_hosted {
        Kind::CapiMachine
    } else {
        Kind::Machine
    };
    let get = Command::new("get").value(kind.for_oc()).words("-o wide");
    Intent::look(text, Component::MachineController, get)
}

pub fn restart_approver(text: &'static str) -> Intent {
    Intent::run(
        text,
        Component::Approver,
        "rollout restart deployment/machine-approver",
    )
}

pub fn read_log(component: Component, text: impl Into<Text>) -> Intent {
    Intent::new(text, Task::Log(component))
}

pub fn verify_server() -> Intent {
    Intent::new("", Task::VerifyServer)
}

pub fn verify_login() -> Intent {
    Intent::advise("A login through the issuer works.")
}

/// Makes a kubelet ask only for the host's own address. On dual-stack, kubelet.service reads
/// another variable.
pub fn pin_node_ip(own: Option<&str>) -> Intent {
    Intent::change_on_node(text!(
        "Set KUBELET_NODE_IP to {} in a systemd drop-in for kubelet.service, and restart the \
         kubelet. On dual-stack, set KUBELET_NODE_IPS to both of the host's own addresses.",
        own.unwrap_or("the host's own address")
    ))
}

/// The login that works after a long shutdown, when the OAuth server does not.
pub fn use_recovery_kubeconfig() -> Intent {
    let text = "After a shutdown, give the control plane 10 minutes to renew its certificates. Then \
                use the installer's kubeconfig, or the one that this finds on a master.";
    let find = Command::new("sudo find /etc/kubernetes -name localhost-recovery.kubeconfig");
    Intent::new(text, Task::LookOnNode(find)).only_on(Clusters::Standalone)
}

/// The releases that have a fix. The next minor's first z-streams may lack a back-port.
pub fn from_release(first: &Release) -> Text {
    let (major, minor) = first.minor;
    match first.patch {
        Patch::Exactly(1..) => text!("{} or a later {}.{}.z", first, major, minor),
        _ => text!("{} or later", first),
    }
}

/// Asks the reader for the CA, where the cluster has no good copy.
pub fn obtain_ca() -> Intent {
    Intent::advise(text!(
        "Get the issuer's CA from its administrator, and save it as PEM in {}.",
        CA_FILE
    ))
}
