//! The old flags stand beside the configuration file.

use super::*;

const PAGE: Page = Page {
    code: "oidc-flags-conflict",
    topic: Topic::Apiserver,
    title: "--oidc-* flags are set beside --authentication-config",
    meaning: "The server takes either the flags or the file. Any --oidc-* flag counts, even an empty one. On \
              OpenShift the flags usually remain in unsupportedConfigOverrides from before OIDC was configured the \
              supported way.",
    detection: "The effective flags have both, or the server says so.",
    confirm: &["oc get kubeapiserver cluster -o jsonpath='{.spec.unsupportedConfigOverrides}'"],
    fix: "Remove the --oidc-* flags.",
};

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Crash(
        Fault::FlagsConflict,
        |message| message.contains("oidc-* flags are mutually exclusive"),
        explain,
    ),
};

fn explain(incident: &Incident) -> Explanation {
    let names: Vec<&str> = incident.instance.launch.flags.oidc_names().collect();
    let flags = if names.is_empty() {
        "--oidc-* flags".into()
    } else {
        words::list(names.iter().map(|name| format!("--{name}")))
    };
    let operator = incident
        .plane
        .operator()
        .filter(|operator| names.iter().any(|name| operator.overrides_flag(name)));
    let fix = remove_flags(incident.plane, "the --oidc-* flags", operator.is_some());
    Explanation::new(
        format!("it has {flags} beside --authentication-config, and takes only one or the other."),
        fix,
    )
    .citing(operator.map(|operator| {
        operator.metadata.old_cite(
            "spec.unsupportedConfigOverrides.apiServerArguments",
            "the flags come from here",
        )
    }))
    .citing(
        names
            .first()
            .and_then(|name| incident.instance.cite_flag(name, "an old OIDC flag")),
    )
    .trying(
        names.iter().map(|name| Edit::DropFlag(name.to_string())),
        "the flags are removed",
    )
}
