//! The issuer's CA is not PEM that Go accepts.

use crate::checks::apiserver::config_edit::Edit;
use crate::checks::apiserver::control_plane::CaConfigMap;
use crate::checks::apiserver::oidc_intents;
use crate::checks::apiserver::start_failure::StartFailure;
use crate::cluster::Certificate;
use crate::cluster::names::CA_BUNDLE_KEY;
use crate::finding::{Cause, Draft, Intent, Need, Page, text};
use crate::logs::server::Fault;
use crate::replay::startup::ca::{self, BadCa};
use crate::replay::startup::{CA_FILE_FLAG, CONFIG_FLAG, ca_field};

/// A refused CA that is no path, or whose value is not known.
pub struct CaNotPem<'a> {
    start: &'a StartFailure<'a>,
    provider: usize,
    /// `None` where only the log shows the fault.
    value: Option<&'a str>,
    /// The path of `--oidc-ca-file`, if the CA comes from there.
    legacy_file: Option<&'a str>,
    source: Option<CaConfigMap<'a>>,
    /// The PEM in that ConfigMap, if it is valid.
    valid_source: Option<String>,
}

impl<'a> Cause<'a> for CaNotPem<'a> {
    type Input = StartFailure<'a>;

    const PAGE: &'static Page = &Page {
        code: "ca-not-pem",
        title: "The issuer's CA is not valid PEM",
        meaning: "The CA is base64 of PEM, has escaped or lost line breaks, is a key, or is \
                  truncated. Despite the server's message, the key type does not matter. One \
                  certificate that does not parse makes the whole bundle invalid.",
        detection: "The replay refuses jwt[N].issuer.certificateAuthority, or the file that \
                    --oidc-ca-file names, and says what the value is. With only a log, the cause \
                    may also be ca-is-path.",
        confirm: &["oc -n NAMESPACE get configmap CA_CONFIGMAP -o \
                    jsonpath='{.data.ca-bundle\\.crt}' | openssl x509 -noout -subject"],
        fix: "Put the plain PEM certificates under ca-bundle.crt in the CA ConfigMap.",
        messages: &[
            "jwt[0].issuer.certificateAuthority: Invalid value: \"<omitted>\": data does not \
             contain any valid RSA or ECDSA certificates",
        ],
        ..Page::APISERVER
    };

    fn detect(start: &'a StartFailure<'a>) -> Option<Self> {
        let Fault::BadCa { provider } = *start.fault()? else {
            return None;
        };
        let server = start.server;
        let flags = &server.spec.flags;
        let issuer = start.replayed.and(server.issuers().nth(provider));
        let source = if server.is_on_trial() {
            None
        } else {
            server.plane.ca_config_map(provider)
        };
        let bundle = source.and_then(|source| source.object.found()?.text(CA_BUNDLE_KEY));
        Some(Self {
            start,
            provider,
            value: issuer.map(|issuer| issuer.certificate_authority.as_str()),
            legacy_file: if flags.path(CONFIG_FLAG).is_some() {
                None
            } else {
                flags.path(CA_FILE_FLAG)
            },
            source,
            valid_source: bundle
                .filter(|pem| Certificate::bundle(pem).is_ok())
                .map(String::from),
        })
    }

    fn changes(&self) -> Vec<Edit> {
        let Some(text) = self
            .value
            .and_then(|value| self.valid_source.clone().or_else(|| ca::repair(value)))
        else {
            return Vec::new();
        };
        match self.legacy_file {
            Some(path) => vec![Edit::SetFile {
                path: path.into(),
                text,
            }],
            None => vec![Edit::SetField(ca_field(self.provider), text)],
        }
    }

    fn explain(&self) -> Draft {
        const WHY: &str = "its OIDC CA is not valid PEM";
        let server = self.start.server;
        let field = ca_field(self.provider);
        let Some(value) = self.value else {
            return self
                .start
                .draft(WHY, None)
                .why(text!(
                    "{} holds no PEM certificate. Its value was not collected.",
                    field
                ))
                .why(
                    "It may be damaged PEM, or a file path that a product bug wrote. Each has its \
                     own fix.",
                )
                .step(Intent::collect(Need::Server));
        };
        let bad = BadCa::of(value);
        let bad_source = self
            .source
            .and_then(|source| source.object.found())
            .filter(|object| object.text(CA_BUNDLE_KEY).is_some_and(|text| text == value));
        let in_file = match self.legacy_file {
            Some(_) => server
                .key_behind(CA_FILE_FLAG)
                .map(|key| key.cite(&[], "The CA file")),
            None => server.cite_config(&field, "The authentication configuration"),
        };
        let in_source =
            bad_source.map(|object| object.cite_key(CA_BUNDLE_KEY, &[], object.metadata.title()));
        let holder = match (bad_source, self.legacy_file) {
            (Some(object), _) => text!("The key {} of {}", CA_BUNDLE_KEY, object.metadata.title()),
            (None, Some(path)) => text!("The file {} of --oidc-ca-file", path),
            (None, None) => text!("{}", field),
        };
        let draft = self
            .start
            .draft(WHY, in_source.or(in_file.clone()))
            .also(in_file)
            .why(text!("{} holds {}.", holder, bad.describe()))
            .assuming("the same certificates are given as plain PEM");
        self.fix(draft, bad, bad_source.is_some())
    }
}

impl CaNotPem<'_> {
    fn fix(&self, draft: Draft, bad: BadCa, is_source_bad: bool) -> Draft {
        let server = self.start.server;
        let plane = server.plane;
        match self.source {
            _ if server.is_on_trial() => draft.step(oidc_intents::at_the_source(
                server,
                "Give the CA as plain PEM".into(),
            )),
            Some(source) if self.valid_source.is_some() && self.legacy_file.is_none() => {
                oidc_intents::blame_auth_config(draft, source.name)
            }
            Some(source) if is_source_bad && bad == BadCa::Base64OfPem => draft.steps([
                oidc_intents::save_ca(plane, source, CA_BUNDLE_KEY, "| base64 -d"),
                oidc_intents::store_ca(plane, self.provider),
            ]),
            _ => draft.steps(oidc_intents::replace_ca(plane, self.provider)),
        }
    }
}
