//! What each reason for a refused login means, and its fix.

use crate::logs::server::LoginReason;

/// The words for one reason.
pub struct LoginAdvice {
    /// A clause about the token.
    pub problem: &'static str,
    /// The setting that refuses, below `jwt[N]`.
    pub field: &'static str,
    pub fix: &'static str,
}

const USERNAME: &str = "claimMappings.username";
const GROUPS: &str = "claimMappings.groups";
const UID: &str = "claimMappings.uid";
const EXTRA: &str = "claimMappings.extra";
const CLAIM_RULES: &str = "claimValidationRules";
const USER_RULES: &str = "userValidationRules";
const URL: &str = "issuer.url";
const ADD_CLAIM: &str =
    "Make the identity provider put the claim into the ID token as a string, or map another claim.";
const GUARD: &str = "Correct the expression. Read a claim that may be absent as \
                     claims.?NAME.orValue(DEFAULT). From Kubernetes 1.34, wrap a number in int().";
const RETURN_STRING: &str = "Make the expression return a string, as with string() or orValue().";
const RETURN_LIST: &str = "Make the expression return a string or a list of strings. After split \
                           or findAll, add .map(x, x).";
const MEET_RULE: &str =
    "If this user should get in, correct the claim at the identity provider, or change the rule.";

impl LoginAdvice {
    pub fn of(reason: LoginReason) -> Self {
        use LoginReason as R;
        let (problem, field, fix) = match reason {
            R::NotAJwt => (
                "the token is no signed JWT",
                URL,
                "Send the whole ID token, and no access token. Turn off its encryption at the \
                 identity provider.",
            ),
            R::IssuerNotConfigured => (
                "the token's issuer is not configured",
                URL,
                "Log in at the configured issuer, or make the issuer's URL equal the claim iss, \
                 letter for letter.",
            ),
            R::DiscoveryMismatch => (
                "the issuer calls itself by another URL",
                URL,
                "Make the issuer's URL and the issuer in its discovery document equal, letter for \
                 letter.",
            ),
            R::DiscoveryFailed => (
                "the server has not read the issuer's discovery document",
                URL,
                "Read the server's log lines with \"initializing plugin\". They say why.",
            ),
            R::JwtMalformed => (
                "the token's header or signature is damaged",
                URL,
                "Copy the whole token again, with nothing around it.",
            ),
            R::StandardClaimType => (
                "a standard claim has the wrong type",
                URL,
                "Make the identity provider send sub and aud as strings, and exp, iat and nbf as \
                 numbers.",
            ),
            R::ClaimSourceMissing => (
                "the token names a claim source that it lacks",
                URL,
                "Make the identity provider send _claim_sources with _claim_names, or neither.",
            ),
            R::AudienceMismatch => (
                "the token is for another audience",
                "issuer.audiences",
                "Make the identity provider put a configured audience into aud, or add the \
                 client's ID to the audiences. Add no audience that other applications share.",
            ),
            R::Expired => (
                "the token has expired",
                URL,
                "Get a new token. If new tokens fail too, check the clocks of the issuer and the \
                 control plane.",
            ),
            R::NotYetValid => (
                "the token is not valid yet",
                URL,
                "Check the clocks of the issuer and the control plane.",
            ),
            R::AlgorithmUnsupported => (
                "the token's signing algorithm is not allowed",
                URL,
                "Make the identity provider sign ID tokens with RS256.",
            ),
            R::JwksUnusable => (
                "the issuer's key set cannot be used",
                URL,
                "Check that the key set can be fetched. Remove each key that Go cannot parse: one \
                 spoils the whole set.",
            ),
            R::KeyUnknown => (
                "the issuer does not publish the token's key",
                URL,
                "Get a new token. If that fails too, check that the client and the server use the \
                 same issuer and tenant.",
            ),
            R::SignatureInvalid => (
                "the token's signature is not valid",
                URL,
                "Get a new ID token, and send it unchanged. An access token for another service \
                 may not verify.",
            ),
            R::DistributedGroups => (
                "the token's groups must be fetched, and that fails",
                GROUPS,
                "Make the identity provider put the groups into the token. In Entra ID, send only \
                 the application's groups, or use roles.",
            ),
            R::UsernameClaimMissing => (
                "the token lacks the claim for the user name",
                USERNAME,
                ADD_CLAIM,
            ),
            R::UsernameClaimType => (
                "the claim for the user name is no string",
                USERNAME,
                ADD_CLAIM,
            ),
            R::EmailVerifiedType => (
                "email_verified is no boolean",
                USERNAME,
                "Make the identity provider send email_verified as a JSON boolean, or not at all.",
            ),
            R::EmailNotVerified => (
                "the user's email address is not verified",
                USERNAME,
                "Verify the address at the identity provider, or take the user name from another \
                 claim than email.",
            ),
            R::UsernameExpressionError => {
                ("the expression for the user name fails", USERNAME, GUARD)
            }
            R::UsernameExpressionType => (
                "the expression for the user name gives no string",
                USERNAME,
                RETURN_STRING,
            ),
            R::UsernameEmpty => (
                "the expression gives an empty user name",
                USERNAME,
                ADD_CLAIM,
            ),
            R::GroupsClaimType => (
                "the groups claim is no list of strings",
                GROUPS,
                "Make the identity provider send the groups as a list of strings, or map another \
                 claim.",
            ),
            R::GroupsExpressionError => ("the expression for the groups fails", GROUPS, GUARD),
            R::GroupsExpressionType => (
                "the expression for the groups gives no list of strings",
                GROUPS,
                RETURN_LIST,
            ),
            R::UidClaimMissing => ("the token lacks the claim for the uid", UID, ADD_CLAIM),
            R::UidClaimType => ("the claim for the uid is no string", UID, ADD_CLAIM),
            R::UidExpressionError => ("the expression for the uid fails", UID, GUARD),
            R::UidExpressionType => (
                "the expression for the uid gives no string",
                UID,
                RETURN_STRING,
            ),
            R::ExtraExpressionError => ("an expression for an extra attribute fails", EXTRA, GUARD),
            R::ExtraExpressionType => (
                "an expression for an extra attribute gives no strings",
                EXTRA,
                RETURN_LIST,
            ),
            R::RequiredClaimMissing => ("the token lacks a required claim", CLAIM_RULES, MEET_RULE),
            R::RequiredClaimType => (
                "a required claim is no string",
                CLAIM_RULES,
                "Make the identity provider send the claim as a string, or write the rule in CEL.",
            ),
            R::RequiredClaimMismatch => {
                ("a required claim has another value", CLAIM_RULES, MEET_RULE)
            }
            R::ClaimRuleError => (
                "a rule on the claims fails with an error",
                CLAIM_RULES,
                GUARD,
            ),
            R::ClaimRuleFalse => (
                "the token does not meet a rule on the claims",
                CLAIM_RULES,
                MEET_RULE,
            ),
            R::UserRuleError => (
                "a rule on the user fails with an error",
                USER_RULES,
                "Correct the expression. Read an attribute that may be absent as \
                 user.extra[?KEY].orValue([]).",
            ),
            R::UserRuleFalse => ("the user does not meet a rule", USER_RULES, MEET_RULE),
        };
        LoginAdvice {
            problem,
            field,
            fix,
        }
    }
}
