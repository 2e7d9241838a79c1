//! Sosreports, log-bundles and files that were copied from a master.

use crate::situations::{self, check};
use crate::support::archive::{Files, files_of, folder, tar, under, xz};
use crate::support::{assert_says, codes, list, only, report_of};
use serde_json::{Value, json};

const CRASHING: &str = "sosreport-ip-10-0-2-11-2025-11-12-kqzvwpm";
const HEALTHY: &str = "sosreport-ip-10-0-1-10-2025-11-12-hbtnrxe";
const SECRET: &str = "!made-up-value";

fn files(name: &str, top: &str) -> Files {
    files_of(situations::folder("nodes", name).join(top))
}

fn diagnose(files: &Files) -> Value {
    report_of(&[&"-"], &tar(files))
}

#[test]
fn each_collector_gives_the_cause_and_the_host() {
    check(
        "nodes",
        &[
            (
                "sosreport-bad-revision",
                CRASHING,
                &["auth-config-invalid"],
                &[
                    "OpenShift 4.20 · sosreport",
                    "ip-10-0-2-11",
                    "!etcd restore",
                    SECRET,
                ],
            ),
            (
                "static-pod-files-only",
                "etc-kubernetes.tar.gz",
                &["oidc-flags-conflict"],
                &["kube-apiserver-pod-12/", "would not start"],
            ),
            (
                "pod-logs-partial-line",
                "pods",
                &["key-mismatch"],
                &["master-1", "7.log"],
            ),
            (
                "log-bundle-etcd-down",
                "log-bundle-20250324024815.tar.gz",
                &["etcd-unreachable"],
                &["bootstrap-kube-apiserver-bootstrap failing (8 restarts)"],
            ),
            (
                "log-bundle-approver-refuses",
                "log-bundle-20261225113255.tar",
                &["external-ip-not-on-machine"],
                &["installer's log-bundle"],
            ),
            (
                "crash-log-after-healthy-dump",
                "dump kube-apiserver.log",
                &["key-mismatch"],
                &["unknown whether others are up"],
            ),
        ],
    );
}

#[test]
fn a_host_whose_server_runs_has_no_finding() {
    check(
        "nodes",
        &[
            (
                "sosreport-healthy-scrubbed",
                HEALTHY,
                &[],
                &["Cannot tell", SECRET],
            ),
            ("another-component-dies", "node", &[], &[]),
            ("earlier-run-on-the-node", "node", &[], &[]),
            (
                "log-bundle-recovered",
                "log-bundle-20250324024815",
                &[],
                &[],
            ),
        ],
    );
}

#[test]
fn sos_collect_is_one_cluster() {
    let packed = |name, top| {
        (
            format!("sos-collector-a/{top}.tar.xz"),
            xz(&tar(&under(top, &files(name, top)))),
        )
    };
    let report = diagnose(&vec![
        packed("sosreport-bad-revision", CRASHING),
        packed("sosreport-healthy-scrubbed", HEALTHY),
    ]);
    assert_eq!(list(&report["apiservers"][0]["pods"]).len(), 2);
    assert_says(
        &only(report, "auth-config-invalid")["impact"],
        "up on 1 ready pod",
    );
}

#[test]
fn only_the_revision_that_the_manifest_runs_is_judged() {
    let mut files = files("static-pod-files-only", "node");
    let good = files
        .iter()
        .find(|(name, _)| name.ends_with("pod-11/kube-apiserver-pod.yaml"))
        .unwrap()
        .1
        .clone();
    files.retain(|(name, _)| !name.contains("manifests/"));
    assert_says(
        &diagnose(&files)["gaps"],
        "The newest revision, 12, is assumed",
    );
    files.push((
        "etc/kubernetes/manifests/kube-apiserver-pod.yaml".into(),
        good,
    ));
    assert_eq!(codes(&diagnose(&files)), [""; 0]);
}

#[test]
fn with_the_api_down_no_step_needs_it() {
    let mut files = files("static-pod-files-only", "node");
    files.push((
        "ticket.txt".into(),
        b"The connection to the server api.example.com:6443 was refused".into(),
    ));
    let finding = only(diagnose(&files), "oidc-flags-conflict");
    assert_eq!(list(&finding["fix"]["commands"]).len(), 0);
    assert_says(&finding["fix"]["summary"], "Ask Red Hat support");
}

#[test]
fn a_container_that_runs_does_not_outweigh_a_failed_readiness_check() {
    let status = json!({"name": "kube-apiserver", "ready": false,
        "state": {"running": {"startedAt": "2025-11-12T05:00:00Z"}}});
    let pods = json!({"apiVersion": "v1", "kind": "PodList", "items": [{
        "metadata": {"name": "kube-apiserver-ip-10-0-1-10.ec2.internal", "namespace": "openshift-kube-apiserver"},
        "spec": {"containers": [{"name": "kube-apiserver"}]},
        "status": {"phase": "Running", "containerStatuses": [status]}}]});
    let dump = folder(&vec![
        (
            "namespaces/openshift-kube-apiserver/core/pods.yaml".into(),
            pods.to_string().into(),
        ),
        (
            "timestamp".into(),
            "2025-11-12 08:40:00.0 +0000 UTC\n".into(),
        ),
    ]);
    let host = situations::folder("nodes", "sosreport-healthy-scrubbed").join(HEALTHY);
    only(
        report_of(&[&"apiserver", &dump.path(), &host], b""),
        "apiserver-not-ready",
    );
}
