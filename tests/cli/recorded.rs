//! The conformance suite: answers recorded from the real approver and the real kube-apiserver.

use crate::support::archive::{files_of, folder};
use crate::support::*;
use rayon::prelude::*;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("recorded");
    _ = std::fs::remove_dir_all(&root);
    let packed = std::io::BufReader::new(std::fs::File::open("testdata/recorded.tar.xz").unwrap());
    tar::Archive::new(lzma_rust2::XzReader::new(packed, false))
        .unpack(&root)
        .unwrap();
    root
});

pub fn scenarios(suite: &str) -> Vec<(PathBuf, Value)> {
    let folders = ROOT
        .join(suite)
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir());
    folders
        .map(|folder| {
            (
                folder.clone(),
                serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap())
                    .unwrap(),
            )
        })
        .collect()
}

fn json_lines(file: &str) -> Vec<Value> {
    std::fs::read_to_string(ROOT.join(file))
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn row<'a>(report: &'a Value, rows: &str, key: &str, wanted: &Value) -> &'a Value {
    list(&report[rows])
        .iter()
        .find(|row| row[key] == *wanted)
        .unwrap()
}

fn codes_for<'a>(report: &'a Value, csr: &Value) -> Vec<&'a str> {
    let explains = |finding: &&Value| {
        list(&finding["subjects"])
            .iter()
            .any(|subject| subject["name"] == *csr)
    };
    list(&report["findings"])
        .iter()
        .filter(explains)
        .map(|finding| text(&finding["code"]))
        .collect()
}

#[test]
fn the_replay_alone_decides_as_the_approver_did() {
    let mut decisions = 0;
    for (folder, expected) in scenarios("csr") {
        let report = report(&[&"csr", &folder.join("before")]);
        for want in list(&expected["csrs"]) {
            let got = row(&report, "csrs", "name", &want["name"]);
            let is_same = got["reason"] == want["reason"]
                && (got["verdict"] == "approve") == want["approved"];
            let admits_doubt = got["verdict"] == "approve"
                || list(&got["trace"])
                    .iter()
                    .any(|step| step["rule"] == "renewal" && step["outcome"] == "unknown");
            assert!(
                got["state"] == "denied" || is_same || (want["decidable"] == false && admits_doubt),
                "{folder:?}: {want} but {got:#}"
            );
            decisions += 1;
        }
    }
    assert_eq!(decisions, 721);
}

#[test]
fn with_the_log_every_pending_csr_has_its_reason_and_a_finding() {
    let causes = json_lines("csr/causes.jsonl");
    for (folder, expected) in scenarios("csr") {
        let report = report(&[&"csr", &folder.join("after")]);
        assert_true_evidence(&report, &folder.join("after"));
        assert!(!report.to_string().contains("log disagrees"), "{folder:?}");
        for want in list(&expected["csrs"])
            .iter()
            .filter(|want| want["approved"] == false)
        {
            let got = row(&report, "csrs", "name", &want["name"]);
            assert!(
                got["state"] == "denied"
                    || (got["reason"] == want["reason"]
                        && !codes_for(&report, &want["name"]).is_empty()),
                "{folder:?}: {want}"
            );
        }
        for want in causes
            .iter()
            .filter(|want| folder.ends_with(text(&want["case"])))
        {
            assert!(
                codes_for(&report, &want["csr"]).contains(&text(&want["code"])),
                "{want}"
            );
        }
    }
}

#[test]
fn an_authentication_config_fares_as_on_the_real_server() {
    json_lines("auth-configs.jsonl")
        .par_iter()
        .for_each(|want| {
            let args: [&dyn AsRef<_>; 5] = [
                &"apiserver",
                &"--auth-config",
                &"-",
                &"--kubernetes",
                &text(&want["kubernetes"]),
            ];
            let got = report_of(&args, text(&want["config"]).as_bytes())["apiservers"][0].clone();
            if got["verdict"] == "unknown" {
                return assert!(
                    text(&want["config"]).contains("xpression")
                        && (want["starts"] == true || want["needs_cel_types"] == true),
                    "{}",
                    want["id"]
                );
            }
            assert_eq!(got["verdict"] == "starts", want["starts"], "{}", want["id"]);
            let fields: Vec<&Value> = list(&got["errors"])
                .iter()
                .map(|error| &error["field"])
                .collect();
            assert!(
                list(&want["fields"])
                    .iter()
                    .all(|field| fields.contains(&field)),
                "{}: {fields:?}",
                want["id"]
            );
        });
}

#[test]
fn a_control_plane_crashes_for_the_recorded_reason_with_and_without_logs() {
    for (case, expected) in scenarios("apiserver") {
        let mut files = files_of(case.join("dump"));
        files.retain(|(name, _)| !name.ends_with(".log"));
        let (whole, bare) = (
            report(&[&case.join("dump")]),
            report(&[&folder(&files).path()]),
        );
        assert_true_evidence(&whole, &case.join("dump"));
        for want in list(&expected["apiservers"]) {
            let needs_no_log =
                want["replayable"] == true && want["cause"] != "audit-policy-invalid";
            for report in [Some(&whole), needs_no_log.then_some(&bare)]
                .into_iter()
                .flatten()
            {
                let got = row(report, "apiservers", "namespace", &want["namespace"]);
                assert_eq!(
                    (&got["reason"], text(&got["verdict"])),
                    (
                        &want["cause"],
                        if want["crashes"] == true {
                            "crashes"
                        } else {
                            "starts"
                        }
                    ),
                    "{case:?}"
                );
            }
        }
        assert!(
            expected["also"]
                .as_array()
                .into_iter()
                .flatten()
                .all(|code| codes(&whole).contains(&text(code))),
            "{case:?}"
        );
    }
}

#[test]
fn ticket_text_gives_its_cause() {
    for (folder, want) in scenarios("text") {
        let report = report(&[&folder.join("input.txt")]);
        assert_true_evidence(&report, &folder);
        let errors: Vec<&Value> = list(&report["findings"])
            .iter()
            .filter(|finding| finding["severity"] == "error")
            .collect();
        if want["reason"].is_null() {
            assert!(
                errors.iter().all(|finding| finding["reason"].is_null()),
                "{folder:?}"
            );
            continue;
        }
        let [finding] = errors[..] else {
            panic!("{folder:?}: {errors:#?}")
        };
        assert!(
            finding["reason"] == want["reason"] || finding["code"] == want["reason"],
            "{folder:?}"
        );
        list(&want["must_mention"])
            .iter()
            .for_each(|value| assert_says(&finding["summary"], text(value)));
    }
}
