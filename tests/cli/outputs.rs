//! Formats, exit codes and `--each`.

use crate::support::archive::folder;
use crate::support::dump::{
    Dump, IP, NODE, addresses, linked, machine, made, node, patched, serving,
};
use crate::support::{
    GCP, HYPERSHIFT, OPENSTACK, exit_code, only, pasted, report, run, stdout, text,
};
use serde_json::{Value, json};
use std::process::{Command, Stdio};

const FORMATS: [&str; 7] = [
    "table", "json", "jsonl", "junit", "markdown", "reply", "html",
];

#[test]
fn the_founding_cases_read_well() {
    for (name, dump) in [
        ("gcp", GCP),
        ("openstack", OPENSTACK),
        ("hypershift", HYPERSHIFT),
    ] {
        let table = stdout(&[&dump]);

        assert!(table.lines().count() <= 30, "{table}");
        assert!(
            table.lines().all(|line| line.chars().count() <= 80),
            "{table}"
        );
        insta::assert_snapshot!(name, table);
    }
    insta::assert_snapshot!("gcp_verbose", stdout(&[&GCP, &"-v"]));
    insta::assert_snapshot!("gcp_markdown", stdout(&[&GCP, &"-o", &"md"]));
    insta::assert_snapshot!("hypershift_reply", stdout(&[&HYPERSHIFT, &"-o", &"reply"]));
    insta::assert_snapshot!(
        "openstack_trace",
        stdout(&[&"csr", &OPENSTACK, &"--name", &"csr-gvvmx"])
    );
}

#[test]
fn colour_adds_nothing_but_colour() {
    let coloured = stdout(&[&GCP, &"--color", &"always"]);
    assert!(coloured.contains("\x1b["));
    assert_eq!(
        anstream::adapter::strip_str(&coloured).to_string(),
        stdout(&[&GCP])
    );
}

#[test]
fn the_exit_code_is_the_same_in_every_format() {
    let valid = |minutes| {
        folder(
            &Dump::cluster("4.16.45")
                .with(made(minutes, serving("csr-a", NODE, &[NODE, IP])))
                .files(),
        )
    };
    let (healthy, warned) = (valid(1), valid(10));
    let paths = [
        healthy.path(),
        GCP.as_ref(),
        "absent".as_ref(),
        warned.path(),
    ];
    for format in FORMATS {
        let codes = |fail_on: &str| {
            paths.map(|path| exit_code(&[&path, &"-o", &format, &"--fail-on", &fail_on]))
        };
        assert_eq!(
            [codes("error"), codes("warning"), codes("never")],
            [[0, 1, 2, 3], [0, 1, 2, 1], [0, 0, 2, 0]],
            "{format}"
        );
    }
}

#[test]
fn shared_flags_may_come_before_the_command() {
    let report: Value = serde_json::from_str(&stdout(&[&"-o", &"json", &"csr", &GCP])).unwrap();
    assert_eq!(
        report["checks"],
        json!({"csr": "faulty", "apiserver": null})
    );
}

#[test]
fn each_keeps_the_order_and_goes_on() {
    let lines = stdout(&[&"--each", &"-o", &"jsonl", &HYPERSHIFT, &"absent", &GCP]);
    let reports: Vec<Value> = lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        reports
            .iter()
            .map(|report| text(&report["source"]["paths"][0]))
            .collect::<Vec<_>>(),
        [HYPERSHIFT, "absent", GCP]
    );
    assert_eq!(reports[2], report(&[&GCP]));
    assert_eq!(exit_code(&[&"--each", &GCP, &"absent"]), 2);
}

/// Each test case as `NAME OUTCOME`.
fn junit_cases(xml: &str) -> Vec<String> {
    let describe = |case: &str| {
        let outcome = ["failure", "error", "skipped"]
            .into_iter()
            .find(|outcome| case.contains(&format!("<{outcome}")));
        let name = case.split('"').next().unwrap();
        format!("{name} {}", outcome.unwrap_or("passed"))
    };
    let cases = xml.split("<testcase name=\"").skip(1);
    cases.map(describe).collect()
}

#[test]
fn junit_has_a_case_for_each_topic_and_passes_no_single_cause() {
    let xml = stdout(&[&GCP, &"-o", &"junit"]);
    assert!(xml.contains(&format!("<testsuite name=\"{GCP}\"")));
    assert_eq!(
        junit_cases(&xml),
        [
            "input-is-readable passed",
            "csr failure",
            "external-ip-not-on-machine failure",
            "apiserver skipped"
        ]
    );
    let sound = folder(&Dump::cluster("4.16.45").files());
    assert_eq!(
        junit_cases(&stdout(&[&"csr", &sound.path(), &"-o", &"junit"])),
        [
            "input-is-readable passed",
            "csr passed",
            "apiserver skipped"
        ]
    );
    assert_eq!(
        junit_cases(&stdout(&[&"absent", &"-o", &"junit"])),
        [
            "input-is-readable error",
            "csr skipped",
            "apiserver skipped"
        ]
    );
}

#[test]
fn the_all_clear_names_its_topics_and_never_calls_the_cluster_healthy() {
    let sound = folder(&Dump::cluster("4.16.45").files());
    assert!(stdout(&[&"csr", &sound.path()]).contains("No CSR fault found."));
    for flag in ["-v", "-omarkdown", "-oreply", "-ohtml", "--each"] {
        let printed = stdout(&[&sound.path(), &flag]).to_lowercase();
        for claim in ["healthy:", " healthy.", ": healthy", ">healthy"] {
            assert!(!printed.contains(claim), "{printed}");
        }
    }
}

#[test]
fn a_comparison_with_an_unknown_change_is_no_all_clear() {
    let sound = Dump::cluster("4.16.45");
    let refused = Dump::cluster("4.16.45").with(serving("csr-a", NODE, &[NODE, "203.0.113.7"]));
    let before = folder(&refused.files());
    let after = folder(&sound.without("/nodes/").files());
    let printed =
        |format: &str| stdout(&[&"compare", &before.path(), &after.path(), &"-o", &format]);
    for format in ["table", "markdown", "html"] {
        let printed = printed(format);
        assert!(printed.contains("Cannot tell whether"), "{printed}");
        assert!(!printed.contains(" found"), "{printed}");
    }
    assert!(printed("reply").contains("It does not confirm the fix"));
    assert_eq!(exit_code(&[&"compare", &before.path(), &after.path()]), 3);
}

#[test]
fn a_gap_has_a_code() {
    let code = |report: Value| text(&report["gaps"][0]["code"]).to_owned();
    assert_eq!(code(pasted("Our CSRs stay Pending.")), "not-collected");
    assert_eq!(code(report(&[&GCP, &"--node", &"absent"])), "no-match");
    let mut files = Dump::cluster("4.16.45").files();
    let node = files.iter_mut().find(|(path, _)| path.contains("/nodes/"));
    node.unwrap().1.clear();
    assert_eq!(code(report(&[&folder(&files).path()])), "damaged");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for format in FORMATS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(env!("CARGO_BIN_EXE_mgwhy"))
            .args([GCP, "-o", format])
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(1), vec![]));
    }
}

#[test]
fn a_closed_pipe_does_not_hide_a_later_fault() {
    let healthy = folder(&Dump::cluster("4.16.45").files());
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = Command::new(env!("CARGO_BIN_EXE_mgwhy"))
        .args(["--each", "-o", "jsonl"])
        .args([healthy.path(), GCP.as_ref()])
        .stdout(writer)
        .status();
    assert_eq!(status.unwrap().code(), Some(1));
}

#[test]
fn text_from_a_dump_stays_text() {
    let odd = "m\x1b[2J\u{9b}\u{202e}<b>```\n# $(id)'|";
    let machine = patched(
        linked(NODE, machine("m0", NODE, IP)),
        json!({"metadata": {"name": odd}}),
    );
    let node = patched(node(NODE, IP), addresses("ExternalIP=203.0.113.7"));
    let input = json!([machine, node, serving("csr-a", NODE, &["203.0.113.7"])]).to_string();
    let printed = |format: &str| {
        String::from_utf8(
            run(
                &[&"-", &"-o", &format, &"--color", &"always"],
                input.as_bytes(),
            )
            .stdout,
        )
        .unwrap()
    };
    for format in FORMATS {
        assert!(
            ["\x1b[2J", "\u{9b}", "\u{202e}", "\n# $(id)"]
                .iter()
                .all(|active| !printed(format).contains(active)),
            "{format}"
        );
    }
    assert!(!printed("junit").contains("<b>"));
    assert!(
        printed("markdown").contains("\\<b\\>\\`\\`\\`") && printed("markdown").contains("````sh")
    );
    let command = only(pasted(&input), "external-ip-not-on-machine")["fix"]["commands"][0].clone();
    assert!(
        shlex::split(text(&command))
            .unwrap()
            .iter()
            .any(|word| word.starts_with("machine.machine") && word.ends_with("$(id)'|"))
    );
}

#[test]
fn each_groups_by_area_and_code_and_markdown_begins_with_the_overview() {
    let each = |format: &str| stdout(&[&"--each", &HYPERSHIFT, &GCP, &OPENSTACK, &"-o", &format]);
    let table = each("table");
    let headings: Vec<&str> = table
        .lines()
        .filter(|line| line.contains(", in "))
        .collect();
    assert_eq!(
        headings,
        [
            "Area machine, in 2 dumps",
            "  error: external-ip-not-on-machine, in 2 dumps",
            "Area authentication, in 1 dump",
            "  error: ca-is-path, in 1 dump"
        ]
    );
    let markdown = each("markdown");
    assert!(markdown.starts_with("## Overview\n\n3 dumps: 3 faulty."));
    assert!(markdown.contains("| machine | external-ip-not-on-machine | error | 2 |"));
    assert_eq!(markdown.matches("## Diagnosis").count(), 3);
}

#[test]
fn a_report_says_what_it_was_given() {
    let journal = "testdata/healthy-logs/kubelet.log";
    let screen = stdout(&[&journal]);
    assert!(
        screen.contains("read, and no known message in it"),
        "{screen}"
    );

    let file = |path: &str, content: &[u8]| (path.to_owned(), content.to_vec());
    let lines = std::fs::read(journal).unwrap();
    let logs = folder(&vec![file("a.log", &lines), file("b.log", b"")]);
    assert!(stdout(&[&logs.path()]).contains("b.log: The file is empty."));

    let made_by = |collector: &[u8]| {
        let pods = b"apiVersion: v1\nkind: PodList\nitems: []\n";
        let dump = folder(&vec![
            file("image/version", collector),
            file("image/namespaces/storage/core/pods.yaml", pods),
        ]);
        stdout(&[&dump.path()])
    };
    assert!(made_by(b"example/must-gather\n1.0\n").contains("plug-in's --image"));
    assert!(!made_by(b"openshift/must-gather\r\n4.18\r\n").contains("plug-in"));
}
