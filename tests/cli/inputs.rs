//! Containers, layouts, damage and limits.

use crate::support::archive::{Files, files_of, folder, gzip, tar, under, zip, zstd};
use crate::support::dump::{Dump, IP, NODE, linked, log, machine, node, patched, serving};
use crate::support::{GCP, OPENSTACK, assert_says, codes, list, only, report, report_of, run};
use serde_json::{Value, json};

const FINDING: &str = "external-ip-not-on-machine";

fn objects(plural: &str) -> Vec<Value> {
    let files = files_of(GCP)
        .into_iter()
        .filter(|(path, _)| path.contains(&format!("/{plural}/")));
    files
        .map(|(_, content)| serde_yaml::from_slice(&content).unwrap())
        .collect()
}

fn listing(plurals: &[&str]) -> Value {
    json!({"apiVersion": "v1", "items": plurals.iter().flat_map(|plural| objects(plural)).collect::<Vec<_>>(), "kind": "List"})
}

fn everything() -> Value {
    listing(&[
        "certificatesigningrequests",
        "nodes",
        "clusterversions",
        "machines",
    ])
}

fn with_file(path: &str, content: impl Into<Vec<u8>>) -> Value {
    let mut files = files_of(GCP);
    files.push((path.into(), content.into()));
    report(&[&folder(&files).path()])
}

#[test]
fn what_is_no_dump_gets_one_paragraph_that_says_what_was_expected() {
    let root = folder(&vec![
        ("empty.tar.gz".into(), vec![]),
        ("notes.txt".into(), b"milk, eggs".to_vec()),
        ("shot.png".into(), vec![0; 99]),
    ]);
    std::fs::create_dir(root.path().join("nothing")).unwrap();
    for name in ["absent", "nothing", "empty.tar.gz", "notes.txt", "shot.png"] {
        let output = run(&[&root.path().join(name)], b"");
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(2) && output.stdout.is_empty(),
            "{name}"
        );
        assert!(
            said.contains(name)
                && said.contains("must-gather") == (name != "absent")
                && !said.trim().contains("\n\n"),
            "{said}"
        );
    }
}

#[test]
fn a_list_reads_alike_as_editors_and_windows_save_it() {
    let (yaml, json) = (
        serde_yaml::to_string(&everything()).unwrap(),
        serde_json::to_string_pretty(&everything()).unwrap(),
    );
    let utf16 = |text: &str| {
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect::<Vec<u8>>()
    };
    let documents: String = list(&everything()["items"])
        .iter()
        .map(|item| format!("---\n{}", serde_yaml::to_string(item).unwrap()))
        .collect();
    let texts = [
        format!("PS> oc get all -o yaml\n{yaml}PS> "),
        format!("\u{feff}{json}"),
        json.replace("  ", "\t"),
        everything()["items"].to_string(),
        format!("---\n{json}"),
        documents,
    ];
    for (index, form) in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(&yaml), utf16(&json)])
        .enumerate()
    {
        let report = report_of(&[&"-"], &form);
        assert_eq!(
            (
                list(&report["csrs"]).len(),
                &report["cluster"]["machines"],
                codes(&report)
            ),
            (4, &json!(5), vec![FINDING]),
            "form {index}"
        );
    }
}

#[test]
fn a_list_that_is_cut_off_anywhere_never_blames_a_machine() {
    for whole in [
        serde_yaml::to_string(&everything()).unwrap(),
        serde_json::to_string_pretty(&everything()).unwrap(),
    ] {
        let machines = whole.find("machine.openshift.io/v1beta1").unwrap();
        for end in (machines..whole.len() - 20).step_by(397) {
            let report = report_of(&[&"-"], &whole.as_bytes()[..end]);
            assert!(
                matches!(codes(&report)[..], [FINDING] | ["cause-unknown"]),
                "{end}: {report:#}"
            );
            assert_says(&report["gaps"], "could not be read in full");
        }
    }
}

#[test]
fn a_damaged_file_is_a_gap_and_hides_nothing() {
    let aliases: String = (1..12)
        .map(|n| {
            format!(
                "a{n}: &a{n} [{}]\n",
                vec![format!("*a{}", n - 1); 9].join(", ")
            )
        })
        .collect();
    for (content, why) in [
        (String::new(), "empty"),
        (
            "kind: CertificateSigningRequest\nspec:\n  request: LS0t".into(),
            "cut off",
        ),
        (
            format!("spec: {}\n", "[".repeat(200_000)),
            "levels of YAML nesting",
        ),
        (format!("a0: &a0 [x]\n{aliases}"), "MiB of YAML aliases"),
    ] {
        let report = with_file(
            "must-gather-image/cluster-scoped-resources/certificates.k8s.io/\
             certificatesigningrequests/odd.yaml",
            content,
        );
        assert_eq!(
            (codes(&report), list(&report["csrs"]).len()),
            (vec![FINDING], 4)
        );
        assert_says(&report["gaps"][0]["file"], "odd.yaml");
        assert_says(&report["gaps"][0]["what"], why);
    }
}

#[test]
fn a_cut_off_archive_gives_what_was_read_and_a_gap() {
    let files = files_of(GCP);
    for whole in [tar(&files), gzip(&tar(&files)), zip(&files)] {
        let report = report_of(&[&"-"], &whole[..whole.len() / 2]);
        assert_eq!(
            (list(&report["csrs"]).len(), codes(&report)),
            (4, vec!["cause-unknown"])
        );
        assert_says(&report["gaps"], "could not be read in full");
    }
}

#[test]
fn nesting_and_expansion_have_limits() {
    let deep = (0..12).fold(tar(&files_of(GCP)), |inner, _| {
        tar(&vec![("inner.tar".into(), inner)])
    });
    assert_says(&report_of(&[&"-"], &deep)["error"], "layers of archives");

    let mut header = tar::Header::new_gnu();
    header.set_path("namespaces/a/filler").unwrap();
    header.set_size(1 << 40);
    header.set_cksum();
    let bomb = [
        zstd(header.as_bytes()),
        zstd(&vec![0; 16 << 20]).repeat(1000),
    ]
    .concat();
    assert_says(&report_of(&[&"-"], &bomb)["gaps"], "500 times its size");
}

#[test]
fn copies_inside_a_dump_count_nothing_twice() {
    let stale_node = json!({"metadata": {"name": "long-gone"}})
        .to_string()
        .into_bytes();
    let insights = gzip(&tar(&vec![(
        "config/node/long-gone.json".into(),
        stale_node,
    )]));
    let plain = report(&[&GCP]);
    for (path, content) in [
        ("copy.tar.gz", gzip(&tar(&files_of(GCP)))),
        ("insights.tar.gz", insights),
        (
            "build-log.txt",
            b"csr-old 5m kubernetes.io/kubelet-serving system:node:x Pending\n".to_vec(),
        ),
    ] {
        let report = with_file(path, content);
        assert_eq!(
            (&report["findings"], &report["cluster"]),
            (&plain["findings"], &plain["cluster"]),
            "{path}"
        );
    }
}

#[test]
fn a_log_beside_a_dump_is_named_as_unused() {
    let line = log(&[(
        9,
        "E csr-z: failed to find machine for node worker-9, cannot approve",
    )]);
    let report = with_file("approver.log", line);
    assert_eq!(report["gaps"][0]["file"], "approver.log");
    assert_says(&report["gaps"][0]["effect"], "further path");
}

#[test]
fn two_clusters_are_never_merged() {
    let both = folder(&[under("a", &files_of(GCP)), under("b", &files_of(OPENSTACK))].concat());
    let without_ids = |dump| {
        files_of(dump)
            .into_iter()
            .filter(|(path, _)| !path.contains("clusterversions"))
            .collect()
    };
    for report in [
        report(&[&GCP, &OPENSTACK]),
        report(&[&both.path()]),
        report(&[
            &folder(&without_ids(GCP)).path(),
            &folder(&without_ids(OPENSTACK)).path(),
        ]),
    ] {
        assert_says(&report["error"], "--each");
    }
}

#[test]
fn the_highest_resource_version_wins_within_an_input() {
    let asking = Dump::cluster("4.16.45").with(serving("csr-a", NODE, &[NODE, IP]));
    for (version, verdict) in [("6", "approve"), ("10", "refuse")] {
        let copy = patched(
            linked(NODE, machine("m0", NODE, "10.9.9.9")),
            json!({"metadata": {"resourceVersion": version}}),
        );
        let list = json!({"items": [copy], "kind": "MachineList"}).to_string();
        assert_eq!(
            asking
                .clone()
                .file(
                    "namespaces/openshift-machine-api/machine.openshift.io/machines.yaml",
                    &list
                )
                .report()["csrs"][0]["verdict"],
            verdict
        );
    }
}

#[test]
fn gather_extra() {
    let (_, log) = files_of(GCP)
        .into_iter()
        .find(|(path, _)| path.ends_with("current.log"))
        .unwrap();
    let of = |name: &str, plural| {
        (
            format!("{name}.json"),
            listing(&[plural]).to_string().into_bytes(),
        )
    };
    let log = (
        "pods/openshift-cluster-machine-approver_machine-approver-1_machine-approver-controller.\
         log.gz"
            .into(),
        gzip(&log),
    );
    let mut files = vec![
        of("csr", "certificatesigningrequests"),
        of("nodes", "nodes"),
        log,
        of("machines", "machines"),
    ];
    let read =
        |files: &Files| report(&[&folder(&under("e2e/gather-extra/artifacts", files)).path()]);
    assert_eq!(
        (
            &read(&files)["source"]["layout"],
            &only(read(&files), FINDING)["basis"]
        ),
        (&json!("gather-extra"), &json!("replay-and-log"))
    );
    // A command that timed out leaves an empty file.
    files[3].1.clear();
    assert_eq!(
        (
            &read(&files)["csrs"][0]["verdict"],
            &only(read(&files), FINDING)["basis"]
        ),
        (&json!("unknown"), &json!("log"))
    );
}

#[test]
fn insights() {
    let csr = json!({"ObjectMeta": {"name": "csr-a"}, "Spec": {"Username": "system:node:a", "Groups": ["system:nodes"], "Usages": ["server auth"], "Request": {"DNSNames": ["x"]}}, "Status": {}});
    let files = [
        ("config/certificatesigningrequests/csr-a.json", csr),
        ("config/node/a.json", json!({"metadata": {"name": "a"}})),
        (
            "config/version.json",
            json!({"metadata": {"name": "version"}, "status": {"desired": {"version": "4.18.3"}}}),
        ),
    ];
    let report = report_of(
        &[&"-"],
        &gzip(&tar(&files
            .map(|(path, content)| (path.to_owned(), content.to_string().into_bytes()))
            .to_vec())),
    );
    assert_eq!(
        (
            &report["source"]["layout"],
            &report["cluster"]["release"],
            &report["csrs"][0]["verdict"]
        ),
        (&json!("insights"), &json!("4.18.3"), &json!("unknown"))
    );
}

#[test]
fn masked_addresses_are_never_compared_with_real_ones() {
    let masked = Dump::cluster("4.16.45")
        .with(linked(NODE, machine("m0", NODE, "x-ipv4-0000000001-x")))
        .with(serving("csr-a", NODE, &[NODE, IP]))
        .report();
    assert_eq!(masked["csrs"][0]["verdict"], "unknown");
    assert_says(&masked["gaps"], "masked");
}

#[cfg(unix)]
#[test]
fn links_are_not_followed() {
    let root = folder(&Dump::cluster("4.16.45").files());
    let outside = folder(&vec![(
        "node.yaml".into(),
        serde_yaml::to_string(&node("outside", IP))
            .unwrap()
            .into_bytes(),
    )]);
    std::os::unix::fs::symlink(
        outside.path().join("node.yaml"),
        root.path()
            .join("cluster-scoped-resources/core/nodes/link.yaml"),
    )
    .unwrap();
    let report = report(&[&root.path()]);
    assert_eq!(report["cluster"]["nodes"], 1);
    assert_says(&report["gaps"][0]["what"], "link");
}

#[test]
fn a_list_that_an_editor_broke_names_the_cause() {
    let tabs = serde_yaml::to_string(&everything())
        .unwrap()
        .replace("  ", "\t");
    assert_says(
        &report_of(&[&"-"], tabs.as_bytes())["gaps"],
        "indented with tabs",
    );
    let comma = serde_json::to_string_pretty(&everything())
        .unwrap()
        .replacen("\"Ready\"", "\"Ready\",,", 1);
    let line = comma.lines().position(|line| line.contains(",,")).unwrap() + 1;
    assert_says(
        &report_of(&[&"-"], comma.as_bytes())["gaps"],
        &format!("not valid JSON at line {line}."),
    );
}
