//! `--node`, `-n` and `explain`: finding what the user means.

use crate::support::dump::{Dump, made, node, serving};
use crate::support::{HYPERSHIFT, assert_says, codes, exit_code, list, report, stdout, text};
use serde_json::{Value, json};

/// Three hosts without a Machine, each with a pending CSR.
fn hosts() -> Dump {
    let mut dump = Dump::cluster("4.16.45");
    for (short, ip) in [
        ("edge-1", "10.0.1.1"),
        ("edge-10", "10.0.1.10"),
        ("db-1", "10.0.2.1"),
    ] {
        let name = format!("{short}.example.com");
        dump =
            dump.with(node(&name, ip))
                .with(serving(&format!("csr-{short}"), &name, &[&name, ip]));
    }
    dump
}

fn nodes(report: &Value) -> Vec<&str> {
    list(&report["nodes"])
        .iter()
        .map(|row| text(&row["name"]))
        .collect()
}

#[test]
fn a_node_is_found_by_its_short_name_a_part_or_an_address() {
    for (wanted, name) in [
        ("edge-1", "edge-1.example.com"),
        ("GE-10", "edge-10.example.com"),
        ("10.0.1.1", "edge-1.example.com"),
    ] {
        assert_eq!(nodes(&hosts().report_with(&["--node", wanted])), [name]);
    }
    let two = hosts().report_with(&["csr", "--node", "db", "--node", "edge-10"]);
    assert_eq!(nodes(&two), ["db-1.example.com", "edge-10.example.com"]);
}

#[test]
fn a_ready_node_without_a_csr_is_judged_by_its_stages() {
    let report = hosts().report_with(&["csr", "--node", "worker-0"]);
    assert_eq!(
        (text(&report["status"]), &report["joins"][0]["name"]),
        ("healthy", &json!("worker-0.example.com"))
    );
}

#[test]
fn a_node_that_is_ambiguous_or_unknown_gets_the_candidates() {
    for (wanted, words) in [
        (
            "edge",
            "edge fits 2 nodes: edge-1.example.com and edge-10.example.com",
        ),
        (
            "typo",
            "Nodes with pending CSRs: db-1.example.com, edge-1.example.com and",
        ),
    ] {
        let report = hosts().report_with(&["csr", "--node", wanted]);
        assert_eq!(
            (text(&report["status"]), nodes(&report)),
            ("inconclusive", vec![])
        );
        assert_says(&report["gaps"], words);
    }
}

#[test]
fn a_node_is_judged_by_its_newest_csr_and_dated_by_its_oldest() {
    let name = "db-1.example.com";
    let report = hosts()
        .with(made(40, serving("csr-old", name, &[name, "10.0.2.1"])))
        .with(made(1, serving("csr-new", name, &[name, "10.0.2.1"])))
        .report();
    let row = json!({
        "name": name, "hostedCluster": null, "code": "host-has-no-machine", "newestCsr": "csr-new",
        "pendingSince": "2025-03-04T11:20:00Z", "certificateExpires": null, "safety": "check-first",
    });
    assert_eq!(report["nodes"][0], row);
    assert_eq!(report["findings"][0]["since"], row["pendingSince"]);
}

#[test]
fn a_hosted_cluster_is_found_by_its_name() {
    for name in ["clusters-demo", "clusters/demo", "demo"] {
        assert_eq!(
            codes(&report(&[&"apiserver", &HYPERSHIFT, &"-n", &name])),
            ["ca-is-path"]
        );
    }
    let missed = report(&[&"apiserver", &HYPERSHIFT, &"-n", &"typo"]);
    assert_eq!(missed["status"], "inconclusive");
    assert_eq!(list(&missed["gaps"]).len(), 1);
    assert_says(&missed["gaps"][0]["effect"], "clusters/demo");
}

#[test]
fn explain_lists_every_code_at_the_start_of_a_line() {
    let listing = stdout(&[&"explain"]);
    let starts = listing.lines().filter_map(|line| line.split(' ').next());
    let pages: Value = serde_json::from_str(&stdout(&[&"explain", &"-o", &"json"])).unwrap();
    // The list is grouped by area, and JSON by topic.
    let mut listed: Vec<&str> = starts.filter(|word| !word.is_empty()).collect();
    let mut codes: Vec<&str> = list(&pages)
        .iter()
        .map(|page| text(&page["code"]))
        .collect();
    listed.sort();
    codes.sort();
    assert_eq!(listed, codes);
}

#[test]
fn explain_takes_words_and_refuses_those_that_fit_nothing() {
    assert!(stdout(&[&"explain", &"OCPBUGS-30991"]).starts_with("ca-is-path\n"));
    assert!(
        stdout(&[&"explain", &"tls", &"internal", &"error"]).contains("\nhost-has-no-machine ")
    );
    assert_eq!(exit_code(&[&"explain", &"no-such-zzz-qqq-xxx"]), 2);
}

#[test]
fn an_all_clear_for_one_node_names_that_node() {
    let reply = stdout(&[
        &"testdata/gcp-external-ip",
        &"--node",
        &"master-0",
        &"-o",
        &"reply",
    ]);
    assert!(reply.contains("no CSR fault for node master-0"), "{reply}");
}

#[test]
fn a_reply_for_one_hosted_cluster_tells_of_no_other() {
    let dump = crate::recorded::input("apiserver/04");
    let reply = |flags: &[&str]| {
        let mut arguments: Vec<&dyn AsRef<std::ffi::OsStr>> =
            vec![&"apiserver", &dump, &"-o", &"reply"];
        arguments.extend(flags.iter().map(|flag| flag as &dyn AsRef<std::ffi::OsStr>));
        stdout(&arguments)
    };
    assert!(reply(&[]).contains("payments"));
    assert!(!reply(&["-n", "sandbox"]).contains("payments"));
}

#[test]
fn a_bugs_number_is_no_port() {
    assert_eq!(exit_code(&[&"explain", &"OCPBUGS-10250"]), 2);
}
