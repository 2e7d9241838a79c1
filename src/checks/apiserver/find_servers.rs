//! Finds the servers of a control plane, and replays the start of each.

use std::collections::{BTreeMap, HashSet};

use super::config_edit::{self, Edit};
use super::config_source::ConfigSource;
use super::control_plane::ControlPlane;
use super::crash;
use super::server::{Observation, Server, quotable};
use crate::cluster::names::{APISERVER_CONTAINER, AUTH_CONFIG_MAP, CA_BUNDLE_KEY};
use crate::cluster::{Kind, Meta, Origin, Pod, PodSpec, PodState};
use crate::finding::{FieldPath, Place, text, words};
use crate::logs::ServerLog;
use crate::replay::startup::{
    Files, Flags, Key, Rules, ServerSpec, Startup, Unknown, Workload, ca, ca_field,
};

/// `None` has the lines that were pasted without a pod's name.
type LogsByPod<'a> = BTreeMap<Option<&'a str>, Vec<&'a ServerLog>>;

/// The pods, and the servers that only a log shows. Without either, the one that would start.
pub fn of<'a>(plane: &'a ControlPlane<'a>, rules: Rules) -> Vec<Server<'a>> {
    let mut logs: LogsByPod = BTreeMap::new();
    for log in &plane.logs {
        logs.entry(log.pod.as_deref()).or_default().push(log);
    }
    let mut servers = Vec::new();
    for pod in &plane.pods {
        // An old replica is killed at the end of each rollout.
        if plane.is_hosted() && pod.is_terminating() && !pod.is_ready() {
            continue;
        }
        servers.push(replay(
            plane,
            rules,
            observe_pod(plane, pod, &logs),
            Some(&pod.spec),
        ));
        if let Some(seen) = observe_fallback(pod) {
            servers.push(replay(plane, rules, seen, Some(&pod.spec)));
        }
    }
    for seen in observe_logs(plane, logs) {
        servers.push(replay(plane, rules, seen, None));
    }
    if servers.is_empty()
        && let Some(seen) = observe_without_pods(plane)
    {
        let template = plane
            .deployment()
            .map(|deployment| &deployment.spec.template.spec);
        servers.push(replay(plane, rules, seen, template));
    }
    servers
}

/// The newest pod, or a typical one, started with another authentication configuration.
pub fn on_trial<'a>(plane: &'a ControlPlane<'a>, rules: Rules, config: &'a Origin) -> Server<'a> {
    with_config(plane, rules, ConfigSource::Flag(config), cite_start(config))
}

/// Likewise, with what the operator would write for the OIDC setting. `running` show whether it is
/// a build that writes a path for the CA.
pub fn of_setting<'a>(
    plane: &'a ControlPlane<'a>,
    rules: Rules,
    running: &[Server],
) -> Option<Server<'a>> {
    let setting = plane
        .setting()
        .filter(|setting| setting.spec.is_about_oidc())?;
    let mut cas = running
        .iter()
        .flat_map(Server::issuers)
        .map(|issuer| &*issuer.certificate_authority);
    let ca_path = cas.find(|value| ca::is_path(value));
    let ca_of = |provider| match (plane.ca_config_map(provider), ca_path) {
        (None, _) => String::new(),
        (Some(_), Some(path)) => path.into(),
        (Some(ca), None) => {
            let pem = ca
                .object
                .found()
                .and_then(|object| object.plain_text(CA_BUNDLE_KEY));
            pem.unwrap_or_default().into()
        }
    };
    let cas: Vec<String> = (0..setting.providers.len()).map(ca_of).collect();
    let source = super::oidc_setting::config(plane, running, &cas, rules)?;
    let place = setting
        .object
        .cite(setting.field.clone(), "The OIDC setting");
    Some(with_config(plane, rules, source, place))
}

fn with_config<'a>(
    plane: &'a ControlPlane<'a>,
    rules: Rules,
    source: ConfigSource<'a>,
    place: Place,
) -> Server<'a> {
    let with_spec = plane
        .pods
        .iter()
        .filter(|pod| !pod.spec.containers.is_empty());
    let newest = with_spec.max_by_key(|pod| (pod.revision(), pod.metadata.recency()));
    let (object, pod) = match (newest, plane.deployment()) {
        (Some(pod), _) => (Some(&pod.metadata), Some(&pod.spec)),
        (None, Some(deployment)) => (
            Some(&deployment.metadata),
            Some(&deployment.spec.template.spec),
        ),
        (None, None) => (None, None),
    };
    start(
        plane,
        not_running(object, place),
        spec_of(files_of(plane, pod, None), rules),
        Some(source),
    )
}

fn observe_pod<'a>(
    plane: &ControlPlane<'a>,
    pod: &'a Pod,
    all_logs: &LogsByPod<'a>,
) -> Observation<'a> {
    let reported = pod
        .apiserver_status()
        .map(|status| status.state(plane.now()));
    let mut logs = all_logs
        .get(&Some(&*pod.metadata.name))
        .cloned()
        .unwrap_or_default();
    // Lines pasted without a pod's name are those of the pod that fails.
    if reported != Some(PodState::Ready) {
        logs.splice(0..0, all_logs.get(&None).into_iter().flatten().copied());
    }
    let has_died = logs
        .iter()
        .any(|log| !log.is_previous && log.death().is_some());
    let state = match reported {
        _ if plane.is_node_silent(pod) && !has_died => PodState::Unknown,
        Some(PodState::Crashing)
            if pod
                .apiserver_status()
                .is_some_and(|status| status.follows_a_reboot())
                && crash::last(plane, Some(pod), &logs).is_none() =>
        {
            PodState::Starting
        }
        Some(state @ (PodState::Ready | PodState::Crashing)) => state,
        _ if has_died => PodState::Crashing,
        _ => PodState::Starting,
    };
    let crash = match state {
        PodState::Ready | PodState::Unknown => None,
        PodState::Crashing => crash::last(plane, Some(pod), &logs),
        PodState::Starting | PodState::NotReady => crash::in_events(plane, pod),
    };
    let place = match pod.apiserver_status() {
        Some(status) if state == PodState::Crashing => {
            let note = match status.restart_count {
                0 => "The pod crashes".into(),
                count => text!(
                    "The pod crashes, after {}",
                    words::count(count as usize, "restart")
                ),
            };
            pod.metadata
                .cite(pod.field_of(status).below("state.waiting.reason"), note)
        }
        _ => pod.metadata.cite("metadata.name", "The pod"),
    };
    // A manifest alone does not show that the pod runs, or tries to.
    if pod.metadata.is_from_node && reported.is_none() && logs.is_empty() {
        return not_running(Some(&pod.metadata), place);
    }
    Observation {
        name: pod.name(),
        object: Some(&pod.metadata),
        pod: Some(pod),
        state: Some(state),
        logs,
        crash,
        place,
        failed_revision: None,
    }
}

/// A single node goes back to its last good revision after five minutes, and is then ready. This is
/// the server of the revision that failed.
fn observe_fallback(pod: &Pod) -> Option<Observation<'_>> {
    let revision = pod.failed_revision()?;
    let note = text!("The pod runs in place of revision {}", revision);
    let place = pod.metadata.origin.cite_within(
        &"metadata.annotations".into(),
        &["fallback-for-revision"],
        note,
    );
    Some(Observation {
        state: Some(PodState::Crashing),
        failed_revision: Some(revision),
        ..not_running(Some(&pod.metadata), place)
    })
}

/// The servers whose fatal error is in the input, and whose pod is not.
fn observe_logs<'a>(plane: &ControlPlane<'a>, by_pod: LogsByPod<'a>) -> Vec<Observation<'a>> {
    let pods: HashSet<Option<&str>> = plane.pods.iter().map(|pod| pod.name()).collect();
    let mut all = Vec::new();
    // Each log without a pod's name is that of another server.
    let servers = by_pod.into_iter().flat_map(|(name, logs)| match name {
        None if pods.is_empty() && logs.iter().all(|log| !log.is_previous) => {
            logs.into_iter().map(|log| (None, vec![log])).collect()
        }
        _ => vec![(name, logs)],
    });
    for (name, logs) in servers {
        if pods.contains(&name) {
            continue;
        }
        let Some(crash) = crash::last(plane, None, &logs) else {
            continue;
        };
        // A log without a pod's name is that of the pod that fails, or is history. But one that is
        // newer than the dump shows what has happened since.
        let is_newer = crash
            .at
            .zip(plane.now())
            .is_some_and(|(crashed, dumped)| crashed > dumped);
        if name.is_none()
            && !pods.is_empty()
            && !(is_newer && plane.pods.iter().all(|pod| pod.is_ready()))
        {
            continue;
        }
        // With a later log that has no fatal error, the crash is history.
        let has_recovered = logs
            .iter()
            .any(|log| !log.is_previous && log.death().is_none() && log.last.is_some());
        all.push(Observation {
            name,
            object: None,
            pod: None,
            state: Some(if has_recovered {
                PodState::Starting
            } else {
                PodState::Crashing
            }),
            logs,
            place: crash.place.clone(),
            crash: (!has_recovered).then_some(crash),
            failed_revision: None,
        });
    }
    all
}

/// A server that only an operator's condition, a Deployment or a configuration shows.
fn observe_without_pods<'a>(plane: &'a ControlPlane<'a>) -> Option<Observation<'a>> {
    let deployment = plane.deployment().map(|deployment| &deployment.metadata);
    if let Some(degraded) = plane.reporting_operator().and_then(crash::in_conditions) {
        return Some(Observation {
            state: Some(PodState::Crashing),
            crash: degraded.crash,
            ..not_running(deployment, degraded.place)
        });
    }
    let place = match (deployment, loose_config(plane)) {
        (Some(deployment), _) => deployment.cite("metadata.name", "The Deployment"),
        (None, Some(ConfigSource::Generated(key))) => {
            key.cite(&[], "The authentication configuration")
        }
        (None, Some(ConfigSource::Pasted(config) | ConfigSource::Flag(config))) => {
            cite_start(config)
        }
        (None, Some(ConfigSource::PastedFlags(flags))) => {
            flags.cite(&FieldPath::default(), "The --oidc-* flags")
        }
        (None, None | Some(ConfigSource::Object(_))) => return None,
    };
    Some(not_running(deployment, place))
}

fn not_running(object: Option<&Meta>, place: Place) -> Observation<'_> {
    Observation {
        name: None,
        object,
        pod: None,
        state: None,
        logs: Vec::new(),
        crash: None,
        place,
        failed_revision: None,
    }
}

fn cite_start(config: &Origin) -> Place {
    config.cite_within(
        &FieldPath::default(),
        &[quotable(config, &FieldPath::default())],
        "The authentication configuration",
    )
}

/// A configuration that the input holds, though no pod's spec leads to it.
fn loose_config<'a>(plane: &'a ControlPlane<'a>) -> Option<ConfigSource<'a>> {
    let generated = files_of(plane, None, None)
        .object(Kind::ConfigMap, AUTH_CONFIG_MAP)
        .found();
    let key = generated.and_then(|object| {
        Some(Key {
            object,
            name: object.keys().next()?.into(),
        })
    });
    key.map(ConfigSource::Generated)
        .or(plane.pasted_config.map(ConfigSource::pasted))
}

fn files_of<'a>(
    plane: &'a ControlPlane<'a>,
    pod: Option<&'a PodSpec>,
    revision: Option<u32>,
) -> Files<'a> {
    let workload = pod.and_then(|pod| {
        let container = pod
            .containers
            .iter()
            .find(|container| container.name == APISERVER_CONTAINER)?;
        Some(Workload { pod, container })
    });
    Files {
        snapshot: plane.snapshot(),
        namespace: plane.namespace(),
        workload,
        overlay: Default::default(),
        revision,
        has_started: false,
    }
}

fn spec_of(files: Files<'_>, rules: Rules) -> ServerSpec<'_> {
    let flags = match files.workload {
        Some(workload) => Flags::of(workload.container, &files),
        None => typical_flags(rules),
    };
    ServerSpec {
        flags,
        files,
        rules,
    }
}

/// The flags that bear on an authentication configuration, as they are by default.
fn typical_flags(rules: Rules) -> Flags {
    let mut flags = Flags::default();
    flags.push("service-account-issuer", "https://kubernetes.default.svc");
    if rules.is_openshift {
        flags.push("anonymous-auth", "true");
        // Hosted control planes have this file and standalone ones do not, so it is left unknown.
        flags.push(
            "egress-selector-config-file",
            "/etc/kubernetes/egress-selector/config.yaml",
        );
    }
    flags
}

fn replay<'a>(
    plane: &'a ControlPlane<'a>,
    rules: Rules,
    seen: Observation<'a>,
    pod: Option<&'a PodSpec>,
) -> Server<'a> {
    let files = Files {
        has_started: seen.state == Some(PodState::Crashing)
            && seen.crash.is_some()
            && !plane.view.has_proposal(),
        ..files_of(plane, pod, seen.failed_revision)
    };
    let spec = spec_of(files, rules);
    // Each master reads its own revision, so a configuration from elsewhere is not that of one that
    // is ready.
    let is_ready_master = seen.state == Some(PodState::Ready) && !plane.is_hosted();
    let config_source = if spec.files.workload.is_some() || is_ready_master {
        None
    } else {
        loose_config(plane)
    };
    start(plane, seen, spec, config_source)
}

fn start<'a>(
    plane: &'a ControlPlane<'a>,
    seen: Observation<'a>,
    mut spec: ServerSpec<'a>,
    config_source: Option<ConfigSource<'a>>,
) -> Server<'a> {
    let startup = match &config_source {
        Some(source) => source.start(&mut spec, seen.crash.as_ref().map(|crash| &crash.failure)),
        None if spec.files.workload.is_some() => {
            let startup = spec.start();
            let edits = copies_of_proposed_cas(plane, &startup);
            if edits.is_empty() {
                startup
            } else {
                spec = config_edit::apply(edits, &spec, startup.document.as_ref());
                spec.start()
            }
        }
        None => Startup::unknown(Unknown::PodNotCollected),
    };
    Server {
        plane,
        seen,
        spec,
        startup,
        before: None,
        config_source,
    }
}

/// Where the configuration holds a copy of a CA ConfigMap, the operator would copy a proposed one
/// too.
fn copies_of_proposed_cas(plane: &ControlPlane, startup: &Startup) -> Vec<Edit> {
    if !plane.view.has_proposal() || plane.paused().is_some() {
        return Vec::new();
    }
    let observed = &plane.view.cluster.observed.config_maps;
    let edits = plane.ca_config_maps().filter_map(|ca| {
        let old = observed
            .get_in(ca.namespace, ca.name)?
            .text(CA_BUNDLE_KEY)?;
        let new = ca.object.found()?.text(CA_BUNDLE_KEY)?;
        let in_use = &startup
            .config
            .as_ref()?
            .jwt
            .get(ca.provider)?
            .issuer
            .certificate_authority;
        (*in_use == old && new != old).then(|| Edit::SetField(ca_field(ca.provider), new.into()))
    });
    edits.collect()
}
