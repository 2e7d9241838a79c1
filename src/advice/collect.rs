//! Commands that collect data in a form that mgwhy reads. Each makes one file.

use super::distributions::Logs;
use super::target::{Api, Target};
use crate::cluster::Kind;
use crate::finding::{Command, Need, Site, Step, text};

/// The step that collects `need` here.
pub fn step(need: Need, target: &Target) -> Step {
    match (need, &target.hosting) {
        (Need::Journal, _) => journal(target),
        (Need::Csrs, Some(_)) => {
            let get = Command::new("oc get csr,nodes,clusterversion,infrastructure -o yaml");
            saved("guest-data.yaml", get).on(Some(Site::Guest))
        }
        (_, Some(hosting)) => control_plane(hosting.namespace.as_deref()),
        (Need::LogBundle, _) => log_bundle(),
        _ if target.api == Api::NotInstalled => log_bundle(),
        (Need::Master, _) => master(target),
        _ if target.api == Api::Down => master(target),
        (Need::Server, _) if target.api == Api::InDoubt || !target.is_openshift() => master(target),
        _ if !target.is_openshift() => saved(
            "csr-data.yaml",
            Command::new("kubectl get csr,nodes -o yaml"),
        ),
        (Need::Everything, _) => packed("must-gather", Command::new("oc adm must-gather")),
        (Need::Csrs | Need::Machines, _) => approver_data(),
        (Need::Server, _) => packed(
            "apiserver-data",
            Command::new("oc adm inspect co/kube-apiserver co/authentication"),
        ),
    }
}

/// Runs a collector that takes `--dest-dir`, and packs its folder. `oc` exits with an error if an
/// object is missing, so the packing does not depend on its success.
fn packed(folder: &'static str, collector: Command) -> Step {
    let archive = text!("{}.tar.gz", folder);
    let command = collector
        .words("--dest-dir")
        .words(folder)
        .words("; tar czf")
        .value(&archive)
        .words(folder);
    Step::collect(archive, command)
}

/// Saves what a command prints.
fn saved(file: &str, command: Command) -> Step {
    Step::collect(file, command.words(">").value(file))
}

/// All that the approver reads from a standalone cluster, with its log and the platform. Before
/// 4.11 `oc` stops at a missing object, so only those that exist are named.
fn approver_data() -> Step {
    let inspect = Command::new("oc adm inspect $(oc get -o name --ignore-not-found")
        .words("co/machine-approver co/machine-api)")
        .words("-n openshift-config-managed cm/csr-controller-ca")
        .word("$(for kind in nodes hostsubnets egressips; do")
        .word("oc get $kind -o name; done 2>/dev/null)");
    packed("csr-data", inspect)
}

/// A hosted control plane with its pods, logs, configuration, release and Machines.
fn control_plane(namespace: Option<&str>) -> Step {
    const UNKNOWN: &str = "CONTROL_PLANE_NAMESPACE";
    let inspect = Command::new("oc adm inspect -n")
        .value_or(namespace, UNKNOWN)
        .value_or(
            namespace.map(|namespace| text!("ns/{}", namespace)),
            "ns/CONTROL_PLANE_NAMESPACE",
        )
        .words("$(oc get -n")
        .value_or(namespace, UNKNOWN)
        .words("hostedcontrolplanes,machines.cluster.x-k8s.io -o name)");
    packed("control-plane-data", inspect).on(Some(Site::Management))
}

fn log_bundle() -> Step {
    let gather = Command::new("openshift-install gather bootstrap --dir");
    Step::collect(
        "the log-bundle",
        gather.value_or(None::<&str>, "INSTALL_FOLDER"),
    )
}

fn journal(target: &Target) -> Step {
    match target.server_logs() {
        Logs::StaticPods | Logs::Provider => {
            let journal = Command::new("sudo journalctl -u kubelet --since=-2h");
            saved("kubelet.log", journal).on(Some(Site::Node))
        }
        Logs::Journal(units) => {
            saved("node.log", Command::new("sudo journalctl -b").words(units)).on(Some(Site::Node))
        }
        Logs::Talos => saved("kubelet.log", talosctl().words("logs kubelet")),
    }
}

fn talosctl() -> Command {
    Command::new("talosctl -n").value_or(None::<&str>, "NODE")
}

/// What a control-plane host has on kube-apiserver. It needs no API.
fn master(target: &Target) -> Step {
    let Some(profile) = target.profile() else {
        return static_pods(target);
    };
    match profile.logs {
        Logs::StaticPods => static_pods(target),
        Logs::Journal(_) => journal(target),
        Logs::Talos => Step::advise(
            "Save the kube-apiserver container's log with talosctl logs -k, from a workstation.",
        ),
        Logs::Provider => profile.ask_the_provider(),
    }
}

/// The files and logs of kube-apiserver and etcd, and the kubelet's journal. Of the secrets it takes
/// only the certificates. The journal also has a server that runs as a systemd unit.
fn static_pods(target: &Target) -> Step {
    let list = if target.is_openshift() {
        "(sudo crictl ps -a; sudo journalctl -u kubelet --since=-1h)"
    } else {
        "sudo journalctl -u kubelet -u kube-apiserver -u etcd --since=-1h"
    };
    let command = Command::new(list)
        .words("> node.log; sudo find /var/log/pods")
        .words("/etc/kubernetes/{manifests,static-pod-resources} -type f -regex")
        .word(r"'.*\([/_]kube-apiserver\|etcd_etcd\|system_etcd\).*'")
        // A `tls.crt` may hold a private key too.
        .words(r"\( ! -path '*/secrets/*' -o -name tls.crt ! -exec grep -q PRIVATE {} \; \) -print")
        .words("| sudo tar c node.log -T - | LC_ALL=C sed -E")
        // The manifests hold the proxy's URL. Each byte of a password becomes an x, so that the
        // sizes in the archive stay true.
        .word(r#"':a; s#(://[^/:" ]*:x*)[^x" ]([^" ]*@)#\1x\2#; ta'"#)
        .words("| gzip");
    Step {
        text: "Collect master-data.tar.gz on a control-plane host.".into(),
        ..saved("master-data.tar.gz", command).on(Some(Site::Node))
    }
}

/// All objects of a kind, in one namespace or in all.
pub fn objects(kind: Kind, namespace: Option<&str>, target: &Target) -> Step {
    if target.has_no_api() && target.hosting.is_none() {
        return step(Need::Master, target);
    }
    let scope = match namespace {
        Some(namespace) => Command::new("-n").value(namespace),
        None => Command::new("-A"),
    };
    if kind == Kind::Secret {
        // Unlike `oc get`, this leaves out the values.
        return packed(
            "secret-names",
            Command::new("oc adm inspect secrets").then(scope),
        );
    }
    let get = target
        .client()
        .words("get")
        .value(kind.for_oc())
        .then(scope);
    saved(&format!("{}.yaml", kind.plural()), get.words("-o yaml"))
}

pub fn pod_log(namespace: &str, pod: &str, target: &Target) -> Step {
    let logs = target
        .client()
        .words("logs -n")
        .value(namespace)
        .value(text!("pod/{}", pod));
    saved(&format!("{pod}.log"), logs.words("--all-containers"))
}
