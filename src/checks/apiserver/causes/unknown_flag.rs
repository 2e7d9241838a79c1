//! The server is given a flag that it does not have.

use super::*;

const PAGE: Page = Page {
    code: "unknown-flag",
    topic: Topic::Apiserver,
    title: "The server does not know one of its flags",
    meaning: "A flag was misspelt, or has been removed from Kubernetes. It usually comes from \
              unsupportedConfigOverrides, and shows after an update.",
    detection: "The server's fatal line. mgwhy has no list of each release's flags.",
    confirm: &["oc get kubeapiserver cluster -o jsonpath='{.spec.unsupportedConfigOverrides}'"],
    fix: "Remove the override.",
};

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Crash(
        Fault::UnknownFlag,
        |message| message.contains("unknown flag: --"),
        explain,
    ),
};

fn explain(incident: &Incident) -> Explanation {
    let flag = incident
        .message()
        .split_once("unknown flag: --")
        .and_then(|(_, rest)| rest.split_whitespace().next())
        .unwrap_or_default();
    let operator = incident
        .plane
        .operator()
        .filter(|operator| operator.overrides_flag(flag));
    let fix = remove_flags(incident.plane, &format!("--{flag}"), operator.is_some());
    Explanation::new(format!("this release has no flag --{flag}."), fix)
        .citing(operator.map(|operator| {
            operator.metadata.old_cite(
                &format!("spec.unsupportedConfigOverrides.apiServerArguments.{flag}"),
                "the flag comes from here",
            )
        }))
        .citing(incident.instance.cite_flag(flag, "the flag"))
}
