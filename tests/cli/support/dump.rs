//! Builds a small cluster, so that a test shows only what is special about its case.

use super::archive::{Files, folder};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use jiff::{SignedDuration, Timestamp};
use rcgen::{CertificateParams, DistinguishedName, DnType, KeyPair};
use serde_json::{Value, json};

pub const NODE: &str = "worker-0.example.com";
pub const IP: &str = "10.0.0.5";
pub const APPROVER: &str = "openshift-cluster-machine-approver";
pub const BOOTSTRAPPER: &str =
    "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper";
pub const DAY: i64 = 24 * 60;

/// Minutes before the dump was collected.
pub fn ago(minutes: i64) -> Timestamp {
    "2025-03-04T12:00:00Z".parse::<Timestamp>().unwrap() - SignedDuration::from_mins(minutes)
}

pub fn object(api: &str, kind: &str, name: &str, rest: Value) -> Value {
    let (namespace, name) = name
        .split_once('/')
        .map_or((None, name), |(namespace, name)| (Some(namespace), name));
    let mut object = json!({"apiVersion": api, "kind": kind, "metadata": {"name": name, "creationTimestamp": ago(30 * DAY), "resourceVersion": "7"}});
    namespace
        .into_iter()
        .for_each(|namespace| object["metadata"]["namespace"] = namespace.into());
    merge(&mut object, rest);
    object
}

/// A JSON merge patch: null removes.
pub fn merge(target: &mut Value, patch: Value) {
    match (target, patch) {
        (Value::Object(target), Value::Object(patch)) => {
            for (key, value) in patch {
                if value.is_null() {
                    _ = target.remove(&key)
                } else {
                    merge(target.entry(key).or_insert(json!({})), value)
                }
            }
        }
        (target, patch) => *target = patch,
    }
}

pub fn patched(mut object: Value, patch: Value) -> Value {
    merge(&mut object, patch);
    object
}

pub fn made(minutes_ago: i64, object: Value) -> Value {
    patched(
        object,
        json!({"metadata": {"creationTimestamp": ago(minutes_ago)}}),
    )
}

/// From `InternalIP=10.0.0.5 Hostname=a`.
pub fn addresses(list: &str) -> Value {
    let entries = list
        .split_whitespace()
        .map(|entry| entry.split_once('=').unwrap());
    json!({"status": {"addresses": entries.map(|(kind, address)| json!({"type": kind, "address": address})).collect::<Vec<_>>()}})
}

pub fn node(name: &str, ip: &str) -> Value {
    let ready = json!({"status": {"conditions": [{"type": "Ready", "status": "True", "lastTransitionTime": ago(30 * DAY)}]}});
    patched(
        object("v1", "Node", name, ready),
        addresses(&format!("InternalIP={ip} Hostname={name}")),
    )
}

/// Without a nodeRef.
pub fn machine(name: &str, dns: &str, ip: &str) -> Value {
    object(
        "machine.openshift.io/v1beta1",
        "Machine",
        &format!("openshift-machine-api/{name}"),
        addresses(&format!("InternalIP={ip} InternalDNS={dns}")),
    )
}

pub fn linked(node: &str, machine: Value) -> Value {
    patched(machine, json!({"status": {"nodeRef": {"name": node}}}))
}

fn params(node: &str, sans: &[&str]) -> CertificateParams {
    let mut params =
        CertificateParams::new(sans.iter().map(|san| san.to_string()).collect::<Vec<_>>()).unwrap();
    params.distinguished_name = DistinguishedName::new();
    params
        .distinguished_name
        .push(DnType::OrganizationName, "system:nodes");
    params
        .distinguished_name
        .push(DnType::CommonName, format!("system:node:{node}"));
    params
}

/// The CSR with another subject in its request.
pub fn with_subject(csr: Value, common_name: &str, organization: &str, sans: &[&str]) -> Value {
    let mut params = params("", sans);
    params
        .distinguished_name
        .push(DnType::OrganizationName, organization);
    params
        .distinguished_name
        .push(DnType::CommonName, common_name);
    let request = params
        .serialize_request(&KeyPair::generate().unwrap())
        .unwrap();
    patched(
        csr,
        json!({"spec": {"request": STANDARD.encode(request.pem().unwrap())}}),
    )
}

fn csr(name: &str, node: &str, sans: &[&str], spec: Value) -> Value {
    let request = params(node, sans)
        .serialize_request(&KeyPair::generate().unwrap())
        .unwrap()
        .pem()
        .unwrap();
    let spec = patched(spec, json!({"request": STANDARD.encode(request)}));
    made(
        10,
        object(
            "certificates.k8s.io/v1",
            "CertificateSigningRequest",
            name,
            json!({"spec": spec}),
        ),
    )
}

/// Ten minutes old.
pub fn serving(name: &str, node: &str, sans: &[&str]) -> Value {
    let spec = json!({"signerName": "kubernetes.io/kubelet-serving", "username": format!("system:node:{node}"),
        "groups": ["system:nodes", "system:authenticated"], "usages": ["digital signature", "key encipherment", "server auth"]});
    csr(name, node, sans, spec)
}

/// Ten minutes old.
pub fn client(name: &str, node: &str) -> Value {
    let groups = [
        "system:serviceaccounts",
        "system:serviceaccounts:openshift-machine-config-operator",
        "system:authenticated",
    ];
    let spec = json!({"signerName": "kubernetes.io/kube-apiserver-client-kubelet", "username": BOOTSTRAPPER,
        "groups": groups, "usages": ["digital signature", "key encipherment", "client auth"]});
    csr(name, node, &[], spec)
}

pub fn approved(minutes_ago: i64, csr: Value) -> Value {
    patched(
        made(minutes_ago, csr),
        json!({"status": {"conditions": [{"type": "Approved", "status": "True", "lastTransitionTime": ago(minutes_ago)}]}}),
    )
}

/// Self-signed, and valid from 2020 to 1 April of the year.
pub fn certificate(node: &str, sans: &[&str], until: i32) -> String {
    let mut params = params(node, sans);
    (params.not_before, params.not_after) = (
        rcgen::date_time_ymd(2020, 1, 1),
        rcgen::date_time_ymd(until, 4, 1),
    );
    params
        .self_signed(&KeyPair::generate().unwrap())
        .unwrap()
        .pem()
}

pub fn issued(minutes_ago: i64, name: &str, node: &str, sans: &[&str]) -> Value {
    patched(
        approved(minutes_ago, serving(name, node, sans)),
        json!({"status": {"certificate": STANDARD.encode(certificate(node, sans, 2025))}}),
    )
}

pub fn pod(name: &str, container: &str, status: Value) -> Value {
    object(
        "v1",
        "Pod",
        name,
        json!({"spec": {"containers": [{"name": container}]}, "status": {"phase": "Running", "containerStatuses": [patched(json!({"name": container}), status)]}}),
    )
}

pub fn ready() -> Value {
    json!({"ready": true, "state": {"running": {"startedAt": ago(DAY)}}})
}

pub fn crashing() -> Value {
    json!({"ready": false, "restartCount": 9, "state": {"waiting": {"reason": "CrashLoopBackOff"}}, "lastState": {"terminated": {"exitCode": 1, "reason": "Error"}}})
}

/// Lines as a must-gather has them, each given with its age in minutes and with its klog level
/// first.
pub fn log(lines: &[(i64, &str)]) -> String {
    let line = |(minutes, text): &(i64, &str)| {
        format!(
            "{} {}{}.000000       1 a.go:1] {}\n",
            ago(*minutes),
            &text[..1],
            ago(*minutes).strftime("%m%d %H:%M:%S"),
            &text[2..]
        )
    };
    lines.iter().map(line).collect()
}

#[derive(Clone, Default)]
pub struct Dump {
    objects: Vec<Value>,
    files: Files,
}

impl Dump {
    /// A healthy cluster with one Node, its Machine `m0` and a running approver.
    pub fn cluster(release: &str) -> Dump {
        Dump::default()
            .with(object(
                "config.openshift.io/v1",
                "ClusterVersion",
                "version",
                json!({"spec": {"clusterID": "one"}, "status": {"desired": {"version": release}}}),
            ))
            .with(object(
                "config.openshift.io/v1",
                "Infrastructure",
                "cluster",
                json!({"status": {"platformStatus": {"type": "AWS"}}}),
            ))
            .with(object(
                "config.openshift.io/v1",
                "Network",
                "cluster",
                json!({"status": {"networkType": "OVNKubernetes"}}),
            ))
            .with(object(
                "config.openshift.io/v1",
                "ClusterOperator",
                "machine-approver",
                json!({}),
            ))
            .with(object(
                "config.openshift.io/v1",
                "ClusterOperator",
                "machine-api",
                json!({}),
            ))
            .with(pod(
                &format!("{APPROVER}/machine-approver-1"),
                "machine-approver-controller",
                ready(),
            ))
            .with(node(NODE, IP))
            .with(linked(NODE, machine("m0", NODE, IP)))
            .file(
                "namespaces/openshift-machine-api/openshift-machine-api.yaml",
                "kind: Namespace\n",
            )
    }

    pub fn with(mut self, object: Value) -> Dump {
        self.objects.retain(|old| path_of(old) != path_of(&object));
        self.objects.push(object);
        self
    }

    pub fn patch(mut self, kind: &str, name: &str, patch: Value) -> Dump {
        merge(
            self.objects
                .iter_mut()
                .find(|object| object["kind"] == kind && object["metadata"]["name"] == name)
                .unwrap(),
            patch,
        );
        self
    }

    /// Leaves out every file whose path contains `part`.
    pub fn without(mut self, part: &str) -> Dump {
        self.objects
            .retain(|object| !path_of(object).contains(part));
        self.files.retain(|(path, _)| !path.contains(part));
        self
    }

    pub fn file(mut self, path: &str, content: &str) -> Dump {
        self.files.push((path.into(), content.into()));
        self
    }

    pub fn approver_log(self, lines: &[(i64, &str)]) -> Dump {
        let container = "machine-approver-controller";
        self.file(
            &format!(
                "namespaces/{APPROVER}/pods/machine-approver-1/{container}/{container}/logs/\
                 current.log"
            ),
            &log(lines),
        )
    }

    pub fn files(&self) -> Files {
        let objects = self.objects.iter().map(|object| {
            (
                path_of(object),
                serde_yaml::to_string(object).unwrap().into_bytes(),
            )
        });
        objects
            .chain(self.files.clone())
            .chain([(
                "timestamp".into(),
                b"2025-03-04 13:00:00.5 +0100 CET m=+1.6\n".to_vec(),
            )])
            .collect()
    }

    pub fn report_with(&self, args: &[&str]) -> Value {
        let root = folder(&self.files());
        let path = root.path();
        let mut all: Vec<&dyn AsRef<std::ffi::OsStr>> = args.iter().map(|arg| arg as _).collect();
        all.push(&path);
        let report = super::report(&all);
        if !args.contains(&"--auth-config") {
            super::assert_true_evidence(&report, path);
        }
        report
    }

    pub fn report(&self) -> Value {
        self.report_with(&["diagnose"])
    }
}

fn path_of(object: &Value) -> String {
    let group = super::text(&object["apiVersion"])
        .rsplit_once('/')
        .map_or("core", |(group, _)| group);
    let scope = object["metadata"]["namespace"]
        .as_str()
        .map_or("cluster-scoped-resources".into(), |namespace| {
            format!("namespaces/{namespace}")
        });
    format!(
        "{scope}/{group}/{}s/{}.yaml",
        super::text(&object["kind"]).to_lowercase(),
        super::text(&object["metadata"]["name"])
    )
}
