//! What happened when.

use crate::recorded;
use crate::support::archive::folder;
use crate::support::dump::{Dump, IP, NODE, ago, issued, made, object, serving};
use crate::support::{HYPERSHIFT, list, report, stdout, text};
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use serde_json::{Value, json};

fn kinds(report: &Value) -> Vec<&str> {
    let events = list(&report["timeline"]).iter();
    events.map(|event| text(&event["kind"])).collect()
}

#[test]
fn a_node_has_its_machine_its_certificate_and_one_event_for_all_pending_csrs() {
    let mut dump = Dump::cluster("4.16.45")
        .patch(
            "Machine",
            "m0",
            json!({"status": {"lastUpdated": ago(2000)}}),
        )
        .with(issued(1500, "csr-old", NODE, &[NODE, IP]));
    for number in 1..=96 {
        let csr = serving(&format!("csr-{number}"), NODE, &[NODE, IP, "203.0.113.7"]);
        dump = dump.with(made(15 * number, csr));
    }
    let report = dump.report();
    assert_eq!(
        kinds(&report),
        [
            "machine-created",
            "machine-updated",
            "certificate-issued",
            "csr-pending",
            "certificate-expires"
        ]
    );
    assert_eq!(
        report["timeline"][3],
        json!({"at": ago(1440), "until": ago(15), "count": 96, "kind": "csr-pending", "subject": NODE,
            "hostedCluster": null, "what": "96 serving CSRs pending", "code": "unknown-name-in-request"})
    );
    assert_eq!(report["timeline"][4]["at"], "2025-04-01T00:00:00Z");
}

#[test]
fn a_crash_loop_is_one_event_with_its_cause() {
    let report = report(&[&HYPERSHIFT]);
    assert_eq!(
        kinds(&report),
        ["pod-created", "pod-created", "pod-created", "crash"]
    );
    let crash = &report["timeline"][3];
    assert_eq!(
        [&crash["count"], &crash["code"], &crash["hostedCluster"]],
        [&json!(25), &json!("ca-is-path"), &json!("clusters/demo")]
    );
}

#[test]
fn revisions_and_recoveries_are_events() {
    let of_case = |name| report(&[&recorded::input(name)]);
    assert_eq!(
        kinds(&of_case("09-recovered")),
        ["pod-created", "crash", "recovery", "certificate-expires"]
    );
    let standalone = of_case("05-standalone-bad-revision");
    let events = list(&standalone["timeline"]).iter();
    let revisions = events.filter(|event| event["kind"] == "revision-created");
    assert_eq!(
        revisions
            .map(|event| text(&event["what"]))
            .collect::<Vec<_>>(),
        [
            "Revision 7 created",
            "Revision 8 created",
            "Revision 9 created"
        ]
    );
}

#[test]
fn events_are_in_order_and_each_finding_with_a_time_has_one() {
    recorded::inputs().par_iter().for_each(|input| {
        let report = report(&[input]);
        let events = list(&report["timeline"]);
        assert!(
            events.iter().map(|event| text(&event["at"])).is_sorted(),
            "{input:?}"
        );
        for finding in list(&report["findings"]) {
            let has_event = events.iter().any(|event| event["code"] == finding["code"]);
            assert!(
                has_event || finding["since"].is_null(),
                "{input:?}: {finding:#}"
            );
        }
    });
}

#[test]
fn people_get_the_lanes_with_problems_and_json_gets_all() {
    let mut dump = Dump::cluster("4.16.45").with(serving("csr-a", NODE, &["203.0.113.7"]));
    for number in 0..30 {
        let node = format!("fine-{number}");
        dump = dump
            .with(object("v1", "Node", &node, json!({})))
            .with(issued(5, &format!("csr-{number}"), &node, &[&node]));
    }
    assert_eq!(list(&dump.report()["timeline"]).len(), 62);
    let verbose = stdout(&[&folder(&dump.files()).path(), &"-v"]);
    assert!(
        verbose.contains(&format!("Timeline\n  {NODE}\n")),
        "{verbose}"
    );
    assert!(
        verbose.contains("the events of 11 more nodes or pods"),
        "{verbose}"
    );
}
