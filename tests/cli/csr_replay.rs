//! Releases, logs and missing objects: what the recordings do not cover.

use crate::support::archive::{files_of, folder, gzip};
use crate::support::dump::{Dump, IP, NODE, issued, linked, machine, object, serving};
use crate::support::{GCP, assert_says, list, only, report, report_of, text};
use serde_json::{Value, json};

fn in_capitals(release: &str) -> Dump {
    Dump::cluster(release)
        .with(linked(NODE, machine("m0", "WORKER-0.example.com", IP)))
        .with(serving("csr-a", NODE, &[NODE, IP]))
}

fn verdict(report: &Value) -> &str {
    text(&report["csrs"][0]["verdict"])
}

#[test]
fn a_boundary_is_named_where_its_readings_differ_and_the_log_settles_it() {
    let open = in_capitals("4.11.34").report();
    assert_eq!(verdict(&open), "approve");
    assert_says(&open["gaps"], "is at the boundary");
    assert!(
        !in_capitals("4.11.40").report()["gaps"]
            .to_string()
            .contains("boundary")
    );
    let settled = in_capitals("4.11.34")
        .approver_log(&[(
            9,
            "E csr-a: DNS name 'worker-0.example.com' not in machine names: WORKER-0.example.com",
        )])
        .report();
    assert_eq!(
        (verdict(&settled), &settled["findings"][0]["basis"]),
        ("refuse", &json!("replay-and-log"))
    );
}

#[test]
fn during_an_update_the_approvers_own_version_counts() {
    let old = json!({"spec": {"containers": [{"name": "machine-approver-controller", "env": [{"name": "RELEASE_VERSION", "value": "4.11.2"}]}]}});
    assert_eq!(
        verdict(
            &in_capitals("4.12.9")
                .patch("Pod", "machine-approver-1", old)
                .report()
        ),
        "refuse"
    );
}

#[test]
fn assumed_rules_are_said_to_be() {
    for dump in [
        in_capitals("5.1.0"),
        in_capitals("4.12.9").without("clusterversions"),
    ] {
        let report = dump.report();
        assert_eq!(report["cluster"]["rulesAssumed"], true);
        assert_says(&report["gaps"], "assumed");
    }
}

#[test]
fn after_4_22_a_node_with_a_machine_cannot_renew_but_may_have_egress_ips() {
    let sans = [NODE, IP, "10.0.0.77"];
    let renewing = |release| {
        Dump::cluster(release)
            .with(issued(50, "csr-z", NODE, &sans))
            .with(serving("csr-a", NODE, &sans))
    };
    assert_eq!(verdict(&renewing("4.22.0").report()), "approve");
    assert_eq!(verdict(&renewing("5.0.0").report()), "refuse");
    let egress = object(
        "k8s.ovn.org/v1",
        "EgressIP",
        "out",
        json!({"status": {"items": [{"egressIP": "10.0.0.77", "node": NODE}]}}),
    );
    assert_eq!(verdict(&renewing("5.0.0").with(egress).report()), "approve");
}

#[test]
fn where_replay_and_log_disagree_both_are_shown() {
    let report = in_capitals("4.11.2")
        .approver_log(&[(
            9,
            "E csr-a: Serving Cert: No target machine for node \"worker-0.example.com\"",
        )])
        .report();
    assert_eq!(report["csrs"][0]["reason"], "dns-not-in-machine");
    let finding = only(report, "spelling-differs");
    assert_says(&finding["summary"], "log disagrees");
    assert_says(&finding["evidence"], "No target machine");
}

#[test]
fn machines_that_were_not_collected_are_not_absent() {
    // Inspecting the namespace without its operator brings no Machines.
    let namespace_only = in_capitals("4.11.2")
        .without("/machines/")
        .without("clusteroperators/machine-api");
    for report in [
        in_capitals("4.11.2")
            .without("openshift-machine-api")
            .report(),
        namespace_only.report(),
    ] {
        assert_eq!(
            (verdict(&report), text(&report["status"])),
            ("unknown", "inconclusive")
        );
        assert_says(&report["gaps"], "co/machine-api");
    }
}

#[test]
fn previous_insecure_and_rotated_logs_confirm_as_the_current_one_does() {
    for name in [
        "previous.log",
        "current.insecure.log",
        "rotated/0.log.20250304-110000.gz",
    ] {
        let mut files = files_of(GCP);
        files.retain(|(path, _)| !path.ends_with("previous.log"));
        let (path, content) = files
            .iter_mut()
            .find(|(path, _)| path.ends_with("current.log"))
            .unwrap();
        *path = path.replace("current.log", name);
        if name.starts_with("rotated") {
            *content = gzip(
                String::from_utf8_lossy(content)
                    .replace("Z ", "+00:00 stderr F ")
                    .as_bytes(),
            );
        }
        assert_eq!(
            only(
                report(&[&folder(&files).path()]),
                "external-ip-not-on-machine"
            )["basis"],
            "replay-and-log",
            "{name}"
        );
    }
}

#[test]
fn an_edited_object_is_not_held_against_the_log() {
    let (_, machine) = files_of(GCP)
        .into_iter()
        .find(|(path, _)| path.ends_with("machines/build04-c92hb-master-1.yaml"))
        .unwrap();
    let edited = String::from_utf8(machine).unwrap().replace(
        "  addresses:\n",
        "  addresses:\n  - address: 35.211.234.95\n    type: ExternalIP\n",
    );
    let report = report_of(&[&GCP, &"-"], edited.as_bytes());
    assert_eq!(report["status"], "healthy");
    assert_says(
        &only(report, "awaiting-approver")["summary"],
        "with the proposed change",
    );
}

#[test]
fn name_and_node_narrow_the_report_and_add_the_log_lines() {
    let one = report(&[&"csr", &GCP, &"--name", &"csr-q7bwd"]);
    assert_eq!(list(&one["csrs"]).len(), 1);
    assert_says(&one["csrs"][0]["logLines"], "not in machine addresses");
    assert_eq!(
        list(&report(&[&"csr", &GCP, &"--node", &"build04-c92hb-master-1"])["csrs"]).len(),
        4
    );
    assert_eq!(
        report(&[&"csr", &GCP, &"--name", &"csr-none"])["status"],
        "inconclusive"
    );
}

#[test]
fn at_replaces_the_time_of_collection() {
    let dump = Dump::cluster("4.16.45").with(serving("csr-a", NODE, &[NODE, IP]));
    only(
        dump.report_with(&["--at", "2025-03-04T11:50:30Z"]),
        "awaiting-approver",
    );
}
