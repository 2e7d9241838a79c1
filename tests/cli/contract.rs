//! What scripts may rely on. `contract.txt` only ever grows.

use crate::support::{GCP, assert_current, exit_code, report, stdout, text};
use serde_json::Value;
use std::collections::BTreeSet;

/// Every command, flag, cause code, JSON field and enumeration value, one to a line.
fn surface() -> BTreeSet<String> {
    let mut lines = BTreeSet::new();
    for command in [
        "diagnose",
        "csr",
        "apiserver",
        "login",
        "compare",
        "explain",
        "completions",
        "man",
        "schema",
    ] {
        let help = stdout(&[&command, &"-h"]).replace([',', ']'], " ");
        lines.extend(
            help.split_whitespace()
                .filter(|word| word.starts_with('-') && word.len() > 1)
                .map(|flag| format!("flag {command} {flag}")),
        );
    }
    for (flag, value) in [
        ("-o", "table json jsonl junit markdown md reply html"),
        ("--fail-on", "error warning never"),
        ("--color", "auto always never"),
    ] {
        let accepted = value
            .split(' ')
            .filter(|value| exit_code(&[&GCP, &flag, value]) != 2);
        lines.extend(accepted.map(|value| format!("value {flag} {value}")));
    }
    lines.extend(stdout(&[&"explain", &"-o", &"jsonl"]).lines().map(|line| {
        format!(
            "code {}",
            text(&serde_json::from_str::<Value>(line).unwrap()["code"])
        )
    }));
    let schema: Value = serde_json::from_str(&stdout(&[&"schema"])).unwrap();
    describe(&schema, &schema, "", &mut lines);
    lines
}

fn describe(root: &Value, schema: &Value, path: &str, lines: &mut BTreeSet<String>) {
    let each = |key: &str| schema[key].as_array().into_iter().flatten();
    if let Some(reference) = schema["$ref"].as_str() {
        describe(root, root.pointer(&reference[1..]).unwrap(), path, lines);
    }
    each("anyOf")
        .chain(each("oneOf"))
        .for_each(|choice| describe(root, choice, path, lines));
    lines.extend(
        each("enum")
            .chain(schema.get("const"))
            .map(|value| format!("json {path} = {}", text(value))),
    );
    schema
        .get("items")
        .into_iter()
        .for_each(|items| describe(root, items, &format!("{path}[]"), lines));
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        lines.insert(format!("json {path}.{name}"));
        describe(root, field, &format!("{path}.{name}"), lines);
    }
}

#[test]
fn nothing_is_removed_and_all_that_is_new_is_pinned() {
    let (path, surface) = ("tests/cli/contract.txt", surface());
    let pinned = std::fs::read_to_string(path).unwrap_or_default();
    let removed: Vec<&str> = pinned
        .lines()
        .filter(|line| !surface.contains(*line))
        .collect();
    assert!(removed.is_empty(), "scripts rely on {removed:#?}");
    assert_current(
        path,
        &surface
            .into_iter()
            .map(|line| line + "\n")
            .collect::<String>(),
    );
}

#[test]
fn reports_follow_the_committed_schema() {
    let schema: Value = serde_json::from_str(&stdout(&[&"schema"])).unwrap();
    let validator = jsonschema::validator_for(&schema).unwrap();
    for input in crate::recorded::inputs()
        .into_iter()
        .chain(["absent".into()])
    {
        assert_eq!(
            validator
                .validate(&report(&[&input]))
                .map_err(|error| error.to_string()),
            Ok(()),
            "{input:?}"
        );
    }
    assert!(!validator.is_valid(&serde_json::json!({"schemaVersion": 1})));
}
