//! The `--oidc-*` flags, which the server turns into `jwt[0]` and then validates like a file.

use super::config::{ClaimRule, Config, Issuer, Jwt, Mapping, Mappings};
use super::flags::Flags;
use super::stop::Stop;
use crate::logs::server::Fault;
use std::collections::BTreeSet;

const ALGORITHMS: [&str; 9] = [
    "RS256", "RS384", "RS512", "ES256", "ES384", "ES512", "PS256", "PS384", "PS512",
];

fn refuse(message: impl Into<String>) -> Result<(), Stop> {
    Err(Stop::refused(Fault::ConfigInvalid, message))
}

fn value<'a>(flags: &'a Flags, name: &str) -> &'a str {
    flags.last(name).unwrap_or_default()
}

pub fn check_flags(flags: &Flags) -> Result<(), Stop> {
    if let Some(claim) = flags
        .all("oidc-required-claim")
        .iter()
        .find(|claim| !claim.contains('='))
    {
        return refuse(format!(
            "invalid argument {claim:?} for \"--oidc-required-claim\" flag: malformed pair, \
             expect string=string"
        ));
    }
    if value(flags, "oidc-issuer-url").is_empty() || value(flags, "oidc-client-id").is_empty() {
        return refuse(
            "oidc-issuer-url and oidc-client-id must be specified together when any oidc-* flags \
             are set",
        );
    }
    Ok(())
}

pub fn check_algorithms(flags: &Flags) -> Result<(), Stop> {
    let mut named = flags
        .all("oidc-signing-algs")
        .iter()
        .flat_map(|list| list.split(','));
    named
        .find(|name| !name.is_empty() && !ALGORITHMS.contains(name))
        .map_or(Ok(()), |name| {
            refuse(format!("oidc: unsupported signing alg: {name:?}"))
        })
}

/// Without the CA, which is in a file.
pub fn config(flags: &Flags) -> Config {
    let mapping = |claim: &str| Mapping {
        claim: claim.into(),
        prefix: Some(String::new()),
        ..Mapping::default()
    };
    // The flag is a map, so a claim that is given twice counts once.
    let claims: BTreeSet<&str> = flags
        .all("oidc-required-claim")
        .iter()
        .filter_map(|pair| Some(pair.split_once('=')?.0.trim()))
        .collect();
    let jwt = Jwt {
        issuer: Issuer {
            url: value(flags, "oidc-issuer-url").into(),
            audiences: vec![value(flags, "oidc-client-id").into()],
            ..Issuer::default()
        },
        claim_validation_rules: claims
            .into_iter()
            .map(|claim| ClaimRule {
                claim: claim.into(),
                ..ClaimRule::default()
            })
            .collect(),
        claim_mappings: Mappings {
            username: mapping(flags.last("oidc-username-claim").unwrap_or("sub")),
            groups: mapping(value(flags, "oidc-groups-claim")),
            ..Mappings::default()
        },
        ..Jwt::default()
    };
    Config {
        jwt: vec![jwt],
        anonymous: None,
    }
}
