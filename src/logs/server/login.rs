//! Why kube-apiserver refuses an OIDC login, and its log lines about that.

use crate::logs::line::unquote;
use crate::logs::quote::{Quote, RawLine};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_plain::derive_display_from_serialize;
use std::collections::BTreeMap;

/// The check that refuses a login, in the server's order.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum LoginReason {
    NotAJwt,
    IssuerNotConfigured,
    DiscoveryMismatch,
    DiscoveryFailed,
    JwtMalformed,
    StandardClaimType,
    ClaimSourceMissing,
    AudienceMismatch,
    Expired,
    NotYetValid,
    AlgorithmUnsupported,
    JwksUnusable,
    KeyUnknown,
    SignatureInvalid,
    DistributedGroups,
    UsernameClaimMissing,
    UsernameClaimType,
    EmailVerifiedType,
    EmailNotVerified,
    UsernameExpressionError,
    UsernameExpressionType,
    UsernameEmpty,
    GroupsClaimType,
    GroupsExpressionError,
    GroupsExpressionType,
    UidClaimMissing,
    UidClaimType,
    UidExpressionError,
    UidExpressionType,
    ExtraExpressionError,
    ExtraExpressionType,
    RequiredClaimMissing,
    RequiredClaimType,
    RequiredClaimMismatch,
    ClaimRuleError,
    ClaimRuleFalse,
    UserRuleError,
    UserRuleFalse,
}

derive_display_from_serialize!(LoginReason);

/// Two parts of each message. The first row that has both counts. Where two reasons share a
/// message, the more general one stands for both.
const MESSAGES: &[(&str, &str, LoginReason)] = &[
    (
        "oidc: authenticator not initialized",
        "",
        LoginReason::DiscoveryFailed,
    ),
    ("oidc: malformed jwt", "", LoginReason::JwtMalformed),
    (
        "oidc: failed to unmarshal claims",
        "",
        LoginReason::StandardClaimType,
    ),
    (
        "oidc: source does not exist",
        "",
        LoginReason::ClaimSourceMissing,
    ),
    ("oidc: expected audience", "", LoginReason::AudienceMismatch),
    ("oidc: token is expired", "", LoginReason::Expired),
    ("oidc: current time", "nbf", LoginReason::NotYetValid),
    (
        "oidc: id token signed with unsupported algorithm",
        "",
        LoginReason::AlgorithmUnsupported,
    ),
    (
        "oidc: verify token",
        "fetching keys",
        LoginReason::JwksUnusable,
    ),
    (
        "oidc: verify token",
        "failed to verify signature",
        LoginReason::SignatureInvalid,
    ),
    (
        "oidc: could not expand distributed claims",
        "",
        LoginReason::DistributedGroups,
    ),
    (
        "oidc: parse username claims",
        "claim not present",
        LoginReason::UsernameClaimMissing,
    ),
    (
        "oidc: parse username claims",
        "",
        LoginReason::UsernameClaimType,
    ),
    (
        "oidc: parse 'email_verified' claim",
        "",
        LoginReason::EmailVerifiedType,
    ),
    (
        "oidc: email not verified",
        "",
        LoginReason::EmailNotVerified,
    ),
    (
        "evaluating username claim expression",
        "must return",
        LoginReason::UsernameExpressionType,
    ),
    (
        "evaluating username claim expression",
        "",
        LoginReason::UsernameExpressionError,
    ),
    ("oidc: empty username", "", LoginReason::UsernameEmpty),
    ("oidc: parse groups claim", "", LoginReason::GroupsClaimType),
    (
        "evaluating group claim expression",
        "must return",
        LoginReason::GroupsExpressionType,
    ),
    (
        "evaluating group claim expression",
        "",
        LoginReason::GroupsExpressionError,
    ),
    (
        "oidc: parse uid claim",
        "claim not present",
        LoginReason::UidClaimMissing,
    ),
    ("oidc: parse uid claim", "", LoginReason::UidClaimType),
    (
        "evaluating uid claim expression",
        "must return",
        LoginReason::UidExpressionType,
    ),
    (
        "evaluating uid claim expression",
        "",
        LoginReason::UidExpressionError,
    ),
    (
        "evaluating extra claim expression",
        "",
        LoginReason::ExtraExpressionType,
    ),
    (
        "oidc: required claim",
        "not present",
        LoginReason::RequiredClaimMissing,
    ),
    (
        "oidc: required claim",
        "",
        LoginReason::RequiredClaimMismatch,
    ),
    ("oidc: parse claim", "", LoginReason::RequiredClaimType),
    (
        "evaluating claim validation expression",
        "resulted in error",
        LoginReason::ClaimRuleError,
    ),
    (
        "evaluating claim validation expression",
        "",
        LoginReason::ClaimRuleFalse,
    ),
    (
        "evaluating user info validation rule",
        "resulted in error",
        LoginReason::UserRuleError,
    ),
    (
        "evaluating user info validation rule",
        "",
        LoginReason::UserRuleFalse,
    ),
    (
        "invalid bearer token, expression '",
        "resulted in error",
        LoginReason::ExtraExpressionError,
    ),
];

/// The refused logins of one kind.
#[derive(Clone, Debug)]
pub struct RefusedLogins {
    pub count: usize,
    pub first: Quote,
    pub last: Quote,
}

impl RefusedLogins {
    pub(super) const LEAD: &str = "Unable to authenticate the request";

    /// A bare `invalid bearer token` is left out: any stale service-account token gives it too.
    pub(super) fn record(
        all: &mut BTreeMap<LoginReason, RefusedLogins>,
        message: &str,
        raw: RawLine,
    ) {
        let Some((_, _, reason)) = MESSAGES
            .iter()
            .find(|(one, other, _)| message.contains(one) && message.contains(other))
        else {
            return;
        };
        let new = || RefusedLogins {
            count: 0,
            first: Quote::new(raw),
            last: Quote::new(raw),
        };
        let refused = all.entry(*reason).or_insert_with(new);
        refused.count += 1;
        refused.last.advance(raw);
    }

    /// The last error, without what the server writes around it.
    pub fn error(&self) -> String {
        let message = self.last.message();
        let error = message
            .split_once("err=")
            .map_or(message.into(), |(_, value)| unquote(value));
        let Some((before, own)) = error.rsplit_once("[invalid bearer token, ") else {
            return error;
        };
        let brackets = "]".repeat(before.matches('[').count() + 1);
        own.strip_suffix(&brackets).unwrap_or(own).into()
    }
}
