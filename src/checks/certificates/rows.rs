//! The certificates of a report, one row for each link and certificate.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;
use serde_plain::derive_display_from_serialize;

use super::forecast::Forecast;
use super::input::Input;
use super::judge::{Judged, Unchecked};
use super::renewal::RenewedBy;
use crate::finding::{Subject, Untrusted};
use crate::replay::tls::Fault;

/// What a report says of the certificates.
#[derive(Default)]
pub struct Certificates {
    /// What ends first comes first.
    pub rows: Vec<CertificateRow>,
    /// Set by `mgwhy certs`.
    pub forecast: Option<Forecast>,
}

/// One certificate on one link.
pub struct CertificateRow {
    /// A Secret, or the Node of a kubelet.
    pub holder: Subject,
    pub hosted_cluster: Option<Untrusted>,
    pub role: &'static str,
    pub label: &'static str,
    pub not_before: Timestamp,
    pub not_after: Timestamp,
    /// Earlier than `not_after` if a CA on its path ends first.
    pub valid_until: Timestamp,
    pub renewed_by: RenewedBy,
    pub verdict: CertificateVerdict,
    pub unchecked: Vec<Unchecked>,
    pub is_from_a_log: bool,
}

/// Whether the verifier accepts the certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CertificateVerdict {
    Expired,
    NotYetValid,
    Untrusted,
    WrongName,
    Unknown,
    Valid,
}

derive_display_from_serialize!(CertificateVerdict);

impl CertificateVerdict {
    pub(super) fn of(judged: &Judged) -> Self {
        match judged.outcome.fault {
            Some(Fault::Expired { .. }) => CertificateVerdict::Expired,
            Some(Fault::NotYetValid { .. }) => CertificateVerdict::NotYetValid,
            Some(Fault::Untrusted | Fault::WrongUsage) => CertificateVerdict::Untrusted,
            Some(Fault::WrongName(_)) => CertificateVerdict::WrongName,
            None if judged.unchecked.is_empty() => CertificateVerdict::Valid,
            None => CertificateVerdict::Unknown,
        }
    }
}

impl Certificates {
    pub(super) fn add(&mut self, judged: &[Judged], input: &Input) {
        self.rows.extend(judged.iter().map(|judged| CertificateRow {
            holder: judged.offer.subject(),
            hosted_cluster: input.cluster.hosted_name.as_ref().map(Untrusted::new),
            role: judged.link.role,
            label: judged.link.label,
            not_before: judged.offer.leaf.not_before,
            not_after: judged.offer.leaf.not_after,
            valid_until: judged.outcome.valid_until,
            renewed_by: judged.link.renewal.by(input),
            verdict: CertificateVerdict::of(judged),
            unchecked: judged.unchecked.clone(),
            is_from_a_log: judged.is_from_a_log(),
        }));
        self.rows.sort_by_key(|row| (row.valid_until, row.role));
    }
}
