//! The authentication settings decode, and fail validation.

use crate::checks::apiserver::config_edit::Edit;
use crate::checks::apiserver::oidc_intents;
use crate::checks::apiserver::start_failure::StartFailure;
use crate::finding::{Cause, Draft, FieldPath, Intent, Page, Segment, text, words};
use crate::logs::server::{Failure, Fault, FieldError, Problem};

const MOST_ERRORS_SHOWN: usize = 3;

/// A failed validation that is not about a CA.
pub struct AuthConfigInvalid<'a> {
    start: &'a StartFailure<'a>,
    failure: &'a Failure,
}

impl<'a> Cause<'a> for AuthConfigInvalid<'a> {
    type Input = StartFailure<'a>;

    const PAGE: &'static Page = &Page {
        code: "auth-config-invalid",
        title: "The authentication configuration fails validation",
        meaning: "The server checks every field before it starts. It requires an https issuer \
                  without a query that is not the service-account issuer, an audience, a prefix \
                  with each claim, no repeated rule, and CEL that compiles. The --oidc-* flags \
                  are checked as if they were jwt[0].",
        detection: "The replay of that release's validation, or the server's fatal error. Whether \
                    an unusual CEL expression compiles is unknown.",
        confirm: &[
            "oc -n NAMESPACE get configmap auth-config -o yaml",
            "mgwhy apiserver --auth-config FILE",
        ],
        fix: "Correct the named fields in the HostedCluster or the Authentication object. The \
              operators overwrite the generated file.",
        messages: &[
            "invalid authentication configuration",
            "jwt[0].issuer.url: Invalid value",
        ],
        ..Page::APISERVER
    };

    fn detect(start: &'a StartFailure<'a>) -> Option<Self> {
        let failure = start
            .failure()
            .filter(|failure| failure.fault == Fault::ConfigInvalid)?;
        Some(Self { start, failure })
    }

    /// Later items go first, so that the indexes of earlier ones still hold.
    fn changes(&self) -> Vec<Edit> {
        let errors = self
            .start
            .replayed
            .into_iter()
            .flat_map(|failure| &failure.errors);
        errors.rev().filter_map(remedy).collect()
    }

    fn explain(&self) -> Draft {
        let server = self.start.server;
        let errors = &self.failure.errors;
        let mut fields: Vec<&FieldPath> = errors.iter().map(|error| &error.field).collect();
        fields.dedup();
        let cited = if self.start.replayed.is_some() {
            &fields[..]
        } else {
            &[]
        };
        let mut places = cited.iter().take(MOST_ERRORS_SHOWN).filter_map(|field| {
            server.cite_config(field, text!("The field {}", server.field_as_written(field)))
        });
        let flag = server
            .spec
            .flags
            .oidc_names()
            .next()
            .and_then(|flag| server.cite_flag(flag));
        let mut draft = self
            .start
            .draft("its OIDC configuration is invalid", places.next())
            .also(places)
            .also(flag);
        if errors.is_empty() {
            return draft
                .why(text!("{}.", words::excerpt(&self.failure.message)))
                .step(oidc_intents::at_the_source(server, "Correct this".into()));
        }
        for error in errors.iter().take(MOST_ERRORS_SHOWN) {
            draft = draft.why(text!("{}.", words::excerpt(&error.message)));
            let written = server.field_as_written(&error.field);
            if written != error.field {
                draft = draft.why(text!("In the object, that is {}.", written));
            }
        }
        if errors.len() > MOST_ERRORS_SHOWN {
            draft = draft.why(text!("The refused fields are {}.", words::list(&fields)));
        }
        if self
            .failure
            .message
            .contains("-auth flag cannot be set when anonymous")
        {
            draft = draft.step(Intent::change_manually(
                "Set anonymous access once. Remove the field anonymous from the file, or the flag --anonymous-auth.",
            ));
            if errors.len() == 1 {
                return draft.assuming("the field is removed");
            }
        }
        let change = words::by_number(fields.len(), "Correct this field", "Correct these fields");
        let has_duplicate = errors
            .iter()
            .any(|error| error.problem == Problem::Duplicate);
        let assumption = if has_duplicate {
            "the repeated entry is removed"
        } else {
            "each field gets its one possible correction"
        };
        draft
            .step(oidc_intents::at_the_source(server, change.into()))
            .assuming(assumption)
    }
}

/// The correction, where only one is possible.
fn remedy(error: &FieldError) -> Option<Edit> {
    let field = error.field.clone();
    let is_list_item = matches!(field.segments().last(), Some(Segment::Index(_)));
    match error.problem {
        Problem::Duplicate if is_list_item => Some(Edit::RemoveField(field)),
        // Two providers with one issuer may differ in the rest, so neither can simply go.
        Problem::Duplicate if field.has_key("issuer") => None,
        Problem::Duplicate => field.parent().map(Edit::RemoveField),
        Problem::MissingPrefix => Some(Edit::SetField(field, String::new())),
        Problem::WrongAudiencePolicy => Some(Edit::SetField(field, "MatchAny".into())),
        Problem::NotAllowed => Some(Edit::RemoveField(field)),
        Problem::BadCa | Problem::Required | Problem::Undecodable | Problem::Other => None,
    }
}
