//! `mgwhy compare`, and two dumps of one cluster given as its pieces.

use crate::recorded;
use crate::support::archive::{files_of, folder, under};
use crate::support::dump::{
    APPROVER, DAY, Dump, IP, NODE, addresses, ago, client, crashing, issued, linked, machine, made,
    node, pod, serving,
};
use crate::support::plane::ISSUER;
use crate::support::{
    GCP, HYPERSHIFT, OPENSTACK, assert_says, codes, list, report, run, stdout, text,
};
use serde_json::{Value, json};

const EXTRA: &str = "203.0.113.7";
const CAUSE: &str = "external-ip-not-on-machine";

fn compared(before: &Dump, after: &Dump) -> Value {
    let (before, after) = (folder(&before.files()), folder(&after.files()));
    report(&[&"compare", &before.path(), &after.path()])
}

/// Each change as `STATE CODE SUBJECT`.
fn changes(report: &Value) -> Vec<String> {
    let line = |change: &Value| {
        ["change", "code", "subject"]
            .map(|key| text(&change[key]))
            .join(" ")
    };
    list(&report["changes"]).iter().map(line).collect()
}

/// A node with an address that its Machine lacks, and no CSR yet.
fn quiet() -> Dump {
    let both = addresses(&format!(
        "InternalIP={IP} Hostname={NODE} ExternalIP={EXTRA}"
    ));
    Dump::cluster("4.16.45").patch("Node", NODE, both)
}

fn refused() -> Dump {
    quiet().with(made(60, serving("csr-a", NODE, &[NODE, IP, EXTRA])))
}

fn refreshed(dump: Dump) -> Dump {
    dump.patch(
        "Machine",
        "m0",
        addresses(&format!(
            "InternalIP={IP} InternalDNS={NODE} ExternalIP={EXTRA}"
        )),
    )
}

#[test]
fn a_node_is_fixed_only_on_evidence() {
    let working = [(1, "I Starting Machine Approver")];
    let not_ready = json!({"status": {"conditions": [{"type": "Ready", "status": "Unknown"}]}});
    let rows = [
        ("remains", "", refused()),
        (
            "fixed",
            "has been issued",
            refused().with(issued(5, "csr-b", NODE, &[NODE, IP, EXTRA])),
        ),
        ("fixed", "earlier request now passes", refreshed(quiet())),
        (
            "fixed",
            "has no pending CSR",
            quiet().approver_log(&working),
        ),
        (
            "fixed",
            "still pending, but passes",
            refreshed(quiet()).with(made(1, serving("csr-b", NODE, &[NODE, IP, EXTRA]))),
        ),
        ("unknown", "may only have been deleted", quiet()),
        (
            "unknown",
            "may only have been deleted",
            quiet().with(issued(DAY, "csr-old", NODE, &[NODE, IP])),
        ),
        (
            "unknown",
            "does not have all CSRs",
            refreshed(quiet()).without("machine-approver"),
        ),
        (
            "unknown",
            "not Ready",
            refreshed(quiet()).patch("Node", NODE, not_ready),
        ),
        (
            "unknown",
            "neither the Node nor",
            refreshed(quiet())
                .without(NODE)
                .with(node("other", "10.0.0.9")),
        ),
        (
            "unknown",
            "damaged",
            refreshed(quiet()).file("cluster-scoped-resources/core/nodes/cut.yaml", ""),
        ),
    ];
    for (state, why, after) in rows {
        let report = compared(&refused(), &after);
        let mut changes = changes(&report);
        changes.retain(|change| {
            !change.starts_with("new node-not-ready")
                && !change.starts_with("new machine-has-no-node")
        });
        assert_eq!(changes, [format!("{state} {CAUSE} {NODE}")], "{why}");
        let change = list(&report["changes"])
            .iter()
            .find(|change| change["code"] == CAUSE);
        assert_says(&change.unwrap()["why"], why);
    }
}

#[test]
fn the_next_obstacle_is_new_and_may_hide_the_old_one() {
    let after = quiet().with(serving("csr-b", NODE, &[NODE, IP, "198.51.100.1"]));
    assert_eq!(
        changes(&compared(&refused(), &after)),
        [
            format!("new unknown-name-in-request {NODE}"),
            format!("unknown {CAUSE} {NODE}")
        ]
    );
}

#[test]
fn each_node_has_its_own_change() {
    let cluster = || Dump::cluster("4.16.45");
    let before = cluster()
        .with(client("csr-a", "joined"))
        .with(client("csr-b", "waits"));
    let after = cluster()
        .with(node("joined", "10.0.0.6"))
        .with(client("csr-c", "waits"))
        .with(client("csr-d", "later"));
    assert_eq!(
        changes(&compared(&before, &after)),
        [
            "new host-has-no-machine later",
            "remains host-has-no-machine waits",
            "fixed host-has-no-machine joined"
        ]
    );
}

#[test]
fn a_problem_is_new_only_if_the_earlier_data_could_show_it() {
    assert_eq!(
        changes(&compared(&quiet(), &refused())),
        [format!("new {CAUSE} {NODE}")]
    );
    let without_csrs = quiet().without("machine-approver");
    assert_eq!(
        changes(&compared(&without_csrs, &refused())),
        [format!("unknown {CAUSE} {NODE}")]
    );
}

#[test]
fn the_approver_and_a_silent_machine_need_their_own_objects() {
    let healthy = || Dump::cluster("4.16.45");
    let approver = format!("{APPROVER}/machine-approver-1");
    let down = healthy().with(pod(&approver, "machine-approver-controller", crashing()));
    assert_eq!(
        changes(&compared(&down, &healthy())),
        ["fixed approver-not-working the cluster"]
    );
    let unseen = healthy().without("/pods/").file(
        &format!("namespaces/{APPROVER}/a.yaml"),
        "kind: Namespace\n",
    );
    assert_eq!(
        changes(&compared(&down, &unseen)),
        ["unknown approver-not-working the cluster"]
    );

    let m1 = || made(90, machine("m1", "new", "10.0.0.6"));
    let silent =
        healthy()
            .with(m1())
            .patch("Machine", "m1", json!({"status": {"phase": "Provisioned"}}));
    assert_eq!(
        changes(&compared(
            &silent,
            &healthy()
                .with(linked("new", m1()))
                .with(node("new", "10.0.0.6"))
        )),
        ["fixed machine-files-no-csr m1"]
    );
    assert_eq!(
        changes(&compared(&silent, &healthy())),
        ["unknown machine-files-no-csr m1"]
    );
}

#[test]
fn a_symptom_is_fixed_by_a_later_dump_unless_only_a_client_sees_it() {
    let after = quiet().with(issued(5, "csr-b", NODE, &[NODE, IP]));
    let of_error = |error: &str| {
        let ticket = format!("Get \"https://{IP}:10250/metrics\": {error}\n");
        changes(&compared(
            &Dump::default().file("ticket.txt", &ticket),
            &after,
        ))
    };
    assert_eq!(
        of_error("remote error: tls: internal error"),
        [format!("fixed no-serving-certificate {IP}")]
    );
    assert_eq!(
        of_error("x509: certificate signed by unknown authority"),
        ["unknown kubelet-certificate-untrusted the cluster"]
    );
}

#[test]
fn a_crash_is_fixed_only_on_evidence() {
    let plane = || Dump::plane("4.18.5");
    let bad = || {
        plane()
            .auth(json!({"issuer": {"url": "http://sso.example.com"}}))
            .crashing()
    };
    let etcd = || plane().dying_of("error creating storage factory: context deadline exceeded");
    let path = plane()
        .auth(json!({"issuer": {"certificateAuthority": "/ca.crt"}}))
        .crashing();
    let rows = [
        (bad(), vec!["remains auth-config-invalid"]),
        (plane(), vec!["fixed auth-config-invalid"]),
        (
            plane().without("/pods/"),
            vec!["unknown auth-config-invalid"],
        ),
        (
            plane().without("clusters-demo/core/configmaps"),
            vec!["unknown auth-config-invalid"],
        ),
        (
            etcd(),
            vec!["new etcd-unreachable", "fixed auth-config-invalid"],
        ),
        (path, vec!["new ca-is-path", "unknown auth-config-invalid"]),
    ];
    for (after, wanted) in rows {
        let wanted: Vec<String> = wanted
            .iter()
            .map(|change| format!("{change} clusters/demo"))
            .collect();
        assert_eq!(changes(&compared(&bad(), &after)), wanted);
    }
    assert_eq!(
        changes(&compared(&etcd(), &bad()))[1],
        "unknown etcd-unreachable clusters/demo"
    );
}

#[test]
fn a_fault_from_the_log_needs_the_later_log() {
    let plane = || Dump::plane("4.18.5");
    let error = format!(
        "E oidc authenticator: initializing plugin: Get \"{ISSUER}/.well-known/openid-configuration\": EOF"
    );
    let before = plane().server_log(&[(1, &error)]);
    let after = plane().server_log(&[(1, "I Serving securely")]);
    assert_eq!(
        changes(&compared(&before, &after)),
        ["fixed issuer-unreachable clusters/demo"]
    );
    let report = compared(&before, &plane());
    assert_eq!(
        changes(&report),
        ["unknown issuer-unreachable clusters/demo"]
    );
    assert_says(&report["gaps"][0]["collect"], "ns/clusters-demo");
}

#[test]
fn the_report_is_that_of_the_later_input() {
    let fixed = recorded::input("03-real-fix");
    let mut compared = report(&[&"compare", &HYPERSHIFT, &fixed]);
    assert_eq!(changes(&compared), ["fixed ca-is-path clusters/demo"]);
    compared["changes"] = json!([]);
    assert_eq!(compared, report(&[&fixed]));
    insta::assert_snapshot!("fixed", stdout(&[&"compare", &HYPERSHIFT, &fixed]));
    let remains = stdout(&[
        &"compare",
        &HYPERSHIFT,
        &recorded::input("02-path-corrected"),
    ]);
    assert!(
        remains.lines().count() <= 30 && remains.contains("remains ca-is-path on clusters/demo."),
        "{remains}"
    );
    for format in ["markdown", "reply"] {
        let printed = stdout(&[&"compare", &HYPERSHIFT, &fixed, &"-o", &format]);
        assert!(printed.to_lowercase().contains("- **fixed"), "{printed}");
    }
}

#[test]
fn an_older_dump_proves_no_fix() {
    let newer = recorded::input("06-ca-configmap-wrong-key");
    let older = recorded::input("03-real-fix");
    let report = report(&[&"compare", &newer, &older]);
    assert_eq!(
        changes(&report),
        ["unknown ca-configmap-wrong-key clusters/demo"]
    );
    assert!(stdout(&[&"compare", &newer, &older]).contains("NEWER"));
}

#[test]
fn different_clusters_are_refused() {
    let output = run(&[&"compare", &GCP, &OPENSTACK], b"");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("--each"));
    let unnamed = || Dump::cluster("4.16.45").without("clusterversions");
    let other = unnamed().without(NODE).with(node("other", "10.0.0.9"));
    assert_eq!(compared(&unnamed(), &other)["status"], "unreadable");
    assert_eq!(compared(&unnamed(), &unnamed())["status"], "healthy");
}

#[test]
fn of_two_dumps_given_together_the_newer_is_judged() {
    let fixed = recorded::input("03-real-fix");
    let both = folder(
        &[
            under("monday", &files_of(HYPERSHIFT)),
            under("friday", &files_of(&fixed)),
        ]
        .concat(),
    );
    let alone = report(&[&fixed]);
    for together in [
        report(&[&HYPERSHIFT, &fixed]),
        report(&[&fixed, &HYPERSHIFT]),
        report(&[&both.path()]),
    ] {
        assert_eq!(together["apiservers"], alone["apiservers"]);
        assert_eq!(
            together["source"]["collectedAt"],
            alone["source"]["collectedAt"]
        );
        assert_says(&together["gaps"], "mgwhy compare");
    }
}

#[test]
fn a_newer_dump_replaces_only_the_lists_that_it_has_whole() {
    let later = |dump: Dump| {
        let mut files = dump.files();
        files.retain(|(path, _)| path != "timestamp");
        let stamp = ago(-60)
            .strftime("%Y-%m-%d %H:%M:%S +0000 UTC\n")
            .to_string();
        files.push(("timestamp".into(), stamp.into()));
        folder(&files)
    };
    let old = folder(&refused().files());
    let whole = later(refreshed(quiet()));
    assert_eq!(report(&[&old.path(), &whole.path()])["csrs"], json!([]));
    let one_machine = later(Dump::default().with(machine("m1", "new", "10.0.0.6")));
    assert_eq!(codes(&report(&[&old.path(), &one_machine.path()])), [CAUSE]);
}
