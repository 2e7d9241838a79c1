//! kube-apiserver's start-up as a pure function of its flags, its files and its release.

pub mod ca;
mod cel;
mod config;
mod decode;
mod legacy;
mod rules;
mod syntax;
mod url;
mod validate;

pub use config::Config;
pub use rules::{Feature, Rules};
pub use validate::BAD_CA;

use super::files::{Content, Files};
use super::flags::Flags;
use crate::report::FieldError;
use serde::Deserialize;
use serde_json::Value;

pub const CONFIG_FLAG: &str = "authentication-config";
pub const STRUCTURED_GATE: &str = "StructuredAuthenticationConfiguration";
/// Files that are opened before the authentication configuration, and after it.
const EARLY_FILES: &[&str] = &[
    "service-account-signing-key-file",
    "tls-cert-file",
    "tls-private-key-file",
    "encryption-provider-config",
    "client-ca-file",
];
const LATE_FILES: &[&str] = &["audit-policy-file"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    CaIsPath,
    CaNotPem,
    ConfigInvalid,
    ConfigUnreadable,
    FileNotMounted,
    FlagsConflict,
    VolumeSourceMissing,
    KeyMismatch,
    EtcdUnreachable,
    EncryptionConfigInvalid,
    AuditPolicyInvalid,
    UnknownFlag,
    OomKilled,
    Unrecognised,
    Unexplained,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub fault: Fault,
    /// As the server, or the kubelet, words it.
    pub message: String,
    pub errors: Vec<FieldError>,
    /// For a missing file, the flag that names it; for a missing object, the volume.
    pub culprit: String,
}

impl Failure {
    pub fn new(fault: Fault, message: String) -> Self {
        Failure {
            fault,
            errors: vec![FieldError {
                field: None,
                message: message.clone(),
            }],
            message,
            culprit: String::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Stop {
    Refused(Failure),
    Unknown(String),
}

/// Everything that a start depends on.
#[derive(Clone)]
pub struct Launch<'a> {
    pub flags: Flags,
    pub files: Files<'a>,
    pub rules: Rules,
}

#[derive(Clone, Debug)]
pub struct Startup {
    pub outcome: Result<(), Stop>,
    /// The authentication settings in force, from the file or the flags, as far as they decode.
    pub config: Option<Config>,
    /// The file's known fields, for a fix to edit.
    pub document: Option<Value>,
}

impl Startup {
    pub fn failure(&self) -> Option<&Failure> {
        if let Err(Stop::Refused(failure)) = &self.outcome {
            Some(failure)
        } else {
            None
        }
    }
}

fn refuse<T>(fault: Fault, message: impl Into<String>) -> Result<T, Stop> {
    Err(Stop::Refused(Failure::new(fault, message.into())))
}

impl Launch<'_> {
    pub fn start(&self) -> Startup {
        let startup = self.start_under(self.rules);
        let later = self
            .rules
            .perhaps_back_ported()
            .filter(|_| startup.failure().is_some())
            .map(|rules| self.start_under(rules));
        match (startup.failure(), later) {
            (Some(failure), Some(later)) if later.failure().is_none() => {
                let doubt = format!(
                    "Kubernetes 1.29 refuses it ({}) and 1.30 does not, and OpenShift's 1.29 has part of 1.30",
                    failure.message
                );
                Startup {
                    outcome: Err(Stop::Unknown(doubt)),
                    ..later
                }
            }
            (_, later) => later.unwrap_or(startup),
        }
    }

    fn start_under(&self, rules: Rules) -> Startup {
        let mut startup = Startup {
            outcome: Ok(()),
            config: None,
            document: None,
        };
        // The settings are read even when an earlier stage fails, since findings show them.
        let authentication = self.authentication(rules, &mut startup);
        let doubtful = |outcome: &Result<(), Stop>| matches!(outcome, Err(Stop::Unknown(_)));
        let stages = [
            self.files.check_volumes(),
            self.flags.readability(),
            self.flag_combinations(rules),
            self.open(EARLY_FILES),
            authentication,
            self.open(LATE_FILES),
        ];
        startup.outcome = stages
            .into_iter()
            .filter(Result::is_err)
            .min_by_key(doubtful)
            .unwrap_or(Ok(()));
        startup
    }

    fn flag_combinations(&self, rules: Rules) -> Result<(), Stop> {
        let has_file = self
            .flags
            .last(CONFIG_FLAG)
            .is_some_and(|path| !path.is_empty());
        let has_legacy_flags = self.flags.oidc_names().next().is_some();
        match self.flags.gate(STRUCTURED_GATE) {
            Some(false) if rules.have(Feature::Stable) => refuse(
                Fault::ConfigInvalid,
                format!(
                    "cannot set feature gate {STRUCTURED_GATE} to false, feature is locked to true"
                ),
            ),
            gate if has_file && !gate.unwrap_or(rules.have(Feature::Beta)) => refuse(
                Fault::ConfigInvalid,
                format!(
                    "set --feature-gates={STRUCTURED_GATE}=true to use authentication-config file"
                ),
            ),
            _ if has_file && has_legacy_flags => refuse(
                Fault::FlagsConflict,
                "authentication-config file and oidc-* flags are mutually exclusive",
            ),
            _ if has_legacy_flags => legacy::check_flags(&self.flags),
            _ => Ok(()),
        }
    }

    /// A file that the dump cannot show, such as a Secret's, is taken to be there.
    fn open(&self, flags: &[&str]) -> Result<(), Stop> {
        flags.iter().try_for_each(|flag| match self.read(flag) {
            Err(Stop::Refused(failure)) => Err(Stop::Refused(failure)),
            _ => Ok(()),
        })
    }

    /// The text of the file that a flag names; `None` if the flag is not set.
    fn read(&self, flag: &str) -> Result<Option<String>, Stop> {
        let Some(path) = self.flags.last(flag).filter(|path| !path.is_empty()) else {
            return Ok(None);
        };
        let failure = |message| {
            Stop::Refused(Failure {
                culprit: flag.into(),
                ..Failure::new(Fault::FileNotMounted, message)
            })
        };
        match self.files.resolve(path).content {
            Content::Text(text) => Ok(Some(text)),
            Content::Missing => Err(failure(format!("open {path}: no such file or directory"))),
            Content::Folder => Err(failure(format!("read {path}: is a directory"))),
            Content::Unknown => Err(Stop::Unknown(format!(
                "the input does not show the file {path} that --{flag} names"
            ))),
        }
    }

    fn authentication(&self, rules: Rules, startup: &mut Startup) -> Result<(), Stop> {
        let config = match self.read(CONFIG_FLAG)? {
            Some(text) => {
                let decoded = decode::decode(
                    &text,
                    self.flags.last(CONFIG_FLAG).unwrap_or_default(),
                    rules,
                )?;
                let config = startup
                    .config
                    .insert(Config::deserialize(&decoded.value).unwrap_or_default());
                startup.document = Some(decoded.value);
                decoded
                    .complaint
                    .map_or(Ok(config), |complaint| Err(Stop::Refused(complaint)))?
            }
            None if self.flags.oidc_names().next().is_none() => {
                startup.config = self.flags.readability().ok().map(|()| Config::default());
                return Ok(());
            }
            None => {
                let config = startup.config.insert(legacy::config(&self.flags));
                let ca = self.read("oidc-ca-file")?.unwrap_or_default();
                config
                    .jwt
                    .iter_mut()
                    .for_each(|jwt| jwt.issuer.certificate_authority.clone_from(&ca));
                config
            }
        };

        let allows_anonymous = self
            .flags
            .gate("AnonymousAuthConfigurableEndpoints")
            .unwrap_or(rules.have(Feature::AnonymousByDefault));
        let validation = validate::validate(config, rules, allows_anonymous);
        if !validation.errors.is_empty() {
            return Err(Stop::Refused(invalid(
                validation.errors,
                config,
                startup.document.is_some(),
                rules,
            )));
        }
        self.build_authenticators(config, rules)?;
        match &validation.doubts[..] {
            [] => Ok(()),
            fields => Err(Stop::Unknown(format!(
                "only a CEL type checker can tell whether {} compiles",
                crate::report::words::list(fields)
            ))),
        }
    }

    fn build_authenticators(&self, config: &Config, rules: Rules) -> Result<(), Stop> {
        let refuse_field = |field: String, message: String| {
            let errors = vec![FieldError {
                field: Some(field),
                message: message.clone(),
            }];
            Err(Stop::Refused(Failure {
                errors,
                ..Failure::new(Fault::ConfigInvalid, message)
            }))
        };
        if config.anonymous.is_some() && self.flags.last("anonymous-auth").is_some() {
            return refuse_field(
                "anonymous".into(),
                "anonymous: Forbidden: --anonymous-auth flag cannot be set when anonymous field is configured in \
                 authentication configuration file"
                    .into(),
            );
        }
        let own_issuers = self.flags.all("service-account-issuer");
        for (index, issuer) in config.jwt.iter().map(|jwt| &jwt.issuer).enumerate() {
            if rules.have(Feature::Beta) && own_issuers.contains(&issuer.url) {
                let message = format!(
                    "issuer.url: Invalid value: {:?}: URL must not overlap with disallowed issuers: [{}]",
                    issuer.url,
                    own_issuers.join(" ")
                );
                return refuse_field(format!("jwt[{index}].issuer.url"), message);
            }
            let selector = &issuer.egress_selector_type;
            let complaint = match (
                selector.is_empty(),
                self.read("egress-selector-config-file"),
            ) {
                (true, _) => continue,
                (false, Ok(None)) => {
                    format!("oidc: egress lookup required with egress selector type {selector:?}")
                }
                (false, file)
                    if !has_egress_selection(&file.clone()?.unwrap_or_default(), selector) =>
                {
                    format!("oidc: egress lookup for {selector:?} is not configured")
                }
                _ => continue,
            };
            return refuse_field(format!("jwt[{index}].issuer.egressSelectorType"), complaint);
        }
        legacy::check_algorithms(&self.flags)
    }
}

fn has_egress_selection(file: &str, selector: &str) -> bool {
    let file: Value = crate::cluster::yaml::parse(file).unwrap_or_default();
    let mut names = file["egressSelections"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|selection| selection["name"].as_str());
    names.any(|name| {
        name.eq_ignore_ascii_case(selector) || (name == "master" && selector == "controlplane")
    })
}

/// The `jwt` entry whose CA the errors refuse.
pub fn refused_ca(errors: &[FieldError]) -> Option<usize> {
    errors.iter().find_map(|error| {
        error
            .field
            .as_ref()?
            .strip_prefix("jwt[")?
            .strip_suffix("].issuer.certificateAuthority")?
            .parse()
            .ok()
    })
}

fn invalid(errors: Vec<FieldError>, config: &Config, is_from_file: bool, rules: Rules) -> Failure {
    let fault = match refused_ca(&errors).and_then(|index| config.jwt.get(index)) {
        Some(jwt) if is_from_file && ca::is_path(&jwt.issuer.certificate_authority) => {
            Fault::CaIsPath
        }
        Some(_) => Fault::CaNotPem,
        None => Fault::ConfigInvalid,
    };
    let all = errors
        .iter()
        .map(|error| &*error.message)
        .collect::<Vec<_>>()
        .join(", ");
    let all = if errors.len() > 1 {
        format!("[{all}]")
    } else {
        all
    };
    Failure {
        fault,
        message: format!(
            "{}{all}",
            rules.wording("", "invalid authentication configuration: ")
        ),
        errors,
        culprit: String::new(),
    }
}
