//! `--oidc-*` flags in pasted text, as the configuration of a server.

use crate::cluster::{Origin, WrittenFlag, oidc_flags};
use crate::finding::{FieldPath, Place, Text};
use crate::replay::startup::{CA_FILE_FLAG, ServerSpec, Startup, Stop, Unknown};

const ISSUER_FLAG: &str = "oidc-issuer-url";
const CLIENT_FLAG: &str = "oidc-client-id";
/// What people put in the place of a value, and what a template has there.
const ELISIONS: [&str; 9] = ["...", "…", "<", "redacted", "xxx", "***", "{{", "$", "%s"];

pub fn is_elided(value: &str) -> bool {
    let value = value.to_lowercase();
    ELISIONS.iter().any(|sign| value.contains(sign))
}

/// The flag behind each part of the configuration. The first that fits counts.
const FLAGS_BY_KEY: [(&str, &str); 5] = [
    ("audiences", CLIENT_FLAG),
    ("username", "oidc-username-claim"),
    ("groups", "oidc-groups-claim"),
    ("claimValidationRules", "oidc-required-claim"),
    ("certificateAuthority", CA_FILE_FLAG),
];

/// The flags, with the text that has them.
pub struct PastedFlags<'a> {
    pub origin: &'a Origin,
    flags: Vec<WrittenFlag<'a>>,
}

impl<'a> PastedFlags<'a> {
    /// `None` if the text is no set of flags.
    pub fn of(origin: &'a Origin) -> Option<Self> {
        let flags: Vec<WrittenFlag> = oidc_flags(&origin.text).collect();
        let is_flags = flags.first().is_some_and(|first| first.span.start == 0);
        is_flags.then_some(PastedFlags { origin, flags })
    }

    fn find(&self, name: &str) -> Option<&WrittenFlag<'a>> {
        self.flags.iter().find(|flag| flag.name == name)
    }

    /// Pasted flags prove only what they show to be wrong, and never that the server starts.
    pub fn start(&self, spec: &mut ServerSpec) -> Startup {
        let used = || self.flags.iter().filter(|flag| flag.name != CA_FILE_FLAG);
        let lacking = [ISSUER_FLAG, CLIENT_FLAG]
            .into_iter()
            .find(|name| self.find(name).is_none());
        if let Some(flag) = lacking.or(used()
            .find(|flag| is_elided(flag.value))
            .map(|flag| flag.name))
        {
            return Startup::unknown(Unknown::FlagNotShown(flag.into()));
        }
        for flag in used() {
            spec.flags.push(flag.name, flag.value);
        }
        let mut startup = spec.start();
        if startup.failure().is_none() {
            startup.outcome = Err(Stop::Unknown(Unknown::OnlyConfigCollected));
        }
        startup
    }

    /// Cites the flag behind a field, or else the issuer's.
    pub fn cite(&self, field: &FieldPath, note: impl Into<Text>) -> Place {
        let flag = self.find(flag_behind(field)).or(self.find(ISSUER_FLAG));
        let written = flag.map_or("", |flag| &self.origin.text[flag.span.clone()]);
        let first_line = written.lines().next().unwrap_or_default();
        self.origin
            .cite_within(&FieldPath::default(), &[first_line], note)
    }
}

/// The flag from which the server makes a field of its configuration.
pub fn flag_behind(field: &FieldPath) -> &'static str {
    let row = FLAGS_BY_KEY.iter().find(|(key, _)| field.has_key(key));
    row.map_or(ISSUER_FLAG, |(_, flag)| flag)
}
