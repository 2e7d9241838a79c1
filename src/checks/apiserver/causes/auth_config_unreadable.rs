//! The authentication file does not decode.

use super::*;

const PAGE: Page = Page {
    code: "auth-config-unreadable",
    topic: Topic::Apiserver,
    title: "The authentication configuration does not decode",
    meaning: "The file is empty, is not JSON or YAML, has a kind or version that the release does not serve, or has \
              an unknown, repeated or mistyped field. Decoding is strict: case matters, and a bare yes or 123 is not \
              a string.",
    detection: "The replay of that release's decoding, or the server's message.",
    confirm: &[
        "oc -n NAMESPACE get configmap auth-config -o yaml",
        "mgwhy apiserver --auth-config FILE",
    ],
    fix: "Correct the file. An operator does not write such a file, so look for an edit by hand, a paused \
          reconciliation or an override.",
};

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Crash(Fault::ConfigUnreadable, recognises, explain),
};

/// Before 1.34 the message does not say which file it is about, so only wordings that point at this one count.
fn recognises(message: &str) -> bool {
    let signs = [
        "failed to load authentication configuration",
        "empty config data",
        "empty config file",
        "\"jwt",
        ".jwt",
        "\"anonymous",
        "AuthenticationConfig",
    ];
    let bare = [
        "strict decoding error",
        "couldn't get version/kind",
        "yaml: ",
        "Object 'Kind' is missing",
        "Object 'apiVersion' is missing",
        "no kind ",
    ];
    has_any(message, &signs) || bare.iter().any(|start| message.starts_with(start))
}

fn explain(incident: &Incident) -> Explanation {
    let (plane, instance) = (incident.plane, incident.instance);
    let errors = incident
        .replayed
        .or(incident.failure())
        .map_or(&[][..], |failure| &failure.errors);
    let fields: Vec<&str> = errors
        .iter()
        .filter_map(|error| error.field.as_deref())
        .collect();
    let summary = match &fields[..] {
        [] => "its authentication configuration does not decode.".into(),
        fields => format!(
            "its authentication configuration does not decode, because of {}.",
            words::list(fields)
        ),
    };
    let fix = match instance.given {
        Some(Given::OnTrial(_)) => at_the_source(incident, "Correct what the message names"),
        _ => {
            let (object, for_oc) = plane.editable();
            let fix = format!(
                "An operator does not write such a file, so it was edited by hand, or for another release. Undo that, \
                 check that reconciliation is not paused or overridden, and keep the setting in {object}."
            );
            Fix::new(
                fix,
                [
                    format!(
                        "oc {} get configmap/auth-config -o yaml --show-managed-fields",
                        plane.in_namespace()
                    ),
                    format!("oc get {for_oc} -o yaml"),
                ],
            )
        }
    };
    let place = incident
        .replayed
        .and_then(|_| instance.cite_config(fields.first().unwrap_or(&""), "does not decode"));
    let is_strictness = incident
        .replayed
        .is_some_and(|failure| failure.message.contains("strict decoding error"));
    Explanation::new(summary, fix).citing(place).trying(
        is_strictness.then_some(Edit::DropUnknownFields),
        "unknown and repeated fields are dropped",
    )
}
