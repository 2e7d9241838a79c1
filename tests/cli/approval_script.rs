//! Runs the approval script with bash and openssl, against a stand-in for oc.
#![cfg(unix)]

use crate::support::archive::folder;
use crate::support::dump::{Dump, IP, NODE, addresses, client, node, patched, serving};
use crate::support::{list, run, text, write};
use assert_cmd::Command;
use serde_json::{Value, json};
use std::os::unix::fs::PermissionsExt;
use std::process::Output;

const HOST: &str = "edge-1.example.com";
const NAMES: [&str; 3] = [HOST, "10.0.1.1", "fd00::a"];

/// Answers from files: `list` for all CSRs, and `NAME.FIELD` for a field of one.
const OC: &str = r#"#!/usr/bin/env bash
case "$*" in
  *--field-selector*) cat "list.${4##*/}" 2>/dev/null ;;
  "get csr -o"*) cat "$6.$(sed -E 's/.*\.spec\.([a-zA-Z]+).*/\1/' <<<"$4")" ;;
  "adm certificate approve"*) echo "$5" >>approved ;;
esac
"#;

/// A host without a Machine has asked for a serving certificate.
fn dump() -> Dump {
    let listed = addresses(&format!(
        "Hostname={HOST} InternalIP=10.0.1.1 InternalIP=fd00::a"
    ));
    Dump::cluster("4.16.45")
        .with(patched(node(HOST, "10.0.1.1"), listed))
        .with(serving("csr-a", HOST, &NAMES))
}

fn script_of(dump: &Dump) -> Output {
    run(
        &[&"csr", &folder(&dump.files()).path(), &"--approval-script"],
        b"",
    )
}

/// The CSRs that get approved, and what the script prints. `live` are pending, oldest first.
fn approve(dump: &Dump, live: &[Value], answers: &str) -> (Vec<String>, String) {
    let scratch = tempfile::tempdir().unwrap();
    let file = |name: &str| scratch.path().join(name);
    let read = |name: &str| std::fs::read_to_string(file(name)).unwrap_or_default();
    let oc = write(file("oc"), OC);
    std::fs::set_permissions(oc, PermissionsExt::from_mode(0o755)).unwrap();
    for (age, csr) in live.iter().enumerate() {
        let (name, spec) = (text(&csr["metadata"]["name"]), &csr["spec"]);
        for field in ["request", "username", "signerName"] {
            write(file(&format!("{name}.{field}")), text(&spec[field]));
        }
        let usages: Vec<&str> = list(&spec["usages"]).iter().map(text).collect();
        write(file(&format!("{name}.usages")), usages.join(","));
        let listing = text(&spec["signerName"]).replace("kubernetes.io/", "list.");
        let row = format!(
            "{age} {name} {} {}\n",
            text(&spec["username"]),
            text(&spec["request"])
        );
        write(file(&listing), read(&listing) + &row);
    }
    let path = format!(
        "{}:{}",
        scratch.path().display(),
        std::env::var("PATH").unwrap()
    );
    let output = Command::new("bash")
        .arg(write(file("script"), script_of(dump).stdout))
        .current_dir(&scratch)
        .env("PATH", path)
        .write_stdin(answers)
        .output()
        .unwrap();
    let approved = read("approved").lines().map(String::from).collect();
    (approved, String::from_utf8(output.stdout).unwrap())
}

#[test]
fn it_approves_the_newest_csr_and_only_after_a_yes() {
    let reordered = [NAMES[2], NAMES[0], NAMES[1]];
    let live = [
        serving("stale", HOST, &NAMES),
        serving("newest", HOST, &reordered),
    ];
    for answer in ["y\n", "Y\n", "yes\n"] {
        assert_eq!(approve(&dump(), &live, answer).0, ["newest"]);
    }
    for answer in ["", "\n", "n\n", "yes, but\n"] {
        assert_eq!(approve(&dump(), &live, answer).0, [""; 0]);
    }
}

#[test]
fn it_skips_a_request_that_differs_in_any_way() {
    let with_spec = |csr: Value, spec: Value| patched(csr, json!({"spec": spec}));
    let disguise = format!(
        "{HOST}, IP Address:10.0.1.1, IP Address:FD00:0:0:0:0:0:0:A\n    Signature Algorithm"
    );
    for live in [
        serving(
            "csr-b",
            HOST,
            &[NAMES[0], NAMES[1], NAMES[2], "api.example.com"],
        ),
        serving("csr-b", HOST, &NAMES[..2]),
        serving("csr-b", HOST, &[&disguise, "api.example.com"]),
        with_spec(
            serving("csr-b", "master-0", &NAMES),
            json!({"username": format!("system:node:{HOST}")}),
        ),
        with_spec(
            serving("csr-b", HOST, &NAMES),
            json!({"usages": ["digital signature", "key encipherment", "server auth", "client auth"]}),
        ),
    ] {
        let (approved, printed) =
            approve(&dump(), &[serving("stale", HOST, &NAMES), live], "y\ny\n");
        assert!(
            approved.is_empty() && printed.contains("SKIPPED"),
            "{printed}"
        );
    }
}

#[test]
fn a_new_host_gets_its_client_csr_and_then_its_serving_csr() {
    let dump = Dump::cluster("4.16.45").with(client("csr-a", HOST));
    let first = [client("own", HOST), client("other", "edge-10.example.com")];
    assert_eq!(approve(&dump, &first, "y\ny\n").0, ["own"]);
    let (approved, printed) = approve(&dump, &[serving("next", HOST, &NAMES)], "y\n");
    assert_eq!(approved, ["next"]);
    assert!(
        printed.contains("NOT reviewed") && printed.contains("10.0.1.1"),
        "{printed}"
    );

    let stranger = patched(
        client("own", HOST),
        json!({"spec": {"username": "system:node:other"}}),
    );
    assert_eq!(approve(&dump, &[stranger], "y\n").0, [""; 0]);
}

#[test]
fn an_unsafe_node_is_only_a_comment() {
    let unknown = serving("csr-b", NODE, &[NODE, IP, "api.example.com"]);
    let script = String::from_utf8(script_of(&dump().with(unknown.clone())).stdout).unwrap();
    let lines: Vec<&str> = script.lines().filter(|line| line.contains(NODE)).collect();
    assert!(matches!(lines[..], [line] if line.starts_with("# Do not approve")));
    assert!(script.contains("api.example.com"));

    let alone = script_of(&Dump::cluster("4.16.45").with(unknown));
    assert_eq!((alone.stdout.len(), alone.status.code()), (0, Some(1)));
    assert!(
        String::from_utf8(alone.stderr)
            .unwrap()
            .contains("no CSR to approve")
    );
}
