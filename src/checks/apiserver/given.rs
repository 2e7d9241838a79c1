//! An authentication configuration that comes from elsewhere than a pod's volumes.

use super::instance::Instance;
use super::replay::{Failure, Fault, Stop};
use crate::cluster::{Data, Origin, documents};

const TYPE_META: &str =
    "apiVersion: apiserver.config.k8s.io/v1alpha1\nkind: AuthenticationConfiguration\n";

#[derive(Clone, Copy)]
pub enum Given<'a> {
    /// With `--auth-config`.
    OnTrial(&'a Origin),
    /// In a ticket, where it may be abridged.
    Pasted(&'a Origin),
    /// ConfigMap `auth-config`, for a pod whose spec is not in the input.
    Presumed(&'a Data, &'a str),
}

impl Given<'_> {
    pub fn text(self) -> String {
        match self {
            Given::OnTrial(config) => config.text.to_string(),
            Given::Presumed(config, key) => config.text(key).unwrap_or_default().into(),
            Given::Pasted(config)
                if config.text.contains("apiVersion")
                    || config.text.trim_start().starts_with('{') =>
            {
                config.text.to_string()
            }
            // People paste only the part that they think matters.
            Given::Pasted(config) if !config.text.contains("jwt") => {
                let field = config.text.trim().trim_end_matches(',');
                format!("{TYPE_META}jwt: [{{issuer: {{{field}}}}}]\n")
            }
            Given::Pasted(config) => {
                let margin = " ".repeat(documents::indent(&config.text));
                TYPE_META
                    .lines()
                    .fold(config.text.to_string(), |text, line| {
                        format!("{text}\n{margin}{line}")
                    })
            }
        }
    }
}

impl Instance<'_> {
    pub fn is_on_trial(&self) -> bool {
        matches!(self.given, Some(Given::OnTrial(_)))
    }

    /// A pasted or presumed configuration proves only what it shows to be wrong, and never that the server starts.
    pub fn allow_for_abridgement(&mut self) {
        let text = match self.given {
            Some(Given::Pasted(config)) => &*config.text,
            Some(Given::Presumed(..)) => "",
            _ => return,
        };
        let is_whole = !text.contains("...")
            && !text.contains('…')
            && (text.is_empty() || text.trim_start().starts_with('{'));
        let is_confirmed = |field: &Option<String>| {
            self.crash.as_ref().is_some_and(|crash| {
                crash
                    .failure
                    .errors
                    .iter()
                    .any(|error| error.field.is_some() && error.field == *field)
            })
        };
        let ca = self
            .startup
            .failure()
            .and_then(|failure| super::replay::refused_ca(&failure.errors));
        let ca = ca.and_then(|index| {
            Some(
                &self
                    .startup
                    .config
                    .as_ref()?
                    .jwt
                    .get(index)?
                    .issuer
                    .certificate_authority,
            )
        });
        let is_ca_elided = ca
            .filter(|ca| !ca.starts_with(super::replay::ca::BASE64_OF_BEGIN))
            .is_some_and(|ca| {
                ["...", "…", "<", "REDACTED", "redacted", "xxx"]
                    .iter()
                    .any(|sign| ca.contains(sign))
            });
        let stands = |failure: &Failure| {
            let mut errors = failure.errors.clone();
            errors.retain(|error| match error.field.as_deref() {
                Some(field) if field.ends_with(".certificateAuthority") => {
                    failure.fault == Fault::CaIsPath
                        || (!is_ca_elided && (is_whole || is_confirmed(&error.field)))
                }
                _ => is_whole || is_confirmed(&error.field),
            });
            let message = errors
                .iter()
                .map(|error| &*error.message)
                .collect::<Vec<_>>()
                .join(", ");
            let fault = if super::replay::refused_ca(&errors).is_none()
                && failure.fault == Fault::CaNotPem
            {
                Fault::ConfigInvalid
            } else {
                failure.fault
            };
            (!errors.is_empty()).then(|| Failure {
                fault,
                errors,
                message,
                culprit: String::new(),
            })
        };
        let unknown = || {
            Stop::Unknown("the input has a configuration, but not the pod's flags and files".into())
        };
        self.startup.outcome = Err(self
            .startup
            .failure()
            .and_then(stands)
            .map_or_else(unknown, Stop::Refused));
    }
}
