//! An authentication configuration that comes from elsewhere than a pod's volumes.

use super::oidc_flags::PastedFlags;
use crate::cluster::{Origin, documents};
use crate::logs::server::{Failure, Fault, FieldError, Problem};
use crate::replay::operators::{Review, Undecided};
use crate::replay::startup::{
    CONFIG_FLAG, Key, Lacking, STRUCTURED_GATE, ServerSpec, Startup, Stop, Unknown, ca,
};

/// Where a configuration that stands alone is taken to be mounted.
const USUAL_PATH: &str = "/etc/kubernetes/auth/auth.json";

const TYPE_META: &str =
    "apiVersion: apiserver.config.k8s.io/v1alpha1\nkind: AuthenticationConfiguration\n";

/// Where such a configuration is.
pub enum ConfigSource<'a> {
    /// `--auth-config`.
    Flag(&'a Origin),
    /// A ticket, where it may be abridged.
    Pasted(&'a Origin),
    PastedFlags(PastedFlags<'a>),
    /// ConfigMap `auth-config`, for a pod whose spec is not in the input.
    Generated(Key<'a>),
    /// What the operator would write for the Authentication or HostedCluster.
    Object(Box<OfObject>),
}

/// What an operator makes of an object.
pub struct OfObject {
    pub review: Review,
    pub text: String,
    /// Empty for the default one.
    pub service_account_issuer: String,
    /// Someone left lines of the object out.
    pub is_abridged: bool,
}

impl OfObject {
    fn start(&self, spec: &mut ServerSpec) -> Startup {
        let review = &self.review;
        if !self.service_account_issuer.is_empty() {
            spec.flags
                .push("service-account-issuer", &self.service_account_issuer);
        }
        if review.providers.is_empty() {
            spec.flags.remove(CONFIG_FLAG);
        } else {
            mount_config(spec, self.text.clone());
        }
        let mut startup = spec.start();
        let errors = review.refusals.iter().map(|refusal| FieldError {
            field: refusal.field.clone(),
            problem: Problem::Other,
            message: format!("{} {}", refusal.field, refusal.why),
        });
        let errors: Vec<FieldError> = errors.collect();
        let undecided = |Undecided { field, gate }: &Undecided| Unknown::GateUndecided {
            field: field.clone(),
            gate: gate.name(),
            lacking: match &review.operator.release {
                None => Lacking::Release,
                Some(_) if review.operator.is_hosted => Lacking::HostedFeatureSet,
                Some(_) => Lacking::FeatureSet,
            },
        };
        let unreplayed = review.unreplayed.first().cloned().map(Unknown::NotReplayed);
        if let Some(first) = errors.first() {
            startup.outcome = Err(Stop::Refused(Failure::invalid(
                first.message.clone(),
                errors,
            )));
        } else if self.is_abridged && startup.failure().is_none_or(misses_a_field) {
            startup.outcome = Err(Stop::Unknown(Unknown::AbridgedObject));
        } else if startup.failure().is_none()
            && let Some(why) = unreplayed.or(review.undecided.last().map(undecided))
        {
            startup.outcome = Err(Stop::Unknown(why));
        }
        startup
    }
}

fn misses_a_field(failure: &Failure) -> bool {
    let mut errors = failure.errors.iter();
    errors.any(|error| matches!(error.problem, Problem::Required | Problem::MissingPrefix))
}

impl<'a> ConfigSource<'a> {
    pub fn pasted(origin: &'a Origin) -> Self {
        PastedFlags::of(origin).map_or(ConfigSource::Pasted(origin), ConfigSource::PastedFlags)
    }

    /// Gives the configuration to the server, and starts that. `logged` is its own failure.
    pub fn start(&self, spec: &mut ServerSpec, logged: Option<&Failure>) -> Startup {
        let text = match self {
            ConfigSource::Object(object) => return object.start(spec),
            ConfigSource::PastedFlags(flags) => return flags.start(spec),
            ConfigSource::Flag(config) => config.text.to_string(),
            ConfigSource::Generated(key) => key.text().unwrap_or_default().into(),
            ConfigSource::Pasted(config) => completed(&config.text),
        };
        mount_config(spec, text);
        let mut startup = spec.start();
        self.allow_for_abridgement(&mut startup, logged);
        startup
    }

    /// Without the pod's flags and files, a configuration proves only what it shows to be wrong,
    /// and never that the server starts. `logged` is the server's own failure, which confirms
    /// an error that may be an abridgement.
    fn allow_for_abridgement(&self, startup: &mut Startup, logged: Option<&Failure>) {
        let is_whole = match self {
            ConfigSource::Flag(_) | ConfigSource::Object(_) | ConfigSource::PastedFlags(_) => {
                return;
            }
            ConfigSource::Generated(_) => true,
            ConfigSource::Pasted(config) => {
                (config.text.trim_start().starts_with('{') || has_its_head(&config.text))
                    && !config.text.contains("...")
                    && !config.text.contains('…')
            }
        };
        let is_certain = |error: &FieldError| {
            let is_logged = logged
                .is_some_and(|logged| logged.errors.iter().any(|own| own.field == error.field));
            match ca_value(startup, error) {
                Some(value) if ca::is_path(value) => true,
                Some(value) if is_elided(value) => false,
                _ => is_whole || is_logged,
            }
        };
        let certain = startup.failure().and_then(|failure| {
            if failure.errors.is_empty() {
                return is_whole.then(|| failure.clone());
            }
            let errors: Vec<FieldError> = failure
                .errors
                .iter()
                .filter(|error| is_certain(error))
                .cloned()
                .collect();
            let message = errors
                .iter()
                .map(|error| error.message.as_str())
                .collect::<Vec<_>>()
                .join(", ");
            match failure.fault {
                _ if errors.is_empty() => None,
                Fault::ConfigUnreadable { .. } => Some(Failure {
                    fault: failure.fault.clone(),
                    message,
                    errors,
                }),
                _ => Some(Failure::invalid(message, errors)),
            }
        });
        startup.outcome =
            Err(certain.map_or(Stop::Unknown(Unknown::OnlyConfigCollected), Stop::Refused));
    }
}

/// Makes the server read this text as its authentication configuration.
fn mount_config(spec: &mut ServerSpec, text: String) {
    let path = spec
        .flags
        .path(CONFIG_FLAG)
        .unwrap_or(USUAL_PATH)
        .to_owned();
    spec.flags.push(CONFIG_FLAG, &path);
    if spec.flags.gate(STRUCTURED_GATE).is_none() {
        spec.flags
            .push("feature-gates", &format!("{STRUCTURED_GATE}=true"));
    }
    spec.files.overlay.insert(path, text);
}

/// YAML that starts as a file does, and has nothing in the place of a value.
fn has_its_head(text: &str) -> bool {
    let is_elided = ["REDACTED", "redacted", "xxx", ": <", "- <", "{{", "${"]
        .iter()
        .any(|sign| text.contains(sign));
    text.contains("apiVersion")
        && text.contains("AuthenticationConfiguration")
        && text.contains("claimMappings")
        && !is_elided
}

/// People paste only the part that they think matters.
fn completed(text: &str) -> String {
    if text.contains("apiVersion") || text.trim_start().starts_with('{') {
        return text.into();
    }
    if !text.contains("jwt") {
        let field = text.trim().trim_end_matches(',');
        return format!("{TYPE_META}jwt: [{{issuer: {{{field}}}}}]\n");
    }
    let margin = " ".repeat(documents::indent(text));
    let type_meta: String = TYPE_META
        .lines()
        .map(|line| format!("\n{margin}{line}"))
        .collect();
    format!("{text}{type_meta}")
}

/// The value that an error about a CA refuses.
fn ca_value<'s>(startup: &'s Startup, error: &FieldError) -> Option<&'s str> {
    if error.problem != Problem::BadCa {
        return None;
    }
    Some(
        &startup
            .config
            .as_ref()?
            .jwt
            .get(error.field.first_index()?)?
            .issuer
            .certificate_authority,
    )
}

/// The start of base64 of PEM is wrong however it goes on.
fn is_elided(ca: &str) -> bool {
    !ca.starts_with(ca::BASE64_OF_BEGIN) && super::oidc_flags::is_elided(ca)
}
