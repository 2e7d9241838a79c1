//! The issuer's certificate does not verify.

use crate::catalogue::Signal;
use crate::checks::apiserver::issuer::{FailingIssuer, describe_ca};
use crate::checks::apiserver::oidc_intents;
use crate::checks::apiserver::server::Servers;
use crate::cluster::Certificate;
use crate::finding::{Cause, Draft, Intent, Page, Setting, text};

/// A failed verification, and what the failing server trusts.
pub struct IssuerUntrusted<'a> {
    issuer: FailingIssuer<'a>,
    trust: Trust,
}

/// The CAs with which a server verifies an issuer.
enum Trust {
    /// The CA does not matter: the certificate is for another host.
    WrongName,
    SystemRoots,
    Configured(Vec<Certificate>),
    Unknown,
}

impl<'a> Cause<'a> for IssuerUntrusted<'a> {
    type Input = Servers<'a>;

    const PAGE: &'static Page = &Page {
        code: "issuer-untrusted",
        title: "The server does not trust the issuer's certificate",
        meaning: "The configured CA did not sign the issuer's certificate, or no CA is \
                  configured. Or the certificate is for another host name. The server runs, and \
                  no login works.",
        detection: "Up to the end of the log, the server fails to initialize the OIDC \
                    authenticator with an x509 error.",
        confirm: &["openssl s_client -connect ISSUER_HOST:443 -showcerts"],
        fix: "Put the CA that signed the issuer's certificate under ca-bundle.crt in the CA \
              ConfigMap, or use the host name that the certificate has.",
        messages: &[
            "oidc authenticator: initializing plugin: tls: failed to verify certificate: x509: \
             certificate signed by unknown authority",
        ],
        ..Page::APISERVER
    };

    fn detect(servers: &'a Servers<'a>) -> Option<Self> {
        if let Some(issuer) = FailingIssuer::find(servers, Signal::IssuerWrongName) {
            return Some(Self {
                issuer,
                trust: Trust::WrongName,
            });
        }
        let issuer = FailingIssuer::find(servers, Signal::IssuerUntrusted)?;
        let trust = match issuer.configured_ca() {
            Some("") => Trust::SystemRoots,
            Some(pem) => Certificate::bundle(pem).map_or(Trust::Unknown, Trust::Configured),
            None => Trust::Unknown,
        };
        Some(Self { issuer, trust })
    }

    fn explain(&self) -> Draft {
        let plane = self.issuer.servers.plane;
        let provider = self.issuer.provider();
        let draft = self
            .issuer
            .draft("kube-apiserver does not trust the OIDC issuer's certificate");
        let replace_ca = oidc_intents::replace_ca(plane, provider);
        match (&self.trust, plane.ca_config_map(provider)) {
            (Trust::Configured(bundle), _) => draft
                .why(text!("The server trusts only {}.", describe_ca(bundle)))
                .steps(replace_ca),
            (Trust::WrongName, _) => draft.step(Intent::change_manually(
                "Give the issuer a certificate with its host name among the alternative names, or use a name that the certificate has. Another CA does not help.",
            )),
            (Trust::Unknown, _) => draft.steps(replace_ca),
            (Trust::SystemRoots, Some(ca)) => draft
                .why(text!(
                    "The failing pod has no CA for the issuer, and does not read ConfigMap {}.",
                    ca.name
                ))
                .step(Intent::advise(
                    "Complete the rollout of the current OIDC setting. Fix any other error first.",
                )),
            (Trust::SystemRoots, None) => draft
                .why("The server has no CA for the issuer, so it trusts only public CAs.")
                .step(Intent::edit(
                    "Put the issuer's CA in a ConfigMap under the key ca-bundle.crt, and name it \
                     in issuerCertificateAuthority.",
                    Setting::Oidc,
                )),
        }
    }
}
