//! One kube-apiserver, actual or would-be: how it fares, and how the replay says it should.

use super::crash::{self, Crash};
use super::files::Files;
use super::flags::Flags;
use super::given::Given;
use super::plane::Plane;
use super::replay::{CONFIG_FLAG, Launch, Rules, STRUCTURED_GATE, Startup, Stop};
use crate::cluster::*;
use crate::logs::ServerLog;
use crate::report::PodState;
#[allow(unused_imports)]
use crate::report::bridge::*;

/// Where a configuration that stands alone is taken to be mounted.
const USUAL_PATH: &str = "/etc/kubernetes/auth/auth.json";

pub struct Instance<'a> {
    /// Empty if it is no particular pod.
    pub name: &'a str,
    /// The pod, or the Deployment that would make one.
    pub object: Option<&'a Meta>,
    pub pod: Option<&'a Pod>,
    /// `None` for one that does not run: a template, or a configuration on trial.
    pub state: Option<PodState>,
    pub logs: Vec<&'a ServerLog>,
    pub launch: Launch<'a>,
    pub startup: Startup,
    /// What its log or its status says killed it.
    pub crash: Option<Crash>,
    /// The authentication configuration, where that comes from elsewhere than the pod's volumes.
    pub given: Option<Given<'a>>,
}

pub fn all<'a>(plane: &'a Plane<'a>, rules: Rules) -> Vec<Instance<'a>> {
    let has_status = |pod: &Pod| {
        pod.indexed_status(|name| name == APISERVER_CONTAINER)
            .map(|(_, status)| status.state(plane.now))
    };
    let is_failing = |pod: &Pod| has_status(pod) != Some(PodState::Ready);
    let mut instances = Vec::new();
    for pod in &plane.pods {
        // Lines pasted without a pod's name are those of the pod that fails.
        let logs: Vec<_> = plane
            .logs
            .iter()
            .copied()
            .filter(|log| {
                log.pod_name() == pod.metadata.name
                    || (log.pod_name().is_empty() && is_failing(pod))
            })
            .collect();
        let has_just_died = logs
            .iter()
            .any(|log| !log.is_previous && crash::fatal_of(log).is_some());
        let state = has_status(pod)
            .filter(|state| *state != PodState::Starting)
            .unwrap_or(if has_just_died {
                PodState::Crashing
            } else {
                PodState::Starting
            });
        instances.push(Instance::new(
            plane,
            rules,
            Some((&pod.metadata, &pod.spec)),
            |instance| Instance {
                name: &pod.metadata.name,
                pod: Some(pod),
                state: Some(state),
                logs,
                ..instance
            },
        ));
    }

    let mut only_logged: Vec<&str> = plane
        .logs
        .iter()
        .filter(|log| crash::fatal_of(log).is_some())
        .map(|log| log.pod_name())
        .collect();
    only_logged.retain(|name| {
        !plane
            .pods
            .iter()
            .any(|pod| pod.metadata.name == *name || name.is_empty())
    });
    only_logged.dedup();
    for name in only_logged {
        let logs: Vec<_> = plane
            .logs
            .iter()
            .copied()
            .filter(|log| log.pod_name() == name)
            .collect();
        // With a later log that lives on, the crash is history.
        let has_recovered = logs
            .iter()
            .any(|log| !log.is_previous && crash::fatal_of(log).is_none() && log.last.is_some());
        let state = Some(if has_recovered {
            PodState::Starting
        } else {
            PodState::Crashing
        });
        instances.push(Instance::new(plane, rules, None, |instance| Instance {
            name,
            state,
            logs,
            ..instance
        }));
    }

    if instances.is_empty() {
        let deployment = plane
            .snapshot
            .deployments
            .get_in(&plane.namespace, "kube-apiserver");
        let instance = Instance::new(
            plane,
            rules,
            deployment.map(|deployment| (&deployment.metadata, &deployment.spec.template.spec)),
            |instance| instance,
        );
        let degraded = crash::of_operator(plane);
        let is_worth_it = deployment.is_some() || instance.given.is_some() || degraded.is_some();
        instances.extend(is_worth_it.then(|| Instance {
            state: degraded.as_ref().map(|_| PodState::Crashing),
            crash: degraded,
            ..instance
        }));
    }
    instances
}

/// The plane's newest pod, or a typical one, started with another authentication configuration.
pub fn on_trial<'a>(plane: &'a Plane<'a>, rules: Rules, config: &'a Origin) -> Instance<'a> {
    let newest = plane
        .pods
        .iter()
        .filter(|pod| !pod.spec.containers.is_empty())
        .max_by_key(|pod| (revision(pod), pod.metadata.recency()));
    let deployment = plane
        .snapshot
        .deployments
        .get_in(&plane.namespace, "kube-apiserver")
        .map(|deployment| (&deployment.metadata, &deployment.spec.template.spec));
    Instance::new(
        plane,
        rules,
        newest.map(|pod| (&pod.metadata, &pod.spec)).or(deployment),
        |instance| Instance {
            given: Some(Given::OnTrial(config)),
            ..instance
        },
    )
}

pub fn revision(pod: &Pod) -> Option<u32> {
    pod.metadata.label("revision")?.parse().ok()
}

impl<'a> Instance<'a> {
    /// `describe` fills in what the spec does not say, before the replay runs.
    fn new(
        plane: &'a Plane<'a>,
        rules: Rules,
        source: Option<(&'a Meta, &'a PodSpec)>,
        describe: impl FnOnce(Self) -> Self,
    ) -> Self {
        let pod = source.and_then(|(_, spec)| {
            Some((
                spec,
                spec.containers
                    .iter()
                    .find(|container| container.name == APISERVER_CONTAINER)?,
            ))
        });
        let files = Files {
            snapshot: plane.snapshot,
            namespace: &plane.namespace,
            pod,
            overlay: Default::default(),
        };
        let flags = pod.map_or_else(
            || typical_flags(rules),
            |(_, container)| Flags::of(container, &files),
        );
        let generated = plane
            .snapshot
            .config_maps
            .get_in(&plane.namespace, "auth-config")
            .and_then(|config| Some(Given::Presumed(config, config.keys().next()?)));
        let given = generated
            .or(plane.pasted_config.map(Given::Pasted))
            .filter(|_| pod.is_none());
        let unknown = Startup {
            outcome: Err(Stop::Unknown(
                "the input shows neither the pod's spec nor its configuration".into(),
            )),
            config: None,
            document: None,
        };
        let launch = Launch {
            flags,
            files,
            rules,
        };
        let mut instance = describe(Instance {
            name: "",
            object: source.map(|(meta, _)| meta),
            pod: None,
            state: None,
            logs: Vec::new(),
            launch,
            startup: unknown,
            crash: None,
            given,
        });

        // Each master reads its own revision, so a configuration from elsewhere is not that of one that is ready.
        if instance.state == Some(PodState::Ready) && !plane.is_hosted() {
            instance.given = None;
        }
        if let Some(given) = instance.given {
            let Launch { flags, files, .. } = &mut instance.launch;
            let path = flags.last(CONFIG_FLAG).unwrap_or(USUAL_PATH).to_owned();
            flags.push(CONFIG_FLAG, &path);
            if flags.gate(STRUCTURED_GATE).is_none() {
                flags.push("feature-gates", &format!("{STRUCTURED_GATE}=true"));
            }
            files.overlay.insert(path, given.text());
        }
        if pod.is_some() || instance.given.is_some() {
            instance.startup = instance.launch.start();
        }
        instance.crash =
            crash::of(plane, &instance).filter(|_| instance.state != Some(PodState::Ready));
        instance.allow_for_abridgement();
        instance
    }

    /// The user has changed what it starts with, so its log and its status speak of another configuration.
    pub fn is_what_if(&self) -> bool {
        self.is_on_trial()
            || self.launch.files.has_what_if()
            || self.object.is_some_and(|object| object.is_what_if)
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
