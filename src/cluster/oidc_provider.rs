//! An entry of `oidcProviders`, as an administrator writes it.

use super::meta::{Named, or_default};
use serde::Deserialize;

/// One identity provider.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct OidcProvider {
    pub issuer: OidcIssuer,
    #[serde(deserialize_with = "or_default")]
    pub claim_mappings: ClaimMappings,
    #[serde(deserialize_with = "or_default")]
    pub claim_validation_rules: Vec<ClaimValidation>,
    #[serde(deserialize_with = "or_default")]
    pub user_validation_rules: Vec<CelRule>,
}

/// A provider's issuer, and the ConfigMap with its CA.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct OidcIssuer {
    #[serde(rename = "issuerURL")]
    pub url: String,
    #[serde(rename = "discoveryURL")]
    pub discovery_url: String,
    #[serde(deserialize_with = "or_default")]
    pub audiences: Vec<String>,
    #[serde(rename = "issuerCertificateAuthority")]
    pub ca: Named,
}

/// How claims become a user.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct ClaimMappings {
    pub username: UsernameMapping,
    pub groups: ClaimMapping,
    pub uid: Option<ClaimMapping>,
    #[serde(deserialize_with = "or_default")]
    pub extra: Vec<ExtraMapping>,
}

/// The user's name.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct UsernameMapping {
    pub claim: String,
    pub expression: String,
    /// `Prefix`, `NoPrefix`, or empty.
    pub prefix_policy: String,
    #[serde(deserialize_with = "or_default")]
    pub prefix: UsernamePrefix,
}

/// The prefix of the policy `Prefix`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct UsernamePrefix {
    pub prefix_string: String,
}

/// The user's groups or uid.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct ClaimMapping {
    pub claim: String,
    pub expression: String,
    pub prefix: String,
}

/// One extra attribute.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ExtraMapping {
    pub key: String,
    pub value_expression: String,
}

/// A condition on a token. One of the two is set.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ClaimValidation {
    #[serde(deserialize_with = "or_default")]
    pub required_claim: RequiredClaim,
    #[serde(deserialize_with = "or_default")]
    pub cel: CelRule,
}

/// A claim that must have a value.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RequiredClaim {
    pub claim: String,
    pub required_value: String,
}

/// A condition in CEL.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct CelRule {
    pub expression: String,
    pub message: String,
}
