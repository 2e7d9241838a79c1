//! What is known of each platform and release: whether a Machine gains a new address, and the upstream bugs.

use super::scene::Scene;
use crate::cluster::Minor;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Situation {
    /// The provider copies the address to the Machine when it next looks.
    AddressIsCopied,
    AddressIsNeverCopied,
    HostNameDiffers,
    ServingCase,
    ClientCase,
    FinalDot,
    EgressIp,
    PendingLimit,
    TwoUsages,
    ApproverDown,
}

pub struct Advice {
    pub situation: Situation,
    /// `None` for any.
    platform: Option<&'static str>,
    releases: RangeInclusive<u32>,
    pub text: &'static str,
    pub references: &'static [&'static str],
}

use Situation::*;
const LATER: u32 = u32::MAX;

const fn row(
    situation: Situation,
    platform: Option<&'static str>,
    releases: RangeInclusive<u32>,
    text: &'static str,
    references: &'static [&'static str],
) -> Advice {
    Advice {
        situation,
        platform,
        releases,
        text,
        references,
    }
}

/// Releases are the y of 4.y. The first row that fits is taken.
#[rustfmt::skip]
static TABLE: &[Advice] = &[
    row(AddressIsCopied, Some("GCP"), 0..=12,
        "GCP then copies the address. Left alone it does so only about every 10 hours, until OCPBUGS-860 (4.13; 4.12 and 4.11 from December 2022).",
        &["OCPBUGS-860", "OCPBUGS-4499", "OCPBUGS-4532"]),
    row(AddressIsCopied, Some("GCP"), 13..=LATER,
        "GCP then copies the address. It does so every 10 minutes anyway, so if this has lasted longer, read the machine controller's log.", &[]),
    row(AddressIsNeverCopied, Some("OpenStack"), 0..=9,
        "On OpenStack up to 4.9 a Machine records one address, once, and can never gain this one; 4.10 copies them all (BZ 2022627). Never edit its providerSpec: the controller would re-create the instance.",
        &["BZ 2022627", "OCPBUGS-4629"]),
    row(AddressIsCopied, Some("OpenStack"), 10..=14,
        "OpenStack then copies the address. Left alone it does so only about every 10 hours, until OCPBUGS-4629 (4.15; back to 4.12 from September 2023).",
        &["BZ 2022627", "OCPBUGS-4629"]),
    row(AddressIsCopied, Some("OpenStack"), 15..=LATER, "OpenStack then copies the address. Left alone it does so once an hour.", &["OCPBUGS-4629"]),
    row(AddressIsCopied, Some("AWS"), 0..=LATER,
        "AWS then copies the addresses of all interfaces. It does so every 10 minutes anyway, so if this has lasted longer, AWS does not know the address.",
        &["BZ 1779107"]),
    row(AddressIsCopied, Some("VSphere"), 0..=LATER,
        "vSphere then copies the guest's addresses. It does so every 10 minutes anyway, so if this has lasted longer, vCenter does not know the address.", &[]),
    row(HostNameDiffers, Some("AWS"), 0..=4, "A custom DHCP domain caused this on AWS until BZ 1822200 (4.5, back-ported to 4.4).", &["BZ 1822200"]),
    row(HostNameDiffers, Some("AWS"), 5..=10, "An empty DHCP domain caused this on AWS until BZ 2072195 (4.11, back-ported to 4.10).", &["BZ 2072195"]),
    row(HostNameDiffers, Some("VSphere"), 0..=5, "The guest's name caused this on vSphere until BZ 1843384 (4.6).", &["BZ 1843384"]),
    row(ServingCase, None, 0..=LATER, "", &["OCPBUGS-10382"]),
    row(ClientCase, None, 0..=LATER, "", &["OCPBUGS-36871"]),
    row(FinalDot, None, 0..=LATER, "", &["OCPBUGS-45306"]),
    row(EgressIp, None, 0..=LATER,
        "OpenShiftSDN's egress IPs pass since BZ 1860774 (4.10, back-ported to 4.8), but only while the kubelet has a valid certificate. OVN-Kubernetes' pass only with OCPBUGS-57437, which is after 4.22.",
        &["BZ 1860774", "OCPBUGS-57437"]),
    row(PendingLimit, None, 0..=9, "Before 4.10 the limit grows with Machines only (BZ 2028019), and CSRs of every signer count.", &["BZ 2028019", "OCPBUGS-36404"]),
    row(PendingLimit, None, 10..=17,
        "Other components' CSRs counted too until OCPBUGS-23544 (back-ported to 4.14) and OCPBUGS-36404 (4.18, back-ported to 4.16).", &["OCPBUGS-23544", "OCPBUGS-36404"]),
    row(TwoUsages, None, 0..=12,
        "A kubelet of Kubernetes 1.27 or later asks for two usages, which the approver accepts from 4.13 (OCPBUGS-11225): bring the kubelet and the cluster to the same version.",
        &["OCPBUGS-11225"]),
    row(ApproverDown, None, 0..=16, "Without the Machine CRD the approver fails on every CSR until OCPBUGS-33644 (4.17, back-ported to 4.16).", &["OCPBUGS-33644"]),
];

/// A row for one platform is given only when the release is known too.
pub fn find(scene: &Scene, situations: &[Situation]) -> Option<&'static Advice> {
    let y = |(major, minor): Minor| if major > 4 { LATER } else { minor };
    let release = scene.release.as_ref().map(|release| y(release.minor));
    // A hosted cluster's Machines belong to cluster-api providers, which the rows do not describe.
    let platform = scene
        .cluster
        .platform
        .as_deref()
        .filter(|_| !scene.cluster.is_hosted());
    TABLE.iter().find(|row| {
        let fits_release = release.map_or(row.releases == (0..=LATER), |release| {
            row.releases.contains(&release)
        });
        situations.contains(&row.situation)
            && row.platform.is_none_or(|only| platform == Some(only))
            && fits_release
    })
}
