//! The authentication settings decode, and fail validation.

use super::*;
use crate::report::FieldError;

const PAGE: Page = Page {
    code: "auth-config-invalid",
    topic: Topic::Apiserver,
    title: "The authentication configuration fails validation",
    meaning: "The server checks every field before it starts: an https issuer without query that is not the \
              service-account issuer, an audience, a prefix with each claim, no repeated rule, CEL that compiles. The \
              --oidc-* flags are checked as if they were jwt[0].",
    detection: "The replay of that release's validation, or the server's message. Whether an unusual CEL expression \
                type-checks is left unknown.",
    confirm: &[
        "oc -n NAMESPACE get configmap auth-config -o yaml",
        "mgwhy apiserver --auth-config FILE",
    ],
    fix: "Correct the named fields in the HostedCluster or the Authentication object. Operators overwrite the \
          generated file.",
};

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Crash(Fault::ConfigInvalid, recognises, explain),
};

fn recognises(message: &str) -> bool {
    let signs = [
        "jwt[",
        "jwt: ",
        "invalid authentication configuration",
        "issuer.url: ",
        "oidc: ",
        "oidc-issuer-url",
        "--oidc-",
        "anonymous: ",
        "anonymous.conditions",
        "StructuredAuthenticationConfiguration",
    ];
    has_any(message, &signs)
}

/// The remedy where only one is possible.
fn remedy(error: &FieldError) -> Option<Edit> {
    let field = error.field.clone()?;
    let is = |text| error.message.contains(text);
    Some(match () {
        () if is("Duplicate value") && field.ends_with(']') => Edit::RemoveField(field),
        () if is("Duplicate value") && !field.contains(".issuer.") => {
            Edit::RemoveField(field.rsplit_once('.')?.0.into())
        }
        () if is("prefix is required") => Edit::SetField(field, String::new()),
        () if is("must be MatchAny") || is("must be empty or MatchAny") => {
            Edit::SetField(field, "MatchAny".into())
        }
        () if is("can't be set when")
            || is("may not be specified when")
            || (field == "anonymous" && is("Forbidden")) =>
        {
            Edit::RemoveField(field)
        }
        () => return None,
    })
}

fn explain(incident: &Incident) -> Explanation {
    let errors = incident
        .replayed
        .or(incident.failure())
        .map_or(&[][..], |failure| &failure.errors);
    let mut fields: Vec<&str> = errors
        .iter()
        .filter_map(|error| error.field.as_deref())
        .collect();
    fields.dedup();
    let (summary, change) = match &fields[..] {
        [] => (
            "its OIDC settings are refused.".into(),
            "Correct what the message names".into(),
        ),
        fields => (
            format!(
                "its authentication configuration is refused at {}.",
                words::list(fields)
            ),
            format!("Correct what becomes {}", words::list(fields)),
        ),
    };
    let instance = incident.instance;
    let places = fields
        .iter()
        .filter(|_| incident.replayed.is_some())
        .take(4)
        .filter_map(|field| instance.cite_config(field, "refused"));
    let flag = instance
        .launch
        .flags
        .oidc_names()
        .next()
        .and_then(|flag| instance.cite_flag(flag, "the OIDC flags"));
    // Later items go first, so that the indexes of earlier ones still hold.
    let edits: Vec<Edit> = errors
        .iter()
        .rev()
        .filter(|_| incident.replayed.is_some())
        .filter_map(remedy)
        .collect();
    let has_duplicate = errors
        .iter()
        .any(|error| error.message.contains("Duplicate value"));
    let assumption = if has_duplicate {
        "the repeated entry is dropped"
    } else {
        "each field that has one obvious remedy gets it"
    };
    Explanation::new(summary, at_the_source(incident, &change))
        .citing(places)
        .citing(flag)
        .trying(edits, assumption)
}
