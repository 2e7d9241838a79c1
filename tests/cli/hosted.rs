//! A hosted cluster's CSRs: Machines and log from the control plane, CSRs and Nodes from the guest.

use crate::support::archive::{folder, gzip, tar, under};
use crate::support::dump::{
    DAY, Dump, IP, NODE, addresses, linked, log, machine, node, object, patched, serving,
};
use crate::support::plane::PLANE;
use crate::support::{assert_says, only, report, report_of};
use serde_json::json;

const EXTRA: &str = "203.0.113.7";

/// The management cluster has a Node of the same name as the guest's, with other addresses.
fn management() -> Dump {
    let capi = patched(
        linked(NODE, machine("m0", NODE, IP)),
        json!({"apiVersion": "cluster.x-k8s.io/v1beta1", "metadata": {"namespace": PLANE}}),
    );
    Dump::plane("4.17.20")
        .with(capi)
        .with(node(NODE, "192.168.0.1"))
}

fn guest() -> Dump {
    Dump::default()
        .with(object("config.openshift.io/v1", "ClusterVersion", "version", json!({"spec": {"clusterID": "guest"}, "status": {"desired": {"version": "4.17.20"}, "capabilities": {"knownCapabilities": ["MachineAPI"]}}})))
        .with(object("config.openshift.io/v1", "Infrastructure", "cluster", json!({"status": {"controlPlaneTopology": "External"}})))
        .with(patched(node(NODE, IP), addresses(&format!("InternalIP={IP} ExternalIP={EXTRA}"))))
        .with(serving("csr-a", NODE, &[IP, EXTRA]))
}

fn logging(lines: &[(i64, &str)]) -> Dump {
    management().file(
        &format!("namespaces/{PLANE}/core/pods/logs/machine-approver-7d-x2-machine-approver.log"),
        &log(lines),
    )
}

#[test]
fn the_guest_is_found_as_a_folder_an_archive_or_another_path() {
    let beside = folder(&guest().files());
    let as_folder = folder(
        &[
            management().files(),
            under("hostedcluster-demo", &guest().files()),
        ]
        .concat(),
    );
    let as_archive = folder(
        &[
            management().files(),
            vec![("hostedcluster.tar.gz".into(), gzip(&tar(&guest().files())))],
        ]
        .concat(),
    );
    for report in [
        report(&[&as_folder.path()]),
        report(&[&as_archive.path()]),
        report(&[&folder(&management().files()).path(), &beside.path()]),
    ] {
        assert_eq!(
            (
                &report["csrs"][0]["hostedCluster"],
                &report["hostedClusters"][0]["machines"]
            ),
            (&json!("clusters/demo"), &json!(1))
        );
        assert_eq!(
            only(report, "external-ip-not-on-machine")["hostedCluster"],
            "clusters/demo"
        );
    }
}

#[test]
fn loose_csrs_go_to_the_guest_and_never_meet_the_management_nodes() {
    let csr = serving("csr-a", NODE, &[IP, EXTRA]).to_string();
    let report = report_of(
        &[&folder(&management().files()).path(), &"-"],
        csr.as_bytes(),
    );
    assert_eq!(report["csrs"][0]["sans"][0]["onNode"], json!(null));
    only(report, "address-not-on-machine");
}

#[test]
fn without_csrs_the_log_alone_gives_the_finding() {
    let attempt = [
        (
            9,
            "I Falling back to machine-api authorization for worker-0.example.com",
        ),
        (
            9,
            "E csr-a: IP address '203.0.113.7' not in machine addresses: 10.0.0.5",
        ),
    ];
    let finding = only(logging(&attempt).report(), "address-not-on-machine");
    assert_eq!(
        (&finding["basis"], &finding["hostedCluster"]),
        (&json!("log"), &json!("clusters/demo"))
    );
    assert_eq!(
        logging(&[
            attempt[0],
            attempt[1],
            (8, "I csr-a: CSR is already approved")
        ])
        .report()["status"],
        "healthy"
    );
    assert_eq!(
        logging(&[(3 * DAY, attempt[1].1)]).report()["status"],
        "healthy"
    );
}

#[test]
fn a_guests_own_dump_does_not_show_that_it_has_no_machines() {
    let report = guest()
        .file(
            "namespaces/openshift-machine-api/openshift-machine-api.yaml",
            "",
        )
        .report();
    assert_says(&report["gaps"], "ns/CONTROL_PLANE_NAMESPACE");
    only(report, "cause-unknown");
}

#[test]
fn a_log_that_is_added_to_the_dump_is_the_guests() {
    let added = log(&[(
        9,
        "E csr-a: failed to find machine for node worker-9, cannot approve",
    )]);
    let report = report_of(
        &[&folder(&management().files()).path(), &"-"],
        added.as_bytes(),
    );
    assert_eq!(
        only(report, "host-has-no-machine")["hostedCluster"],
        "clusters/demo"
    );
}
