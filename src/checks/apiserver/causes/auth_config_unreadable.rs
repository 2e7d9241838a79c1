//! The authentication file does not decode.

use crate::checks::apiserver::config_edit::Edit;
use crate::checks::apiserver::oidc_intents;
use crate::checks::apiserver::start_failure::StartFailure;
use crate::finding::{Cause, Component, Draft, FieldPath, Intent, Page, text, words};
use crate::logs::server::{Failure, Fault};

/// A failed decoding.
pub struct AuthConfigUnreadable<'a> {
    start: &'a StartFailure<'a>,
    failure: &'a Failure,
    is_strict: bool,
}

impl<'a> Cause<'a> for AuthConfigUnreadable<'a> {
    type Input = StartFailure<'a>;

    const PAGE: &'static Page = &Page {
        code: "auth-config-unreadable",
        title: "The authentication configuration does not decode",
        meaning: "The file is empty, is not JSON or YAML, or has a kind or version that the \
                  release does not serve. Or it has an unknown, repeated or mistyped field. \
                  Decoding is strict: case matters, and a bare yes or 123 is not a string.",
        detection: "The replay of that release's decoding, or the server's fatal error.",
        confirm: &[
            "oc -n NAMESPACE get configmap auth-config -o yaml",
            "mgwhy apiserver --auth-config FILE",
        ],
        fix: "Correct the file. An operator does not write such a file, so look for a manual \
              edit, a paused reconciliation or an override.",
        messages: &[
            "failed to load authentication configuration",
            "strict decoding error: unknown field",
        ],
        ..Page::APISERVER
    };

    fn detect(start: &'a StartFailure<'a>) -> Option<Self> {
        let failure = start.failure()?;
        let Fault::ConfigUnreadable { is_strict } = failure.fault else {
            return None;
        };
        Some(Self {
            start,
            failure,
            is_strict,
        })
    }

    fn changes(&self) -> Vec<Edit> {
        if self.is_strict && self.start.replayed.is_some() {
            vec![Edit::DropUnknownFields]
        } else {
            Vec::new()
        }
    }

    fn explain(&self) -> Draft {
        let server = self.start.server;
        let plane = server.plane;
        let first = self.failure.errors.first();
        let field = first.map_or_else(FieldPath::default, |error| error.field.clone());
        let place = self
            .start
            .replayed
            .and_then(|_| server.cite_config(&field, "The authentication configuration"));
        let error = words::excerpt(first.map_or(&self.failure.message, |error| &error.message));
        let draft = self
            .start
            .draft("its authentication configuration does not decode", place)
            .why(text!("The error is: {}.", error))
            .assuming("unknown and repeated fields are removed");
        if server.is_on_trial()
            || oidc_intents::is_overridden(server)
            || !plane.target().is_openshift()
        {
            return draft.step(oidc_intents::at_the_source(server, "Correct this".into()));
        }

        let draft =
            draft.why("No operator writes such a file, so it was probably edited manually.");
        // A standalone operator undoes an edit of its copy at once.
        if !plane.is_hosted() {
            return draft.step(oidc_intents::ask_the_operator());
        }
        draft.step(Intent::run(
            text!(
                "Undo the edit. Make changes only in {}.",
                plane.setting_title()
            ),
            Component::Apiserver,
            "edit configmap/auth-config",
        ))
    }
}
