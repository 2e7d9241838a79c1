//! How long a cluster may stay switched off.

use jiff::Timestamp;

use super::findings::warning;
use super::input::Input;
use super::judge::Judged;
use super::links::{CLIENT_CA, CSR_SIGNER, KCM, LINKS, Link, Presents};
use super::offers::Offer;
use super::pages;
use super::renewal::RenewedBy;
use crate::checks::outcome::Drafted;
use crate::finding::{Basis, Draft, Intent, Severity, Text, text, words};
use crate::replay::tls::Fault;

/// The common name of each CSR signer begins so.
const SIGNER_NAME: &str = "kube-csr-signer_@";

/// The dates for a cluster that is switched off at the time of the dump. Each is `None` if the input
/// lacks its certificate.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forecast {
    /// The time that the user asked about.
    pub at: Option<Timestamp>,
    /// A kubelet's certificate ends with its signer, and any signer that is still valid may be in use.
    pub starts_unaided_until: Option<Timestamp>,
    /// The end of the current signer.
    pub kubelets_expire_by: Option<Timestamp>,
    pub starts_with_approval_until: Option<Timestamp>,
    /// The end of the client certificate for etcd, or of the last member's.
    pub does_not_start_after: Option<Timestamp>,
}

impl Forecast {
    pub(super) fn new(judged: &[Judged], input: &Input, at: Option<Timestamp>) -> Self {
        let end_of =
            |namespace, name| Some(Offer::of_secret(input, namespace, name)?.leaf.not_after);
        let current = end_of(KCM, CSR_SIGNER);
        let trusted = input.anchors(&[CLIENT_CA], None);
        let signers = trusted.iter().flat_map(|anchors| &anchors.certificates);
        let in_use = signers
            .filter(|ca| ca.identity.common_name.starts_with(SIGNER_NAME))
            .map(|signer| signer.not_after)
            .filter(|end| input.moment.earliest.is_none_or(|now| now <= *end));
        // One member is enough for kube-apiserver, so of each link the last certificate counts.
        let last_of = |link: &Link| {
            let own = judged.iter().filter(|judged| judged.link.role == link.role);
            own.map(|judged| judged.outcome.valid_until).max()
        };
        let of_etcd = LINKS
            .iter()
            .filter(|link| link.page.code == pages::ETCD.code);
        let does_not_start_after = of_etcd.filter_map(last_of).min();
        // Nothing starts without etcd.
        let capped = |date: Option<Timestamp>| {
            Some(date?.min(does_not_start_after.unwrap_or(Timestamp::MAX)))
        };
        Forecast {
            at,
            // Without the bundle, an older signer may end before the current one.
            starts_unaided_until: capped(trusted.as_ref().and(in_use.chain(current).min())),
            kubelets_expire_by: current,
            starts_with_approval_until: capped(end_of(
                "openshift-kube-apiserver-operator",
                "kube-apiserver-to-kubelet-signer",
            )),
            does_not_start_after,
        }
    }

    /// What a start at that time needs.
    fn start_at(&self, at: Timestamp) -> &'static str {
        let has_passed = |date: Option<Timestamp>| date.map(|date| at > date);
        if has_passed(self.does_not_start_after) == Some(true) {
            return "If it is switched off until then, it does not start, because a certificate of etcd \
                    has ended.";
        }
        match (
            has_passed(self.starts_unaided_until),
            has_passed(self.starts_with_approval_until),
        ) {
            (_, Some(true)) => {
                "If it is switched off until then, approving CSRs may not be enough to start it."
            }
            (Some(false), _) => {
                "If it is switched off until then, it starts unaided, and renews its certificates."
            }
            (Some(true), Some(false)) => {
                "If it is switched off until then, it starts once the nodes' CSRs are approved."
            }
            _ => "The data does not show what a start at that time needs.",
        }
    }

    fn dates(&self) -> Vec<Text> {
        let sentence = |start: &'static str, date: Option<Timestamp>| {
            Some(text!("{} {}.", start, words::time(date?)))
        };
        let sentences = [
            sentence(
                "If the cluster is switched off, it starts unaided until",
                self.starts_unaided_until,
            ),
            sentence(
                "With the nodes' CSRs approved, it starts until",
                self.starts_with_approval_until,
            ),
            sentence("It does not start after", self.does_not_start_after),
        ];
        sentences.into_iter().flatten().collect()
    }

    /// `lapsed` has the links that are sound in the dump, and broken at the time that was asked about.
    pub(super) fn finding(
        &self,
        judged: &[Judged],
        lapsed: &[&Judged],
        input: &Input,
    ) -> Option<Drafted> {
        let first = judged
            .iter()
            .min_by_key(|judged| judged.outcome.valid_until)?;
        let end = words::time(first.outcome.valid_until);
        let place = first.offer.cite(text!("This certificate ends at {}", end));
        // An older signer is on no link, but a kubelet's certificate may still end with it.
        let is_late = |at: &Timestamp| {
            !lapsed.is_empty()
                || self
                    .starts_unaided_until
                    .is_some_and(|end| *at > end && Some(end) >= input.moment.earliest)
        };
        let Some(at) = self.at.filter(is_late) else {
            let headline = text!(
                "The first certificate to end is that of {}, at {}",
                first.offer.title(),
                end
            );
            let mut draft = Draft::new(headline, place)
                .basis(Basis::Replay)
                .impact("None yet.");
            draft.details.push(match first.link.renewal.by(input) {
                RenewedBy::Nobody => "Nothing renews it on this release.".into(),
                renewer => text!("The {} renews it.", renewer),
            });
            draft.details.extend(self.dates());
            return Some(Drafted {
                severity: Severity::Info,
                ..warning(&pages::FORECAST, draft, input)
            });
        };
        let mut subjects: Vec<_> = lapsed.iter().map(|judged| judged.offer.subject()).collect();
        subjects.sort();
        subjects.dedup();
        let headline = match subjects.len() {
            0 => text!(
                "At {}, a CSR signer that kubelets may still use has ended",
                words::time(at)
            ),
            count => text!(
                "At {}, {} of this dump {} out of date",
                words::time(at),
                words::count(count, "certificate"),
                words::by_number(count, "is", "are")
            ),
        };
        let mut draft = Draft::new(headline, place)
            .basis(Basis::Replay)
            .impact("None at the time of the dump.");
        draft.subjects = subjects;
        if input.moment.earliest.is_some_and(|now| at < now) {
            draft =
                draft.why("That time is before the dump, which has only the current certificates.");
        } else {
            draft = draft
                .why("This is a forecast. A running cluster renews most of its certificates.")
                .why(self.start_at(at));
            let needs_a_person = |judged: &&&Judged| {
                judged.link.presents == Presents::NamedCertificates
                    || judged.link.renewal.by(input) == RenewedBy::Nobody
            };
            let manual: Vec<_> = lapsed
                .iter()
                .filter(needs_a_person)
                .map(|judged| &judged.offer.name)
                .collect();
            if !manual.is_empty() {
                draft = draft.why(text!(
                    "Even a running cluster does not renew {}.",
                    words::list(manual)
                ));
            }
            draft.remarks = self.dates();
            let deadline = self
                .starts_unaided_until
                .map_or("its kubelets' certificates end".into(), words::time);
            draft = draft.step(Intent::advise(text!(
                "Start the cluster before {}, and let it run until it has renewed its certificates. Replace a named certificate before it ends.",
                deadline
            )));
        }
        Some(warning(&pages::FORECAST, draft, input))
    }
}

/// Whether the link's only fault is a date that does not apply at the time of the dump.
pub fn is_a_forecast(judged: &Judged, input: &Input) -> bool {
    match judged.outcome.fault {
        Some(Fault::Expired { end, .. }) => input.moment.earliest.is_some_and(|now| now <= end),
        Some(Fault::NotYetValid { start, .. }) => {
            input.moment.latest.is_none_or(|now| start <= now)
                && input.dump.source.collected_at.is_some()
        }
        _ => false,
    }
}
