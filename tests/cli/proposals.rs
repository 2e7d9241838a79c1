//! Edited objects beside a dump.

use crate::support::archive::folder;
use crate::support::dump::{Dump, IP, NODE, addresses, linked, machine, patched, serving};
use crate::support::plane::{PLANE, auth_config, config_map};
use crate::support::{codes, report_of, text};
use serde_json::{Value, json};

fn with_proposal(dump: &Dump, object: Value) -> Value {
    report_of(
        &[&folder(&dump.files()).path(), &"-"],
        object.to_string().as_bytes(),
    )
}

fn fixes(report: &Value) -> Value {
    let fixes = report["proposal"]["fixes"].as_array().unwrap();
    fixes.iter().map(|fixed| fixed["code"].clone()).collect()
}

#[test]
fn a_proposal_names_what_it_fixes() {
    let listed = |extra| {
        addresses(&format!(
            "InternalIP={IP} InternalDNS={NODE} ExternalIP={extra}"
        ))
    };
    let dump = Dump::cluster("4.16.45")
        .patch("Node", NODE, listed("203.0.113.7"))
        .with(serving("csr-a", NODE, &[NODE, IP, "203.0.113.7"]));
    let edited = |extra| {
        with_proposal(
            &dump,
            patched(linked(NODE, machine("m0", NODE, IP)), listed(extra)),
        )
    };
    let (right, wrong) = (edited("203.0.113.7"), edited("203.0.113.8"));
    assert_eq!(
        (text(&right["status"]), fixes(&right)),
        ("healthy", json!(["external-ip-not-on-machine"]))
    );
    assert_eq!(
        (text(&wrong["status"]), fixes(&wrong)),
        ("faulty", json!([]))
    );
    assert_eq!(dump.report()["proposal"], Value::Null);
}

#[test]
fn a_proposal_ends_only_a_crash_that_the_replay_shows_it_to_cure() {
    let config = |patch| {
        config_map(
            &format!("{PLANE}/auth-config"),
            "auth.json",
            &auth_config(patch),
        )
    };
    let unexplained = with_proposal(
        &Dump::plane("4.18.5").crashing(),
        config(json!({"issuer": {"audiences": ["other"]}})),
    );
    assert_eq!(
        (codes(&unexplained), fixes(&unexplained)),
        (vec!["crash-cause-unknown"], json!([]))
    );

    let broken = Dump::plane("4.18.5")
        .auth(json!({"issuer": {"certificateAuthority": "/ca.crt"}}))
        .crashing();
    assert_eq!(
        fixes(&with_proposal(&broken, config(json!({})))),
        json!(["ca-is-path"])
    );
    // One fault in the place of another is no fix.
    let other = with_proposal(&broken, config(json!({"issuer": {"url": "http://sso"}})));
    assert_eq!(
        (codes(&other), fixes(&other)),
        (vec!["auth-config-invalid"], json!([]))
    );
}
