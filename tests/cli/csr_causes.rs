//! For each cause, a dump where it fires and a near miss.

use crate::support::dump::{
    APPROVER, DAY, Dump, IP, NODE, addresses, ago, approved, client, crashing, issued, linked,
    machine, made, node, object, patched, pod, ready, serving,
};
use crate::support::{archive, assert_says, codes, list, only, plane, report, text};
use serde_json::{Value, json};

const EXTRA: &str = "203.0.113.7";
const NEW: &str = "worker-1.example.com";

fn cluster() -> Dump {
    Dump::cluster("4.16.45")
}

/// The node has one more address, of this type, and asks for it.
fn with_extra(kind: &str) -> Dump {
    let list = addresses(&format!("InternalIP={IP} Hostname={NODE} {kind}={EXTRA}"));
    cluster()
        .patch("Node", NODE, list)
        .with(serving("csr-a", NODE, &[NODE, IP, EXTRA]))
}

/// A new host asks under this name, and Machine `m1` was made for it some minutes ago.
fn joining(name: &str, machine_age: i64) -> Dump {
    cluster()
        .with(made(machine_age, machine("m1", NEW, "10.0.0.6")))
        .with(client("csr-a", name))
}

fn valid(minutes_old: i64) -> Dump {
    cluster().with(made(minutes_old, serving("csr-a", NODE, &[NODE, IP])))
}

fn safety(finding: &Value) -> (&str, Option<bool>) {
    (
        text(&finding["manualApproval"]["safety"]),
        finding["manualApproval"]["lasts"].as_bool(),
    )
}

#[test]
fn external_and_internal_ip() {
    let finding = only(
        with_extra("ExternalIP").report(),
        "external-ip-not-on-machine",
    );
    assert_eq!(
        (&finding["fix"]["replayed"], safety(&finding)),
        (&json!(true), ("check-first", Some(true)))
    );
    assert_says(
        &only(
            with_extra("InternalIP").report(),
            "internal-ip-not-on-machine",
        )["summary"],
        "second interface",
    );
}

#[test]
fn the_public_name_of_an_external_ip_is_the_same_cause() {
    let list = addresses(&format!(
        "InternalIP={IP} ExternalIP={EXTRA} ExternalDNS=ec2.example.net"
    ));
    let dump = cluster().patch("Node", NODE, list).with(serving(
        "csr-a",
        NODE,
        &["ec2.example.net", IP, EXTRA],
    ));
    assert_eq!(
        only(dump.report(), "external-ip-not-on-machine")["fix"]["replayed"],
        true
    );
}

#[test]
fn advice_on_an_external_ip_follows_platform_and_release() {
    let fix = |platform: &str, release: &str| {
        let dump = with_extra("ExternalIP").patch(
            "Infrastructure",
            "cluster",
            json!({"status": {"platformStatus": {"type": platform}}}),
        );
        dump.report_with(&["--release", release])["findings"][0]["summary"].clone()
    };
    assert_says(&fix("GCP", "4.11.2"), "every 10 hours");
    assert_says(&fix("OpenStack", "4.9.0"), "can never gain");
    assert_says(&fix("OpenStack", "4.15.0"), "every hour");
    assert_says(&fix("Nutanix", "4.15.0"), "unconfirmed");
}

#[test]
fn the_current_certificate_gives_the_deadline() {
    let finding = only(
        with_extra("ExternalIP")
            .with(issued(50, "csr-old", NODE, &[NODE, IP]))
            .report(),
        "external-ip-not-on-machine",
    );
    assert_eq!(finding["impact"]["deadline"], "2025-04-01T00:00:00Z");
}

#[test]
fn egress_ip() {
    let egress = |ip| {
        object(
            "k8s.ovn.org/v1",
            "EgressIP",
            "out",
            json!({"spec": {"egressIPs": [ip]}, "status": {"items": [{"egressIP": ip, "node": NODE}]}}),
        )
    };
    let finding = only(
        with_extra("InternalIP").with(egress(EXTRA)).report(),
        "egress-ip-in-request",
    );
    assert_eq!(safety(&finding), ("check-first", Some(false)));
    only(
        with_extra("InternalIP")
            .with(egress("203.0.113.8"))
            .report(),
        "internal-ip-not-on-machine",
    );
}

#[test]
fn the_requested_list_of_egress_ips_closes_the_gap_even_if_it_is_empty() {
    let dump = with_extra("InternalIP").approver_log(&[(9, "I Reconciling CSR: csr-a")]);
    let gaps = dump.report()["gaps"].clone();
    assert_eq!(list(&gaps).len(), 1);
    assert_says(&gaps[0]["collect"], "-o yaml > egressips.yaml");
    let empty = archive::folder(&vec![(
        "egressips.yaml".into(),
        b"apiVersion: v1\nitems: []\nkind: List\n".to_vec(),
    )]);
    let root = archive::folder(&dump.files());
    assert_eq!(
        report(&[&root.path(), &empty.path().join("egressips.yaml")])["gaps"],
        json!([])
    );
}

#[test]
fn the_platform_comes_from_a_provider_id_if_need_be() {
    let dump = with_extra("ExternalIP").without("infrastructures");
    assert_eq!(dump.report()["cluster"]["platform"], Value::Null);
    let on_gcp = dump.patch(
        "Node",
        NODE,
        json!({"spec": {"providerID": "gce://project/zone/a"}}),
    );
    assert_eq!(on_gcp.report()["cluster"]["platform"], "GCP");
}

#[test]
fn virtual_ip() {
    let with_vip = |ip| {
        with_extra("InternalIP").patch(
            "Infrastructure",
            "cluster",
            json!({"status": {"platformStatus": {"vsphere": {"ingressIPs": [ip]}}}}),
        )
    };
    assert_says(
        &only(with_vip(EXTRA).report(), "virtual-ip-in-request")["summary"],
        "ingress virtual IP",
    );
    only(
        with_vip("203.0.113.8").report(),
        "internal-ip-not-on-machine",
    );
}

#[test]
fn an_unknown_name_needs_the_node_to_show_it() {
    let dump = cluster().with(serving("csr-a", NODE, &[NODE, IP, EXTRA]));
    let finding = only(dump.report(), "unknown-name-in-request");
    assert_eq!(
        (safety(&finding).0, &finding["manualApproval"]["approve"]),
        ("unsafe", &Value::Null)
    );
    only(dump.without("/nodes/").report(), "address-not-on-machine");
}

#[test]
fn a_name_behind_the_first_bad_one_is_reported_too() {
    let report = with_extra("ExternalIP")
        .with(serving("csr-a", NODE, &[NODE, IP, EXTRA, "198.51.100.1"]))
        .report();
    assert_eq!(
        codes(&report),
        ["external-ip-not-on-machine", "unknown-name-in-request"]
    );
    assert_eq!(report["csrs"][0]["manualApproval"]["safety"], "unsafe");
    assert_says(
        &report["findings"][0]["fix"]["outcome"],
        "refused for the name 198.51.100.1",
    );
}

#[test]
fn spelling() {
    let spelt = |release, name: &str| {
        Dump::cluster(release)
            .with(linked(NODE, machine("m0", name, IP)))
            .with(serving("csr-a", NODE, &[NODE, IP]))
            .report()
    };
    let finding = only(spelt("4.11.2", "WORKER-0.example.com"), "spelling-differs");
    assert_says(&finding["fix"]["summary"], "4.11.34");
    assert_eq!(
        (safety(&finding).0, &finding["fix"]["replayed"]),
        ("safe", &json!(true))
    );
    assert_says(
        &only(
            spelt("4.18.1", "worker-0.example.com.."),
            "spelling-differs",
        )["summary"],
        "No release",
    );
    only(spelt("4.11.2", "worker-0.example.net"), "host-name-differs");
}

#[test]
fn host_name() {
    assert_eq!(
        only(
            joining("worker-1.corp.example.com", 20).report(),
            "host-name-differs"
        )["fix"]["replayed"],
        true
    );
    assert_says(
        &only(joining("dhcp-77", 20).report(), "host-name-differs")["summary"],
        "by its age alone",
    );
    assert_eq!(
        safety(&only(
            joining("localhost.localdomain", 20).report(),
            "host-has-no-name"
        ))
        .0,
        "unsafe"
    );
    only(joining("dhcp-77", DAY).report(), "host-has-no-machine");
}

#[test]
fn machine_without_addresses_or_node_ref() {
    let without = |field: &str| valid(10).patch("Machine", "m0", json!({"status": {field: null}}));
    only(without("addresses").report(), "machine-has-no-addresses");
    assert_eq!(
        only(without("nodeRef").report(), "machine-not-linked")["severity"],
        "error"
    );
    assert_eq!(
        only(
            without("nodeRef").with(made(1, node(NODE, IP))).report(),
            "machine-not-linked"
        )["severity"],
        "warning"
    );
    let report = valid(10).without("/machines/").report();
    assert_eq!(report["csrs"][0]["owner"], "person");
    only(report, "host-has-no-machine");
}

#[test]
fn stale_machine() {
    let twin = |name| linked(NODE, machine(name, "old.example.com", "10.0.0.99"));
    assert_eq!(
        only(valid(10).with(twin("a-old")).report(), "stale-machine")["fix"]["replayed"],
        true
    );
    only(valid(1).with(twin("z-old")).report(), "awaiting-approver");
    only(
        cluster()
            .without("/nodes/w")
            .with(node(NEW, "10.0.0.6"))
            .with(client("csr-a", NODE))
            .report(),
        "stale-machine",
    );
}

#[test]
fn a_machine_that_no_approver_reads() {
    let capi = patched(
        made(20, machine("c1", NEW, "10.0.0.6")),
        json!({"apiVersion": "cluster.x-k8s.io/v1beta1", "metadata": {"namespace": "openshift-cluster-api"}}),
    );
    let deployment = |name: &str, group: &str| {
        let container = json!({"name": "machine-approver-controller", "args": [format!("--api-group-version={group}/v1beta1")]});
        object(
            "apps/v1",
            "Deployment",
            &format!("{APPROVER}/{name}"),
            json!({"spec": {"template": {"spec": {"containers": [container]}}}}),
        )
    };
    let dump = cluster()
        .with(capi)
        .with(made(1, client("csr-a", NEW)))
        .with(deployment("machine-approver", "machine.openshift.io"));
    only(dump.report(), "machine-not-found");
    only(
        dump.with(deployment("machine-approver-capi", "cluster.x-k8s.io"))
            .report(),
        "awaiting-approver",
    );
}

#[test]
fn bootstrapping_again_or_left_over() {
    let with_node = |status: &str, since| {
        let conditions = json!({"status": {"conditions": [{"type": "Ready", "status": status, "lastTransitionTime": ago(since)}]}});
        cluster()
            .patch("Node", NODE, conditions)
            .with(client("csr-a", NODE))
    };
    assert_eq!(
        safety(&only(
            with_node("Unknown", DAY).report(),
            "node-bootstraps-again"
        ))
        .0,
        "check-first"
    );
    assert_eq!(
        safety(&only(
            with_node("True", DAY).report(),
            "node-bootstraps-again"
        ))
        .0,
        "unsafe"
    );
    only(with_node("True", 2).report(), "superseded-request");
    let joined = cluster()
        .with(made(5, node(NODE, IP)))
        .with(client("csr-a", NODE))
        .report();
    assert_eq!(joined["status"], "healthy");
    only(joined, "superseded-request");
}

#[test]
fn a_later_issued_csr_supersedes_but_an_earlier_does_not() {
    let with_issued = |minutes_ago| {
        with_extra("ExternalIP")
            .with(issued(minutes_ago, "csr-b", NODE, &[NODE, IP]))
            .report()
    };
    assert_eq!(
        only(with_issued(5), "superseded-request")["severity"],
        "info"
    );
    only(with_issued(15), "external-ip-not-on-machine");
}

#[test]
fn time_window() {
    only(joining(NEW, 130).report(), "joined-too-late");
    only(joining(NEW, 9).report(), "request-older-than-machine");
    assert_eq!(joining(NEW, 129).report()["csrs"][0]["verdict"], "approve");
}

#[test]
fn the_pending_limit_shows_the_cause_behind_it() {
    let pile = |count: usize| {
        let request = serving("csr", NODE, &[NODE, IP, EXTRA]);
        (1..count)
            .fold(with_extra("ExternalIP"), |dump, index| {
                dump.with(made(
                    20,
                    patched(
                        request.clone(),
                        json!({"metadata": {"name": format!("csr-{index}")}}),
                    ),
                ))
            })
            .report()
    };
    assert_eq!(
        codes(&pile(102)),
        ["pending-limit-reached", "external-ip-not-on-machine"]
    );
    only(pile(101), "external-ip-not-on-machine");
}

#[test]
fn client_approval() {
    let config = |disabled: bool| {
        plane::config_map(
            &format!("{APPROVER}/machine-approver-config"),
            "config.yaml",
            &format!("nodeClientCert:\n  disabled: {disabled}\n"),
        )
    };
    assert_eq!(
        only(
            joining(NEW, 20).with(config(true)).report(),
            "client-approval-disabled"
        )["fix"]["replayed"],
        true
    );
    assert_eq!(
        joining(NEW, 20).with(config(false)).report()["csrs"][0]["verdict"],
        "approve"
    );
    // The file is read only at start.
    let started_before = joining(NEW, 20).with(config(true)).approver_log(&[(
        60,
        "I machine approver config: {NodeClientCert:{Disabled:false}}",
    )]);
    assert_eq!(started_before.report()["csrs"][0]["verdict"], "approve");
}

#[test]
fn malformed() {
    let two_usages = |release| {
        valid(1)
            .patch(
                "CertificateSigningRequest",
                "csr-a",
                json!({"spec": {"usages": ["digital signature", "server auth"]}}),
            )
            .report_with(&["--release", release])
    };
    assert_says(
        &only(two_usages("4.12.0"), "malformed-request")["references"],
        "OCPBUGS-11225",
    );
    only(two_usages("4.13.0"), "awaiting-approver");
}

#[test]
fn approver_down() {
    let down = || {
        pod(
            &format!("{APPROVER}/machine-approver-1"),
            "machine-approver-controller",
            crashing(),
        )
    };
    assert_eq!(
        only(valid(10).with(down()).report(), "approver-not-working")["severity"],
        "error"
    );
    assert_eq!(
        only(cluster().with(down()).report(), "approver-not-working")["severity"],
        "warning"
    );
    let cannot_list = (
        5,
        "E csr-a: Failed to list machines in API group machine.openshift.io/v1beta1: no matches",
    );
    only(
        valid(10)
            .approver_log(&[(5, "I Reconciling CSR: csr-a"), cannot_list])
            .report(),
        "approver-not-working",
    );
    only(
        valid(10)
            .approver_log(&[(60, "I CSR csr-x approved"), (1, "I CSR csr-y approved")])
            .report(),
        "approver-not-working",
    );
    assert_eq!(
        codes(
            &cluster()
                .approver_log(&[cannot_list, (4, "I CSR csr-a approved")])
                .report()
        ),
        [""; 0]
    );
}

#[test]
fn it_would_pass() {
    assert_eq!(valid(1).report()["status"], "healthy");
    let unexplained = valid(10).report();
    assert_eq!(unexplained["status"], "inconclusive");
    only(unexplained, "cause-unknown");
    let refused = |why: &str| {
        valid(10)
            .approver_log(&[(9, &format!("E csr-a: {why}"))])
            .report()
    };
    only(
        refused(
            "Pending CSRs: 150; Max pending allowed: 101. Ignoring all CSRs as too many recent \
             pending CSRs seen",
        ),
        "not-retried",
    );
    let retried = only(
        refused("Serving Cert: No target machine for node \"worker-0.example.com\""),
        "awaiting-approver",
    );
    assert_says(&retried["summary"], "last refused it for no-machine");
}

#[test]
fn the_signer() {
    let after = |minutes| cluster().with(approved(minutes, serving("csr-a", NODE, &[NODE, IP])));
    assert_eq!(
        only(after(10).report(), "approved-but-not-signed")["severity"],
        "error"
    );
    assert_eq!(
        only(after(0).report(), "approved-but-not-signed")["severity"],
        "warning"
    );
    let failed = json!({"status": {"conditions": [{"type": "Approved"}, {"type": "Failed", "message": "URI subjectAltNames are not allowed"}]}});
    assert_says(
        &only(
            after(10)
                .patch("CertificateSigningRequest", "csr-a", failed)
                .report(),
            "signer-refused",
        )["summary"],
        "URI",
    );
    assert_eq!(
        codes(
            &cluster()
                .with(issued(10, "csr-a", NODE, &[NODE, IP]))
                .report()
        ),
        [""; 0]
    );
}

#[test]
fn other_owners() {
    let renewal = patched(
        client("csr-a", NODE),
        json!({"spec": {"username": format!("system:node:{NODE}"), "groups": ["system:nodes", "system:authenticated"]}}),
    );
    let with_manager = |status| {
        cluster()
            .with(renewal.clone())
            .with(pod(
                "openshift-kube-controller-manager/kube-controller-manager-m0",
                "manager",
                status,
            ))
            .report()
    };
    assert_eq!(
        only(with_manager(ready()), "other-owner")["severity"],
        "warning"
    );
    assert_says(
        &only(with_manager(crashing()), "other-owner")["summary"],
        "No pod of kube-controller-manager is ready",
    );

    let labelled = |labels| {
        valid(10)
            .without("/machines/")
            .patch("Node", NODE, json!({"metadata": {"labels": labels}}))
            .report()["csrs"][0]["owner"]
            .clone()
    };
    assert_eq!(
        labelled(json!({"kubernetes.io/os": "windows"})),
        "windows-machine-config-operator"
    );
    assert_eq!(
        labelled(json!({"kubernetes.io/os": "linux", "karpenter.sh/nodepool": "a"})),
        "karpenter-operator"
    );
    assert_eq!(labelled(json!({"kubernetes.io/os": "linux"})), "person");
}
