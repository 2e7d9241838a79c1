//! One kube-apiserver, actual or would-be: how it is doing, and how the replay says it should.

use std::convert::Infallible;

use jiff::Timestamp;

use super::config_source::ConfigSource;
use super::control_plane::ControlPlane;
use super::crash::Crash;
use crate::cluster::{File, Meta, Origin, Pod, PodState};
use crate::finding::{FieldPath, Place, Symptom, Text, text};
use crate::logs::ServerLog;
use crate::replay::operators;
use crate::replay::startup::{CONFIG_FLAG, Issuer, Key, OPENSHIFT_CONFIG, ServerSpec, Startup, ca};

/// What the input shows of a server, before any replay.
pub struct Observation<'a> {
    /// `None` if it is no particular pod.
    pub name: Option<&'a str>,
    /// The pod, or the Deployment that would make one.
    pub object: Option<&'a Meta>,
    pub pod: Option<&'a Pod>,
    /// `None` for one that does not run: a template, or a configuration on trial.
    pub state: Option<PodState>,
    pub logs: Vec<&'a ServerLog>,
    /// What its log, its status or an event says keeps it from running.
    pub crash: Option<Crash>,
    /// Where the input shows it.
    pub place: Place,
    /// Set if it no longer runs, because its node has gone back to an older revision.
    pub failed_revision: Option<u32>,
}

/// A server with its replay.
pub struct Server<'a> {
    pub plane: &'a ControlPlane<'a>,
    pub seen: Observation<'a>,
    pub spec: ServerSpec<'a>,
    pub startup: Startup,
    /// With a proposal, the replay without it.
    pub before: Option<Startup>,
    /// Set if the authentication configuration comes from elsewhere than the pod's volumes.
    pub config_source: Option<ConfigSource<'a>>,
}

/// All servers of a control plane. The causes that crash nothing look at this.
pub struct Servers<'a> {
    pub plane: &'a ControlPlane<'a>,
    pub all: &'a [&'a Server<'a>],
}

impl Symptom for Servers<'_> {
    type Change = Infallible;
}

impl<'a> Servers<'a> {
    /// The server that wrote a log.
    pub fn author_of(&self, log: &ServerLog) -> Option<&'a Server<'a>> {
        self.all
            .iter()
            .copied()
            .find(|server| server.seen.name == log.pod.as_deref())
    }
}

impl<'a> Server<'a> {
    pub fn is_ready(&self) -> bool {
        self.seen.state == Some(PodState::Ready)
    }

    /// `None` unless it has the flags in the place of a file.
    pub fn flag_behind(&self, field: &FieldPath) -> Option<&'static str> {
        self.spec.flags.oidc_names().next()?;
        Some(super::oidc_flags::flag_behind(field))
    }

    pub fn has_pasted_flags(&self) -> bool {
        matches!(self.config_source, Some(ConfigSource::PastedFlags(_)))
    }

    pub fn is_crashing(&self) -> bool {
        self.seen.state == Some(PodState::Crashing)
    }

    pub fn is_on_trial(&self) -> bool {
        matches!(
            self.config_source,
            Some(ConfigSource::Flag(_) | ConfigSource::Object(_))
        )
    }

    pub fn failing_since(&self) -> Option<Timestamp> {
        let crashed = self.seen.crash.as_ref().and_then(|crash| crash.at);
        let unready = self.seen.pod.and_then(Pod::unready_since);
        unready.into_iter().chain(crashed).min()
    }

    /// The replay that its log and its status describe.
    pub fn observed_startup(&self) -> &Startup {
        self.before.as_ref().unwrap_or(&self.startup)
    }

    /// The user has changed how it starts, so its status says nothing about the replay.
    pub fn is_hypothetical(&self) -> bool {
        self.is_on_trial() || self.observed_startup().outcome != self.startup.outcome
    }

    pub fn issuers(&self) -> impl Iterator<Item = &Issuer> {
        self.startup
            .config
            .iter()
            .flat_map(|config| &config.jwt)
            .map(|jwt| &jwt.issuer)
    }

    /// The ConfigMap key behind the file that a flag names.
    pub fn key_behind(&self, flag: &str) -> Option<Key<'a>> {
        self.spec.files.resolve(self.spec.flags.path(flag)?).source
    }

    /// A field of the configuration as the administrator wrote it.
    pub fn field_as_written(&self, field: &FieldPath) -> FieldPath {
        match (&self.config_source, self.plane.setting()) {
            (Some(ConfigSource::Object(_)), Some(setting)) => {
                operators::field_in_object(&setting.field, field)
            }
            _ => field.clone(),
        }
    }

    /// Cites a field of the authentication configuration, wherever that lies.
    pub fn cite_config(&self, field: &FieldPath, note: impl Into<Text>) -> Option<Place> {
        let key = match &self.config_source {
            Some(ConfigSource::Flag(config) | ConfigSource::Pasted(config)) => {
                return Some(config.cite_within(field, &[quotable(config, field)], note));
            }
            Some(ConfigSource::PastedFlags(flags)) => return Some(flags.cite(field, note)),
            Some(ConfigSource::Object(_)) => {
                return Some(
                    self.plane
                        .setting()?
                        .object
                        .cite(self.field_as_written(field), note),
                );
            }
            Some(ConfigSource::Generated(key)) => key.clone(),
            None => self.key_behind(CONFIG_FLAG)?,
        };
        let inner = Origin::new(&File::default(), 1, &key.text()?);
        Some(key.cite(&[quotable(&inner, field), inner.locate(field).key], note))
    }

    /// Cites where a flag is set: OpenShift's file, or else the pod.
    pub fn cite_flag(&self, flag: &str) -> Option<Place> {
        let name = format!("\"{flag}\"");
        let with_value = format!("{name}:[\"{}\"]", self.spec.flags.last(flag)?);
        let note = text!("The flag --{}", flag);
        if let Some(key) = self.key_behind(OPENSHIFT_CONFIG)
            && key.text().is_some_and(|text| text.contains(flag))
        {
            return Some(key.cite(&[&with_value, &name, flag], note));
        }
        self.spec.files.workload?;
        Some(
            self.seen
                .object?
                .origin
                .cite_within(&"spec".into(), &[&format!("--{flag}")], note),
        )
    }
}

/// The fields whose values are no secret. A CA may be a private key, and an unknown field may be
/// anything.
const PUBLIC_FIELDS: &[&str] = &[
    "apiVersion",
    "kind",
    "url",
    "discoveryURL",
    "audiences",
    "audienceMatchPolicy",
    "egressSelectorType",
    "claim",
    "prefix",
    "requiredValue",
    "expression",
    "message",
    "key",
    "valueExpression",
];

/// The part of a field's line that may be shown.
pub fn quotable<'c>(config: &'c Origin, field: &FieldPath) -> &'c str {
    let line = config.locate(field);
    let (key, value) = line.with_value.split_once(':').unwrap_or((line.key, ""));
    let unquoted = |text: &'c str| text.trim().trim_matches(['"', '\'']);
    let is_public = match unquoted(key) {
        "certificateAuthority" => ca::is_path(unquoted(value)),
        key => PUBLIC_FIELDS.contains(&key),
    };
    if is_public {
        line.with_value
    } else if line.is_field {
        line.key
    } else {
        // The file is no configuration at all, and may be a token or a list of passwords.
        &line.key[..line.key.ceil_char_boundary(1)]
    }
}
