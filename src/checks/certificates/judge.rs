//! Replays a link for each of its certificates.

use std::collections::BTreeMap;

use jiff::SignedDuration;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use schemars::JsonSchema;
use serde::Serialize;
use serde_plain::derive_display_from_serialize;

use super::input::{Anchors, Input};
use super::links::{LINKS, Link, Name, Presents};
use super::offers::{self, Offer, Source};
use crate::cluster::names::APISERVER_NAMESPACE;
use crate::cluster::{Data, Meta};
use crate::logs::LoadedCertificate;
use crate::replay::tls::{Fault, Handshake, Moment, Outcome, Trust, verify};

/// A revision reaches all masters well within this time.
const ROLLOUT: SignedDuration = SignedDuration::from_hours(1);

const SERVICE_NAME: &str = "kubernetes.default.svc";

/// One certificate on one link.
pub struct Judged<'a> {
    pub link: &'static Link,
    pub offer: Offer<'a>,
    /// The object with the verifier's bundle, and its key.
    pub bundle: Option<BundleKey<'a>>,
    pub outcome: Outcome,
    pub unchecked: Vec<Unchecked>,
}

/// Where a bundle stands.
#[derive(Clone, Copy)]
pub struct BundleKey<'a> {
    pub object: &'a Data,
    pub key: &'static str,
}

/// The names that the verifier demands, as far as the input shows them.
#[derive(Default)]
struct Demands {
    hosts: Vec<String>,
    common_names: Vec<String>,
    has_unknown: bool,
}

pub fn all<'a>(input: &Input<'a>, at: Moment) -> Vec<Judged<'a>> {
    LINKS
        .par_iter()
        .flat_map_iter(|link| one(link, input, at))
        .collect()
}

/// Of several revisions or servers that have a certificate, the worst counts.
fn one<'a>(link: &'static Link, input: &Input<'a>, at: Moment) -> Vec<Judged<'a>> {
    let offers = offers::of(link, input);
    if offers.is_empty() {
        return Vec::new();
    }
    let mut bundles: Vec<_> = input
        .revisions
        .iter()
        .map(|revision| input.anchors(link.bundles, *revision))
        .collect();
    bundles.dedup_by_key(|anchors| {
        anchors
            .as_ref()
            .map(|anchors| &anchors.object.metadata.name)
    });
    let mut worst: BTreeMap<String, Judged> = BTreeMap::new();
    for offer in &offers {
        for anchors in &bundles {
            let mut judged = against(link, offer, anchors.as_ref(), input, at);
            if judged.outcome.fault == Some(Fault::Untrusted)
                && let Some(anchors) = anchors
                && let Some(coming) = after_rollout(&judged, anchors, input, at)
            {
                judged = coming;
            }
            if worst
                .get(&offer.name)
                .is_none_or(|known| judged.rank() < known.rank())
            {
                worst.insert(offer.name.clone(), judged);
            }
        }
    }
    worst.into_values().collect()
}

impl Judged<'_> {
    fn rank(&self) -> impl Ord + use<> {
        (self.outcome.fault.is_none(), self.outcome.valid_until)
    }

    pub fn is_from_a_log(&self) -> bool {
        matches!(self.offer.source, Source::Log(_))
    }
}

fn against<'a>(
    link: &'static Link,
    offer: &Offer<'a>,
    anchors: Option<&Anchors<'a>>,
    input: &Input,
    mut at: Moment,
) -> Judged<'a> {
    // A further path may have been saved, or a certificate in it made, at any later time.
    let of_bundle = anchors.map(|anchors| anchors.object.metadata.origin.file.input);
    let mut inputs = of_bundle.into_iter().chain([offer.input()]);
    if at == input.moment
        && input
            .dump
            .source
            .dated_input
            .is_some_and(|dated| inputs.any(|own| own != dated))
    {
        at.latest = None;
    }
    let trust = match (offer.source, anchors, link.usage) {
        (Source::Log(sighting), ..) => {
            // Unlike the line's own header, the message has the year.
            let loaded_at = LoadedCertificate::of(sighting).map(|loaded| loaded.loaded_at);
            at.earliest = at.earliest.or(loaded_at);
            Trust::Unknown
        }
        (_, None, _) => Trust::Unknown,
        (_, Some(anchors), Some(usage)) => Trust::ChainsTo(&anchors.certificates, usage),
        (_, Some(anchors), None) => Trust::MemberOf(&anchors.certificates),
    };
    let demands = demands(link, offer, anchors.is_some(), input);
    let outcome = verify(Handshake {
        leaf: &offer.leaf,
        intermediates: &offer.intermediates,
        trust,
        hosts: &demands.hosts,
        common_names: &demands.common_names,
        at,
    });
    let mut unchecked = Vec::new();
    if at.earliest.is_none() {
        unchecked.push(Unchecked::Time);
    }
    // No dump has the bundles of a named certificate's clients, so that is no part of its link.
    if !outcome.is_chain_known && link.presents != Presents::NamedCertificates {
        unchecked.push(Unchecked::Chain);
    }
    if demands.has_unknown {
        unchecked.push(Unchecked::Name);
    }
    Judged {
        link,
        offer: offer.clone(),
        bundle: anchors.map(|anchors| BundleKey {
            object: anchors.object,
            key: anchors.bundle.key,
        }),
        outcome,
        unchecked,
    }
}

fn demands(link: &Link, offer: &Offer, has_bundle: bool, input: &Input) -> Demands {
    let mut demands = Demands::default();
    let mut from_input: Vec<Option<String>> = offer.hosts.iter().cloned().map(Some).collect();
    for name in link.names {
        match name {
            Name::Fixed(host) => demands.hosts.push(host.to_string()),
            Name::InternalApi => from_input.push(input.internal_api().map(String::from)),
            Name::ExternalApi => from_input.push(input.external_api().map(String::from)),
            // From 4.7 every namespace has the pods' bundle. Without it, nothing shows that
            // pods dial this server.
            Name::Service if !has_bundle => demands.has_unknown = true,
            Name::Service => {
                demands.hosts.push(SERVICE_NAME.into());
                from_input.push(input.service_address());
            }
            Name::FrontProxy => match input.front_proxy_names() {
                Some(names) => demands.common_names = names,
                None => demands.has_unknown = true,
            },
        }
    }
    for host in from_input {
        match host {
            Some(host) if !input.is_censored(&host) => demands.hosts.push(host),
            _ => demands.has_unknown = true,
        }
    }
    demands
}

/// A new signer is in use before its bundle has reached every master. Gives the result with the newer
/// bundle, if the first revision that accepts the certificate is so young that it is still rolling out.
fn after_rollout<'a>(
    refused: &Judged<'a>,
    running: &Anchors,
    input: &Input<'a>,
    at: Moment,
) -> Option<Judged<'a>> {
    if !running.bundle.has_revisions {
        return None;
    }
    let revision_of = |meta: &Meta| -> Option<u32> {
        let suffix = meta.name.strip_prefix(running.bundle.name)?;
        suffix.strip_prefix('-')?.parse().ok()
    };
    let running_revision = revision_of(&running.object.metadata)?;
    let copies = input.snapshot.config_maps.within(APISERVER_NAMESPACE);
    let mut later: Vec<u32> = copies
        .filter_map(|copy| revision_of(&copy.metadata))
        .filter(|revision| *revision > running_revision)
        .collect();
    later.sort();
    let link = refused.link;
    let accepted_by = |revision: &u32| {
        let anchors = input.anchors(link.bundles, Some(*revision))?;
        let judged = against(link, &refused.offer, Some(&anchors), input, at);
        judged.outcome.fault.is_none().then_some(judged)
    };
    accepted_by(later.last()?)?;
    let first = later.iter().find_map(accepted_by)?;
    let age = first.bundle?.object.metadata.age(input.moment.earliest);
    age.is_none_or(|age| age < ROLLOUT).then_some(first)
}

/// A check for which the input lacks the data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Unchecked {
    Time,
    Chain,
    Name,
}

derive_display_from_serialize!(Unchecked);
