//! Puts one host's files together into the pod, ConfigMaps and logs that a dump would have.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};

use crate::catalogue::Program;
use crate::cluster::names::{APISERVER_CONTAINER, APISERVER_NAMESPACE};
use crate::cluster::{
    ContainerState, ContainerStatus, Detail, Distribution, Kind, Meta, Object, Pod, StateDetail,
};
use crate::finding::{Gap, text};
use crate::load::host_data::{InspectedStatus, Inspection, NodeData, Run};
use crate::load::paste::{Certainty, PastedRelease};
use crate::load::tree::Tree;
use crate::logs::ServerLog;

/// A server that cannot start exits, or fails its liveness probe, sooner than this.
const SETTLED: SignedDuration = SignedDuration::from_mins(5);

/// Fills the tree from its node data. Gives the latest time that the data shows.
pub fn assemble(tree: &mut Tree, gaps: &mut Vec<Gap>) -> Option<Timestamp> {
    let NodeData {
        host_name,
        date,
        manifest,
        mut revisions,
        config_maps,
        mut inspections,
        runs,
        layout,
        mut releases,
    } = std::mem::take(&mut tree.node);
    tree.node.layout = layout;
    inspections.sort_by_key(|inspection| {
        (
            inspection.status.created_at,
            inspection.status.metadata.attempt,
        )
    });
    let mut servers = Vec::new();
    for run in runs {
        servers.extend(sort_out(run, &inspections, host_name.as_deref(), tree));
    }
    let started = |run: &ServerRun| {
        let inspection = inspection_of(run.id.as_deref(), &inspections);
        inspection.and_then(|found| found.status.finished_at.max(found.status.created_at))
    };
    // A new revision is a new pod, whose attempts count from 0 again. So the time comes first.
    servers.sort_by_cached_key(|run| {
        let end = run.server.last.as_ref().and_then(|last| last.date(date));
        (
            end.or(started(run)).unwrap_or(Timestamp::MAX),
            run.attempt,
            run.server.death().is_some(),
            run.server.file().cloned(),
        )
    });
    let logged = servers
        .iter()
        .filter_map(|run| run.server.last.as_ref()?.date(date))
        .max();
    let now = date.max(logged);

    let mut by_pod: BTreeMap<Option<&str>, &Inspection> = BTreeMap::new();
    for inspection in inspections
        .iter()
        .filter(|found| found.status.metadata.name == APISERVER_CONTAINER)
    {
        by_pod.insert(inspection.status.labels.pod.as_deref(), inspection);
    }
    let mut pods: Vec<Pod> = by_pod
        .into_values()
        .map(|inspection| pod_of(inspection, now))
        .collect();
    let spec = manifest.or_else(|| {
        let (revision, pod) = revisions.pop_last()?;
        gaps.push(Gap::new(
            "The file manifests/kube-apiserver-pod.yaml was not collected.",
            text!(
                "The newest revision, {}, is assumed to be the one that runs.",
                revision
            ),
        ));
        Some(pod)
    });
    // An update replaces the server before the host, and leaves the old revisions on disk.
    let running = spec
        .as_ref()
        .and_then(|spec| releases.remove(&Some(spec.revision()?)));
    let release = running.or(releases.pop_last().map(|(_, release)| release));
    tree.release = release.map(|release| PastedRelease {
        release,
        certainty: Certainty::Stated,
    });
    tree.server_logs.extend(latest_runs(servers));
    if let Some(spec) = spec {
        let logged = tree
            .server_logs
            .iter()
            .filter(|log| log.namespace.as_deref() == Some(APISERVER_NAMESPACE));
        let name = logged.filter_map(|log| log.pod.clone()).next();
        let name = name.or(host_name
            .as_ref()
            .map(|host| format!("kube-apiserver-{host}")));
        add_static_pod(&mut pods, spec, name);
    }
    let has_server = !pods.is_empty() || !tree.server_logs.is_empty();
    if !has_server && let Some(host) = host_name {
        gaps.push(Gap::new(
            text!("The data of host {} has no kube-apiserver container.", host),
            "The host is a worker, or its kubelet never started one.",
        ));
    }
    tree.objects
        .extend(pods.into_iter().map(|pod| Object::Pod(Arc::new(pod))));
    tree.objects.extend(
        config_maps
            .into_values()
            .map(|data| Object::ConfigMap(Arc::new(data))),
    );
    if tree
        .objects
        .iter()
        .any(|object| object.meta().namespace() == Some(APISERVER_NAMESPACE))
        || tree.release.is_some()
    {
        tree.distribution = Some(Distribution::OpenShift);
    }
    tree.started = date;
    now
}

/// crictl takes the first digits of an ID for the whole.
fn inspection_of<'a>(id: Option<&str>, inspections: &'a [Inspection]) -> Option<&'a Inspection> {
    let id = id?;
    inspections
        .iter()
        .find(|inspection| inspection.status.id.starts_with(id))
}

/// One run of kube-apiserver.
struct ServerRun {
    id: Option<String>,
    attempt: Option<u32>,
    server: ServerLog,
}

/// Gives a run of kube-apiserver, and puts that of any other program into the tree.
fn sort_out(
    mut run: Run,
    inspections: &[Inspection],
    host: Option<&str>,
    tree: &mut Tree,
) -> Option<ServerRun> {
    if let Some(Inspection { status, .. }) = inspection_of(run.id.as_deref(), inspections) {
        run.speaker.program = Some(Program::named(&status.metadata.name));
        run.attempt = Some(status.metadata.attempt);
        run.speaker.namespace.clone_from(&status.labels.namespace);
        run.speaker.pod.clone_from(&status.labels.pod);
    }
    let (program, logs) = run
        .readings
        .into_iter()
        .find(|(program, _)| run.speaker.program == Some(*program))?;
    if program != Program::Apiserver {
        tree.add_logs(logs, &run.speaker);
        return None;
    }
    let mut server = ServerLog::new(&run.speaker);
    server.host = host.map(String::from);
    logs.servers.into_iter().for_each(|log| server.absorb(log));
    Some(ServerRun {
        id: run.id,
        attempt: run.attempt,
        server,
    })
}

/// Of each pod, the last run and the one before it. `runs` are in order, and one may be there
/// twice, or in several rotated files.
fn latest_runs(runs: Vec<ServerRun>) -> Vec<ServerLog> {
    let mut by_pod: BTreeMap<Option<String>, Vec<ServerRun>> = BTreeMap::new();
    for run in runs.into_iter().rev() {
        let later = by_pod.entry(run.server.pod.clone()).or_default();
        let same = later
            .iter()
            .position(|known| known.attempt.is_some() && known.attempt == run.attempt);
        match same {
            Some(index) => later[index].server.absorb(run.server),
            None if later.len() < 2 => later.push(run),
            None => {}
        }
    }
    let numbered = by_pod
        .into_values()
        .flat_map(|runs| runs.into_iter().enumerate());
    let log = |(age, mut run): (usize, ServerRun)| {
        run.server.is_previous = age > 0;
        run.server
    };
    numbered.map(log).collect()
}

fn pod_of(inspection: &Inspection, now: Option<Timestamp>) -> Pod {
    let labels = &inspection.status.labels;
    let mut pod = Pod {
        metadata: Meta {
            name: labels.pod.clone().unwrap_or(Pod::UNNAMED.into()),
            namespace: labels.namespace.clone(),
            kind: Kind::Pod,
            detail: Detail::Described,
            origin: inspection.origin.clone(),
            is_from_node: true,
            ..Meta::default()
        },
        is_unnamed: labels.pod.is_none(),
        ..Pod::default()
    };
    pod.status.container_statuses = vec![status_of(&inspection.status, now)];
    pod
}

fn status_of(status: &InspectedStatus, now: Option<Timestamp>) -> ContainerStatus {
    let detail = StateDetail {
        reason: status.reason.clone(),
        exit_code: status.exit_code,
        started_at: status.started_at,
        finished_at: status.finished_at,
        ..StateDetail::default()
    };
    let is_running = status.state == "CONTAINER_RUNNING";
    let has_settled = now
        .zip(status.started_at)
        .is_some_and(|(now, since)| now.duration_since(since) > SETTLED);
    ContainerStatus {
        name: APISERVER_CONTAINER.into(),
        ready: is_running && has_settled,
        restart_count: status.metadata.attempt,
        state: ContainerState {
            running: is_running.then(|| detail.clone()),
            terminated: (status.state == "CONTAINER_EXITED").then_some(detail),
            waiting: None,
        },
        last_state: ContainerState::default(),
    }
}

/// The manifest has the spec, and the runtime has the name and the status.
fn add_static_pod(pods: &mut Vec<Pod>, mut pod: Pod, name: Option<String>) {
    let running = pods
        .iter()
        .position(|known| known.metadata.namespace() == Some(APISERVER_NAMESPACE));
    let running = running.map(|index| pods.remove(index));
    let name = running
        .as_ref()
        .and_then(Pod::name)
        .map(String::from)
        .or(name);
    pod.is_unnamed = name.is_none();
    pod.metadata.name = name.unwrap_or(Pod::UNNAMED.into());
    pod.metadata.is_from_node = true;
    pod.status = running.map(|running| running.status).unwrap_or_default();
    pods.push(pod);
}
