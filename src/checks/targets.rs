//! Works out which cluster advice is for.

use crate::advice::{Api, Hosting, Target};
use crate::catalogue::ApiState;
use crate::load::{Cluster, Dump, Layout};

pub fn of(cluster: &Cluster, api: Api) -> Target {
    // A hosted cluster's own dump does not say where its control plane runs.
    let namespace = cluster
        .hosted_name
        .as_ref()
        .map(|_| cluster.approver_namespace.clone());
    Target {
        distribution: cluster.distribution,
        hosting: cluster.is_hosted().then(|| Hosting {
            namespace,
            ..Hosting::default()
        }),
        release: cluster.release.clone(),
        api,
        ..Target::default()
    }
}

/// The input's own cluster.
pub fn own(dump: &Dump) -> Target {
    Target {
        has_log_bundle: dump.source.layout == Some(Layout::LogBundle),
        ..of(&dump.cluster, api(dump))
    }
}

/// A collector that made a dump has used the API.
pub fn api(dump: &Dump) -> Api {
    let shows = |state| {
        dump.sightings
            .current()
            .any(|sighting| sighting.rule.api == Some(state))
    };
    match dump.source.layout {
        _ if dump.lists.is_dump => Api::Up,
        Some(Layout::LogBundle) if dump.cluster.observed.nodes.is_empty() => Api::NotInstalled,
        _ if shows(ApiState::NotInstalled) => Api::NotInstalled,
        _ if shows(ApiState::Down) => Api::Down,
        Some(Layout::Sosreport | Layout::NodeFiles | Layout::LogBundle) => Api::InDoubt,
        _ => Api::Up,
    }
}
