//! The entries of the catalogue that a running server logs up to the end of its log.

use std::collections::BTreeMap;
use std::convert::Infallible;

use crate::checks::apiserver::control_plane::ControlPlane;
use crate::checks::apiserver::server::{Server, Servers};
use crate::checks::apiserver::{etcd_exits, flag_evidence};
use crate::checks::listed::Listed;
use crate::cluster::Kind;
use crate::finding::{Basis, Draft, Explanation, Match, Place, Severity, text, words};
use crate::logs::{ServerLog, Sighting};

/// One cause, in the log of each server that has it.
struct KnownRunningFault<'a> {
    servers: &'a Servers<'a>,
    /// The worst first.
    logged: Vec<Logged<'a>>,
}

/// One server's lines.
#[derive(Clone, Copy)]
struct Logged<'a> {
    log: &'a ServerLog,
    server: Option<&'a Server<'a>>,
    sighting: &'a Sighting,
    severity: Severity,
}

pub fn detect<'a>(servers: &'a Servers<'a>) -> Vec<Match<'a, Servers<'a>>> {
    let mut by_cause: BTreeMap<_, Vec<Logged>> = BTreeMap::new();
    let logs = servers.plane.logs.iter();
    for log in logs.filter(|log| !log.is_previous && log.death().is_none()) {
        for logged in root_causes(faults(log, servers), servers.plane) {
            let code = logged.sighting.rule.page.map(|page| page.code);
            by_cause
                .entry((code, logged.sighting.subject()))
                .or_default()
                .push(logged);
        }
    }
    let mut groups: Vec<Vec<Logged>> = by_cause.into_values().collect();
    for group in &mut groups {
        group.sort_by_key(|logged| (logged.severity, logged.sighting.rule.index));
    }
    groups.sort_by_key(|group| group[0].sighting.rule.index);
    let found = |logged: Vec<Logged<'a>>| {
        Some(Match::new(
            logged[0].sighting.rule.page?,
            servers,
            KnownRunningFault { servers, logged },
        ))
    };
    groups.into_iter().filter_map(found).collect()
}

fn faults<'a>(log: &'a ServerLog, servers: &'a Servers<'a>) -> Vec<Logged<'a>> {
    let server = servers.author_of(log);
    let causes = log.sightings.current();
    let causes = causes.filter(|sighting| sighting.rule.page.is_some());
    let logged = |sighting| {
        Some(Logged {
            log,
            server,
            sighting,
            severity: severity(sighting, server, servers)?,
        })
    };
    causes.filter_map(logged).collect()
}

/// `None` where a healthy server logs as much.
fn severity(sighting: &Sighting, server: Option<&Server>, servers: &Servers) -> Option<Severity> {
    let rule = sighting.rule;
    let is_ready = match server {
        Some(server) => server.is_ready(),
        None => servers.all.iter().any(|server| server.is_ready()),
    };
    // What the replay refuses too has a finding of its own, which cites this line.
    let is_replayed = server.is_some_and(|server| server.observed_startup().failure().is_some());
    let is_few = sighting.count < rule.many;
    let is_brief = rule
        .lasts
        .is_some_and(|least| sighting.span().is_none_or(|span| span < least));
    let has_pods = !servers.plane.pods.is_empty() || servers.plane.lists.is_dump;
    if is_brief
        || (rule.without_pods && has_pods)
        || (is_ready && (is_few || rule.unless_ready))
        || (is_replayed && rule.is_a_failed_reload())
    {
        None
    } else if is_few {
        Some(Severity::Warning)
    } else {
        Some(rule.severity.unwrap_or(Severity::Error))
    }
}

/// The faults of one log that follow from no other. Each is as bad as the worst that follows from
/// it: failed dials alone may do no harm, but beside a failed readiness check they do.
fn root_causes<'a>(faults: Vec<Logged<'a>>, plane: &ControlPlane<'a>) -> Vec<Logged<'a>> {
    let follows = |effect: &Logged, cause: &Logged| {
        let is_an_error = cause.severity == Severity::Error;
        let (effect, cause) = (effect.sighting.rule, cause.sighting.rule);
        let can_stop_it = is_an_error && cause.stops && !cause.last_resort;
        effect.yields_to_rule(cause) || (effect.last_resort && can_stop_it)
    };
    // A message may have thousands of subjects, and they all stand alike to the others.
    let mut kinds = faults.clone();
    kinds.sort_by_key(|logged| (logged.sighting.rule.index, logged.severity));
    kinds.dedup_by_key(|logged| logged.sighting.rule.index);
    let mut roots = Vec::new();
    for mut fault in faults {
        if kinds.iter().any(|other| follows(&fault, other)) {
            continue;
        }
        let effects = kinds.iter().filter(|other| follows(other, &fault));
        fault.severity = effects.fold(fault.severity, |worst, effect| worst.min(effect.severity));
        if let Some(exit) = etcd_exits::behind(fault.sighting.rule, plane) {
            (fault.sighting, fault.severity) = (exit, Severity::Error);
        }
        roots.push(fault);
    }
    roots
}

impl Logged<'_> {
    fn is_etcds(&self) -> bool {
        etcd_exits::is_etcds(self.sighting.rule)
    }

    fn cite(&self) -> Place {
        let author = if self.is_etcds() {
            "etcd"
        } else {
            self.log.name()
        };
        self.sighting.last.cite(text!("The log of {}", author))
    }
}

impl Explanation<Infallible> for KnownRunningFault<'_> {
    fn severity(&self) -> Severity {
        self.logged[0].severity
    }

    fn explain(&self) -> Draft {
        let first = &self.logged[0];
        let plane = self.servers.plane;
        let listed = Listed::from(first.sighting);
        let since = self
            .logged
            .iter()
            .filter_map(|logged| logged.sighting.first.date(plane.now()))
            .min();
        let headline = if first.is_etcds() {
            listed.headline()
        } else {
            text!("kube-apiserver logs a fault: {}", listed.headline())
        };
        let draft = Draft::new(headline, first.cite());
        let mut draft = listed.complete(draft).basis(Basis::Log).since(since);
        draft.can_keep_unready = listed.rule.stops || listed.rule.last_resort || first.is_etcds();
        draft
            .related
            .extend(self.logged[1..].iter().take(2).map(Logged::cite));
        let mut pods: Vec<&str> = self
            .logged
            .iter()
            .filter_map(|logged| logged.log.pod.as_deref())
            .collect();
        pods.sort_unstable();
        pods.dedup();
        draft.subjects = pods
            .iter()
            .map(|pod| Kind::Pod.subject(plane.namespace(), pod))
            .collect();
        let count: usize = self.logged.iter().map(|logged| logged.sighting.count).sum();
        if !pods.is_empty() && !first.is_etcds() {
            draft.extent = Some(text!(
                "{} from {}",
                words::count(count, "line"),
                words::list(&pods)
            ));
        }
        match first.server {
            Some(server) => flag_evidence::add(draft, server, listed),
            None => draft,
        }
    }
}
