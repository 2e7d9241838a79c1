//! Turns a cause's match into a finding, with what all findings about kube-apiserver share.

use super::config_source::ConfigSource;
use super::control_plane::ControlPlane;
use super::server::{Server, Servers};
use super::start_failure::StartFailure;
use super::{config_edit, setting_to_file};
use crate::advice::{Api, intents};
use crate::checks::outcome::Drafted;
use crate::cluster::{Kind, Pod};
use crate::finding::{
    Area, Command, Component, Draft, Exhibit, Impact, Intent, Match, RefusedBy, Severity, Text,
    Trial, Untrusted, text, words,
};
use crate::logs::server::Fault;
use crate::replay::startup::Stop;

/// `alike` are all failures with this cause, the described one included. `running` are the control
/// plane's servers.
pub fn of_failure<'a>(
    found: &Match<'a, StartFailure<'a>>,
    alike: &[&StartFailure],
    running: &[Server],
) -> Drafted {
    let start = found.input;
    let server = start.server;
    let plane = server.plane;
    let (doomed, failing): (Vec<&Server>, Vec<&Server>) = alike
        .iter()
        .map(|failure| failure.server)
        .partition(|server| server.is_ready());
    let mut draft = found.explain();
    let outage = Outage::of(server, running);
    draft.basis.get_or_insert(start.basis());
    draft.impact.get_or_insert(outage.impact());
    draft.trial = try_out(found, draft.assumes.clone());
    draft.stops_the_server = true;
    draft.is_api_down = outage == Outage::Total;
    draft.refused_by = start.fault().and(Some(RefusedBy::Apiserver));
    draft.extent = extent(&failing, running);
    draft.caution = caution(&doomed, running, outage);
    draft.since = failing
        .iter()
        .filter_map(|server| server.failing_since())
        .min();
    if let Some(revision) = server.seen.failed_revision {
        draft.details.push(text!(
            "The node could not start revision {}, and has gone back to the one before. It tries \
             again later.",
            revision
        ));
        draft.caution = None;
    }
    let is_unexplained = |other: &&Server| {
        other.is_crashing() && other.seen.crash.is_none() && other.startup.failure().is_none()
    };
    let unexplained = running.iter().filter(is_unexplained).count();
    if unexplained > 0 && start.failure().is_some() {
        draft.details.push(text!(
            "{} too, with no collected error.",
            match unexplained {
                1 => "Another pod crashes".into(),
                count => text!("{} other pods crash", count),
            }
        ));
    }
    if let Some(pods) = names(&failing) {
        draft.remarks.push(text!("It affects {}.", pods));
    }
    if !server.has_refused_setting() {
        quote_the_server(&mut draft, start);
    }
    draft.cite(server.seen.place.clone());
    let logs = alike.iter().flat_map(|failure| &failure.server.seen.logs);
    if let Some(reload) = logs.filter_map(|log| log.failed_reload()).next() {
        draft.cite(reload.last.cite("A running pod refused the same file"));
    }

    let pod = |name| Kind::Pod.subject(plane.namespace(), name);
    draft.subjects = failing
        .iter()
        .chain(&doomed)
        .filter_map(|server| server.seen.name)
        .map(pod)
        .collect();
    if start.fault().is_some_and(Fault::is_replayable) {
        draft
            .subjects
            .extend(plane.setting().map(|setting| setting.object.subject()));
    }
    draft.exhibit = Some(Exhibit::Chain(setting_to_file::of(start)));
    draft.verify.get_or_insert_with(|| match server.seen.state {
        Some(_) => intents::verify_server(),
        None => Intent::advise("Check the corrected configuration again."),
    });
    place_in_cluster(&mut draft, plane, !server.is_on_trial());
    let mut target = plane.target();
    if outage == Outage::Total {
        target.api = Api::Down;
    }
    Drafted {
        page: found.page,
        severity: start.severity(),
        draft,
        target,
    }
}

/// The finding for a fault that crashes nothing.
pub fn of_running<'a>(found: &Match<'a, Servers<'a>>) -> Drafted {
    let plane = found.input.plane;
    let mut draft = found.explain();
    draft.impact.get_or_insert(Impact::new(
        "Nothing crashes, but the OIDC setting does not take effect.",
    ));
    let is_problem = found.severity() != Severity::Info;
    if is_problem {
        if draft.area.unwrap_or(found.page.area) == Area::Authentication {
            draft
                .subjects
                .extend(plane.setting().map(|setting| setting.object.subject()));
            draft.verify.get_or_insert_with(intents::verify_login);
        }
        draft.verify.get_or_insert_with(intents::verify_server);
    }
    place_in_cluster(&mut draft, plane, is_problem);
    Drafted::new(found, draft, plane.target())
}

/// Names the hosted cluster. If that is paused, no fix takes effect until it is resumed.
fn place_in_cluster(draft: &mut Draft, plane: &ControlPlane, needs_operator: bool) {
    draft.hosted_cluster = plane.hosted_name().map(Untrusted::new);
    draft.control_plane = plane.namespace().map(Untrusted::new);
    if needs_operator && let Some(paused) = plane.paused() {
        draft
            .details
            .push("The HostedCluster is paused, so its operators apply no change.".into());
        draft.cite(
            paused
                .metadata
                .cite("spec.pausedUntil", "The HostedCluster is paused"),
        );
        let patch =
            Command::new("patch").then(plane.target().hosting.unwrap_or_default().hosted_cluster());
        let patch = patch.words(r#"--type=merge -p '{"spec":{"pausedUntil":null}}'"#);
        draft.steps.push(Intent::run(
            "Ask why it was paused, and then resume it.",
            Component::Management,
            patch,
        ));
    }
}

/// Applies the cause's edits, and starts again.
fn try_out<'a>(found: &Match<'a, StartFailure<'a>>, assumes: Option<Text>) -> Option<Trial> {
    let server = found.input.server;
    let edits = found.changes();
    // Without the pod's own flags and files, a start proves nothing.
    if edits.is_empty()
        || matches!(
            server.config_source,
            Some(
                ConfigSource::Pasted(_) | ConfigSource::PastedFlags(_) | ConfigSource::Generated(_)
            )
        )
    {
        return None;
    }
    let outcome = config_edit::apply(edits, &server.spec, server.startup.document.as_ref())
        .start()
        .outcome;
    Some(Trial {
        passes: outcome.is_ok(),
        assumes,
        outcome: match outcome {
            Ok(()) => "the server then starts".into(),
            Err(Stop::Refused(next)) => text!(
                "the server then stops at: {}",
                words::excerpt(&next.message)
            ),
            Err(Stop::Unknown(why)) => text!("this error is then gone, but {}", why.describe()),
        },
    })
}

/// Repeats the server's message, and says how it stands to the replay.
fn quote_the_server(draft: &mut Draft, start: &StartFailure) {
    if let Some(crash) = start.observed {
        draft.cite(crash.place.clone());
        draft.proof.get_or_insert_with(|| crash.place.clone());
    }
    let Some(failure) = start.logged().or(start.replayed) else {
        return;
    };
    let message = words::excerpt(&failure.message);
    let remark = match (&failure.fault, start.replayed, start.observed) {
        (Fault::OomKilled, ..) => return,
        (Fault::VolumeSourceMissing { .. }, ..) => text!("The kubelet's error is: {}.", message),
        (_, Some(_), Some(_)) => text!("The log agrees: {}.", message),
        (_, None, _) => text!("The fatal error is: {}.", message),
        (_, Some(_), None) => text!("The fatal error would be: {}.", message),
    };
    if draft.details.is_empty() {
        draft.details.push(remark);
    } else {
        draft.remarks.push(remark);
    }
    if start.replayed.is_none()
        && failure.fault.is_replayable()
        && start.server.observed_startup().outcome.is_ok()
    {
        draft.details.push(
            "The collected objects do not have this fault, so they may have changed since the \
             crash."
                .into(),
        );
    }
}

fn names(servers: &[&Server]) -> Option<Text> {
    let name = |server: &&Server| match (server.seen.name?, server.seen.pod.and_then(Pod::revision))
    {
        (name, Some(revision)) => Some(text!("{} (revision {})", name, revision)),
        (name, None) => Some(text!("{}", name)),
    };
    let names: Vec<Text> = servers.iter().filter_map(name).collect();
    (!names.is_empty()).then(|| words::list(names))
}

/// `1 of 3 pods failing, 25 restarts`.
fn extent(failing: &[&Server], running: &[Server]) -> Option<Text> {
    let pods: Vec<&Pod> = failing
        .iter()
        .filter_map(|server| server.seen.pod)
        .collect();
    if pods.is_empty() {
        return None;
    }
    let restarts: usize = pods
        .iter()
        .filter_map(|pod| pod.apiserver_status())
        .map(|status| status.restart_count as usize)
        .sum();
    let total = running
        .iter()
        .filter(|server| server.seen.failed_revision.is_none());
    // A node's data says nothing of how many pods there are.
    let which = match pods[..] {
        [pod] if pod.metadata.is_from_node => {
            text!("Pod {}", pod.name().unwrap_or("kube-apiserver"))
        }
        _ => text!("{} of {}", pods.len(), words::count(total.count(), "pod")),
    };
    if restarts == 0 {
        return Some(text!("{} failing", which));
    }
    Some(text!(
        "{} failing ({})",
        which,
        words::count(restarts, "restart")
    ))
}

/// `doomed` are ready, but read the files that the replay refuses.
fn caution(doomed: &[&Server], running: &[Server], outage: Outage) -> Option<Text> {
    let pods: Vec<&str> = doomed
        .iter()
        .filter_map(|server| server.seen.name)
        .collect();
    if !pods.is_empty() {
        let consequence = words::by_number(
            pods.len(),
            "drain its node. It would crash too",
            "drain their nodes. They would crash too",
        );
        return Some(text!(
            "Do not restart or evict {}, or {}.",
            words::list(pods),
            consequence
        ));
    }
    let Outage::Partial { ready } = outage else {
        return None;
    };
    let others = running
        .iter()
        .filter(|server| server.is_ready())
        .filter_map(|server| server.seen.name);
    let consequence = words::by_number(
        ready,
        "It may have the same fault",
        "They may have the same fault",
    );
    Some(text!(
        "Do not restart {}. {}.",
        words::list(others),
        consequence
    ))
}

/// How much of the API a failure takes away.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outage {
    /// The configuration is not in use.
    Hypothetical,
    Partial {
        ready: usize,
    },
    Total,
    /// No ready pod is in the input, but not all pods are.
    Unknown,
}

impl Outage {
    fn of(server: &Server, running: &[Server]) -> Self {
        let plane = server.plane;
        let ready = running.iter().filter(|server| server.is_ready()).count();
        // A crash after the dump was collected leaves open how its ready pods are now.
        let crashed_at = server.seen.crash.as_ref().and_then(|crash| crash.at);
        let is_after_dump = plane.lists.is_dump
            && server.seen.pod.is_none_or(|pod| pod.metadata.is_from_node)
            && crashed_at > plane.now();
        if server.seen.state.is_none() {
            Outage::Hypothetical
        } else if is_after_dump {
            Outage::Unknown
        } else if ready > 0 {
            Outage::Partial { ready }
        } else if server.seen.pod.is_some()
            && plane
                .namespace()
                .is_some_and(|namespace| plane.snapshot().pods.is_complete_in(namespace))
        {
            Outage::Total
        } else {
            Outage::Unknown
        }
    }

    fn impact(self) -> Impact {
        Impact::new(match self {
            Outage::Hypothetical => {
                "A server that starts with this configuration exits at once.".into()
            }
            Outage::Partial { ready } => {
                text!("The API is up on {}.", words::count(ready, "ready pod"))
            }
            Outage::Total => "The API is down: no kube-apiserver is ready.".into(),
            Outage::Unknown => "This server is down. It is unknown whether others are up.".into(),
        })
    }
}
