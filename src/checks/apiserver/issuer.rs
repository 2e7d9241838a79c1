//! What the causes share in which the server runs but cannot use its issuer.

use super::server::{Server, Servers};
use crate::advice::intents;
use crate::catalogue::Signal;
use crate::cluster::Certificate;
use crate::finding::{Basis, Draft, Place, Text, text, words};
use crate::logs::{ServerLog, Sighting};
use crate::replay::startup::Issuer;

pub const LOGINS_FAIL: &str = "The API is up, but every login through this issuer fails with 401.";

/// A failure with an issuer that lasts to the end of a current log.
pub struct FailingIssuer<'a> {
    pub servers: &'a Servers<'a>,
    log: &'a ServerLog,
    failure: &'a Sighting,
}

impl<'a> FailingIssuer<'a> {
    pub fn find(servers: &'a Servers<'a>, signal: Signal) -> Option<Self> {
        let mut current = servers.plane.logs.iter().filter(|log| !log.is_previous);
        current.find_map(|log| {
            Some(FailingIssuer {
                servers,
                log,
                failure: log.sightings.with(signal).next()?,
            })
        })
    }

    pub fn url(&self) -> Option<&'a str> {
        self.failure.captures.raw("issuer")
    }

    pub fn server(&self) -> Option<&'a Server<'a>> {
        self.servers.author_of(self.log)
    }

    pub fn is_for(&self, url: &str) -> bool {
        self.url().map(|own| own.trim_end_matches('/')) == Some(url.trim_end_matches('/'))
    }

    /// The CA with which the failing server verifies the issuer, if its configuration is known.
    /// Empty for none.
    pub fn configured_ca(&self) -> Option<&'a str> {
        let issuer = self
            .server()?
            .issuers()
            .find(|issuer| self.is_for(&issuer.url))?;
        Some(&issuer.certificate_authority)
    }

    /// The index of the issuer in the OIDC setting, or else 0.
    pub fn provider(&self) -> usize {
        let providers = self
            .servers
            .plane
            .setting()
            .map(|setting| setting.providers)
            .unwrap_or_default();
        providers
            .iter()
            .position(|provider| self.is_for(&provider.issuer.url))
            .unwrap_or(0)
    }

    pub fn place(&self) -> Place {
        self.failure
            .last
            .cite(text!("The log of {}", self.log.name()))
    }

    pub fn draft(&self, headline: &'static str) -> Draft {
        let plane = self.servers.plane;
        let detail = words::excerpt(&self.failure.captures.get("error").unwrap_or_default());
        let why = match self.url() {
            Some(url) => text!("The request to {} fails: {}.", url, detail),
            None => text!("The request to the issuer fails: {}.", detail),
        };

        let all = self
            .log
            .sightings
            .current()
            .filter(|other| other.rule == self.failure.rule);
        let issuers: Vec<String> = all.filter_map(Sighting::subject).collect();
        let others = (issuers.len() > 1)
            .then(|| text!("The same holds for {}.", words::list(&issuers[1..])));
        Draft::new(headline, self.place())
            .why(Text::join([why].iter().chain(&others), " "))
            .impact(LOGINS_FAIL)
            .basis(Basis::Log)
            .since(self.failure.first.date(plane.now()))
            .verify(intents::verify_login())
    }
}

/// `Example CA (valid until 2030-01-01 00:00 UTC)`.
pub fn describe_ca(certificates: &[Certificate]) -> Text {
    let described = certificates.iter().map(|ca| {
        text!(
            "\"{}\" (valid until {})",
            ca.identity.common_name,
            words::time(ca.not_after)
        )
    });
    words::list(described)
}

/// The URL, the audiences, and how long the CA is valid.
pub fn describe(issuer: &Issuer) -> Text {
    let certificates = Certificate::bundle(&issuer.certificate_authority).unwrap_or_default();
    let expiry = certificates.iter().map(|ca| ca.not_after).max();
    let ca = expiry.map_or("".into(), |time| {
        text!(" Its CA expires on {}.", words::time(time))
    });
    text!(
        "Issuer {}, for {}.{}",
        issuer.url,
        words::list(&issuer.audiences),
        ca
    )
}
