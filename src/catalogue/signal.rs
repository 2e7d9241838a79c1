//! The messages whose meaning code gives.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_plain::derive_display_from_serialize;

/// The value of an entry's `means`. A comment names the captures that the code reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Signal {
    /// The line means nothing, and keeps later entries from matching.
    Harmless,
    /// A Go program exits with `error`.
    Exit,
    /// Likewise, in words that name kube-apiserver.
    ServerExit,
    /// kube-apiserver begins to start.
    ServerStarts,
    ServerServes,
    /// The usage text that follows its fatal error.
    ServerUsage,
    /// kube-apiserver serves `file` for `names`, from `start` to `end`. Its clock says `now`.
    CertificateLoaded,
    /// kube-apiserver has read a key pair. The flag of the next one is not known.
    KeyPairLoaded,
    /// `flag` has `value`.
    FlagValue,
    /// The kubelet backs off from restarting kube-apiserver in `pod`.
    ServerBacksOff,
    /// `path`.
    FileMissing,
    /// The error, or the next key pair that the server loads, is about the entry's flag.
    NamesFlag,
    /// etcd has started.
    EtcdServes,
    FlagsConflict,
    /// An issuer's CA is refused.
    BadCa,
    ConfigUnreadable,
    ConfigInvalid,
    ConfigReloaded,
    /// `issuer` and `error`.
    IssuerExpired,
    IssuerWrongName,
    IssuerUntrusted,
    /// The entry has the reason.
    LoginRefused,
    /// The issuer's CA ConfigMap lacks its key.
    MissingCaKey,
    /// The machine-config-server gives a configuration to `address`, or that host ends the handshake.
    IgnitionServed,
    IgnitionRefused,
    /// kube-controller-manager cannot sign a CSR.
    SigningFailed,
    /// One of a kubelet's CSRs is issued.
    CsrIssued,
    ClientCertificateInUse,
    /// It lasts until `expiry`.
    ServingCertificateInUse,
    /// openssl shows that the certificate in `path` ends at `time`.
    CertificateEnds,
    /// The output of `date`: `year`, `month`, `day`, and perhaps the time in `utc`.
    Date,
    /// A call fails later than in DNS, or later than in the network.
    NameResolves,
    ServerAnswers,
    /// The stages of an installation.
    IgnitionFetched,
    EtcdMemberAnswers,
    ManifestsRendered,
    ApiAnswers,
    BootstrapEnds,
    InstallationEnds,
}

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
