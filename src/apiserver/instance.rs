//! One kube-apiserver, actual or would-be: how it fares, and how the replay says it should.

use super::crash::{self, Crash};
use super::files::Files;
use super::flags::Flags;
use super::plane::Plane;
use super::replay::{CONFIG_FLAG, Failure, Fault, Launch, Rules, STRUCTURED_GATE, Startup, Stop};
use crate::cluster::*;
use crate::logs::ServerLog;
use crate::report::{Evidence, PodState};

/// Where a configuration that stands alone is taken to be mounted.
const USUAL_PATH: &str = "/etc/kubernetes/auth/auth.json";

const TYPE_META: &str = "apiVersion: apiserver.config.k8s.io/v1alpha1\nkind: AuthenticationConfiguration\n";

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

#[derive(Clone, Copy)]
pub enum Given<'a> {
    /// With `--auth-config`.
    OnTrial(&'a Origin),
    /// In a ticket, where it may be abridged.
    Pasted(&'a Origin),
    /// ConfigMap `auth-config`, for a pod whose spec is not in the input.
    Presumed(&'a Data, &'a str),
}

pub fn all<'a>(plane: &'a Plane<'a>, rules: Rules) -> Vec<Instance<'a>> {
    let has_status =
        |pod: &Pod| pod.status_of(|name| name == APISERVER_CONTAINER).map(|(_, status)| status.state(plane.now));
    let is_failing = |pod: &Pod| has_status(pod) != Some(PodState::Ready);
    let mut instances = Vec::new();
    for pod in &plane.pods {
        // Lines pasted without a pod's name are those of the pod that fails.
        let logs: Vec<_> = plane
            .logs
            .iter()
            .copied()
            .filter(|log| log.pod == pod.metadata.name || (log.pod.is_empty() && is_failing(pod)))
            .collect();
        let has_just_died = logs.iter().any(|log| !log.is_previous && crash::fatal_of(log).is_some());
        let state = has_status(pod).filter(|state| *state != PodState::Starting).unwrap_or(if has_just_died {
            PodState::Crashing
        } else {
            PodState::Starting
        });
        instances.push(Instance::new(plane, rules, Some((&pod.metadata, &pod.spec)), |instance| Instance {
            name: &pod.metadata.name,
            pod: Some(pod),
            state: Some(state),
            logs,
            ..instance
        }));
    }

    let mut only_logged: Vec<&str> =
        plane.logs.iter().filter(|log| crash::fatal_of(log).is_some()).map(|log| log.pod.as_str()).collect();
    only_logged.retain(|name| !plane.pods.iter().any(|pod| pod.metadata.name == *name || name.is_empty()));
    only_logged.dedup();
    for name in only_logged {
        let logs: Vec<_> = plane.logs.iter().copied().filter(|log| log.pod == name).collect();
        // With a later log that lives on, the crash is history.
        let has_recovered =
            logs.iter().any(|log| !log.is_previous && crash::fatal_of(log).is_none() && log.last.is_some());
        let state = Some(if has_recovered { PodState::Starting } else { PodState::Crashing });
        instances.push(Instance::new(plane, rules, None, |instance| Instance { name, state, logs, ..instance }));
    }

    if instances.is_empty() {
        let deployment = plane.snapshot.deployments.get(&plane.namespace, "kube-apiserver");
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
        .get(&plane.namespace, "kube-apiserver")
        .map(|deployment| (&deployment.metadata, &deployment.spec.template.spec));
    Instance::new(plane, rules, newest.map(|pod| (&pod.metadata, &pod.spec)).or(deployment), |instance| Instance {
        given: Some(Given::OnTrial(config)),
        ..instance
    })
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
            Some((spec, spec.containers.iter().find(|container| container.name == APISERVER_CONTAINER)?))
        });
        let files = Files { snapshot: plane.snapshot, namespace: &plane.namespace, pod, overlay: Default::default() };
        let flags = pod.map_or_else(|| typical_flags(rules), |(_, container)| Flags::of(container, &files));
        let generated = plane
            .snapshot
            .config_maps
            .get(&plane.namespace, "auth-config")
            .and_then(|config| Some(Given::Presumed(config, config.keys().next()?)));
        let given = generated.or(plane.pasted_config.map(Given::Pasted)).filter(|_| pod.is_none());
        let unknown = Startup {
            outcome: Err(Stop::Unknown("the input shows neither the pod's spec nor its configuration".into())),
            config: None,
            document: None,
        };
        let launch = Launch { flags, files, rules };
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
        instance.crash = crash::of(plane, &instance).filter(|_| instance.state != Some(PodState::Ready));
        instance.allow_for_abridgement();
        instance
    }

    /// A pasted or presumed configuration proves only what it shows to be wrong, and never that the server starts.
    fn allow_for_abridgement(&mut self) {
        let text = match self.given {
            Some(Given::Pasted(config)) => &*config.text,
            Some(Given::Presumed(..)) => "",
            _ => return,
        };
        let is_whole =
            !text.contains("...") && !text.contains('…') && (text.is_empty() || text.trim_start().starts_with('{'));
        let is_confirmed = |field: &Option<String>| {
            self.crash.as_ref().is_some_and(|crash| {
                crash.failure.errors.iter().any(|error| error.field.is_some() && error.field == *field)
            })
        };
        let ca = self.startup.failure().and_then(|failure| super::replay::refused_ca(&failure.errors));
        let ca = ca.and_then(|index| Some(&self.startup.config.as_ref()?.jwt.get(index)?.issuer.certificate_authority));
        let is_ca_elided = ca
            .filter(|ca| !ca.starts_with(super::replay::ca::BASE64_OF_BEGIN))
            .is_some_and(|ca| ["...", "…", "<", "REDACTED", "redacted", "xxx"].iter().any(|sign| ca.contains(sign)));
        let stands = |failure: &Failure| {
            let mut errors = failure.errors.clone();
            errors.retain(|error| match error.field.as_deref() {
                Some(field) if field.ends_with(".certificateAuthority") => {
                    failure.fault == Fault::CaIsPath || (!is_ca_elided && (is_whole || is_confirmed(&error.field)))
                }
                _ => is_whole || is_confirmed(&error.field),
            });
            let message = errors.iter().map(|error| &*error.message).collect::<Vec<_>>().join(", ");
            let fault = if super::replay::refused_ca(&errors).is_none() && failure.fault == Fault::CaNotPem {
                Fault::ConfigInvalid
            } else {
                failure.fault
            };
            (!errors.is_empty()).then(|| Failure { fault, errors, message, culprit: String::new() })
        };
        let unknown = || Stop::Unknown("the input has a configuration, but not the pod's flags and files".into());
        self.startup.outcome = Err(self.startup.failure().and_then(stands).map_or_else(unknown, Stop::Refused));
    }

    /// The user has changed what it starts with, so its log and its status speak of another configuration.
    pub fn is_what_if(&self) -> bool {
        matches!(self.given, Some(Given::OnTrial(_)))
            || self.launch.files.has_what_if()
            || self.object.is_some_and(|object| object.is_what_if)
    }

    /// Cites a field of the authentication configuration, wherever that lies.
    pub fn cite_config(&self, field: &str, note: &str) -> Option<Evidence> {
        let path = self.launch.flags.last(CONFIG_FLAG)?;
        let (holder, key) = match self.given {
            Some(Given::OnTrial(config) | Given::Pasted(config)) => return Some(cite_field(config, field, note)),
            Some(Given::Presumed(config, key)) => (config, key.to_owned()),
            None => self.launch.files.resolve(path).source?,
        };
        let inner = cite_field(&Origin::new(&File::default(), 1, &holder.text(&key)?), field, "");
        let just_the_key = inner.text.split_inclusive(':').next().unwrap_or_default();
        Some(holder.cite_key(&key, &[&inner.text, just_the_key], note))
    }

    /// Cites where a flag is set: OpenShift's file, or else the pod.
    pub fn cite_flag(&self, flag: &str, note: &str) -> Option<Evidence> {
        let Launch { flags, files, .. } = &self.launch;
        let name = format!("\"{flag}\"");
        let with_value = format!("{name}:[\"{}\"]", flags.last(flag)?);
        let file = flags.last(super::flags::OPENSHIFT_CONFIG).and_then(|path| files.resolve(path).source);
        match file.filter(|(holder, key)| holder.text(key).is_some_and(|text| text.contains(flag))) {
            Some((holder, key)) => Some(holder.cite_key(&key, &[&with_value, &name, flag], note)),
            None => files
                .pod
                .and(self.object)
                .map(|object| object.origin.cite_within(&["spec"], &[&format!("--{flag}")], note)),
        }
    }
}

/// A CA's value is quoted only if it is a path: anything else there may be a key.
fn cite_field(config: &Origin, field: &str, note: &str) -> Evidence {
    let mut evidence = config.cite(field, note);
    if let Some((key, value)) = evidence.text.split_once(':')
        && key.contains("certificateAuthority")
        && !super::replay::ca::is_path(value.trim().trim_matches(['"', '\'']))
    {
        evidence.text = format!("{key}:");
    }
    evidence
}

impl Given<'_> {
    fn text(self) -> String {
        match self {
            Given::OnTrial(config) => config.text.to_string(),
            Given::Presumed(config, key) => config.text(key).unwrap_or_default().into(),
            Given::Pasted(config)
                if config.text.contains("apiVersion") || config.text.trim_start().starts_with('{') =>
            {
                config.text.to_string()
            }
            // People paste only the part that they think matters.
            Given::Pasted(config) if !config.text.contains("jwt") => {
                let field = config.text.trim().trim_end_matches(',');
                format!("{TYPE_META}jwt: [{{issuer: {{{field}}}}}]\n")
            }
            Given::Pasted(config) => {
                let margin = " ".repeat(documents::indent(&config.text));
                TYPE_META.lines().fold(config.text.to_string(), |text, line| format!("{text}\n{margin}{line}"))
            }
        }
    }
}

/// The flags that bear on an authentication configuration, as they are by default.
fn typical_flags(rules: Rules) -> Flags {
    let mut flags = Flags::default();
    flags.push("service-account-issuer", "https://kubernetes.default.svc");
    if rules.is_openshift {
        flags.push("anonymous-auth", "true");
        // Hosted control planes have this file and standalone ones do not, so it is left unknown.
        flags.push("egress-selector-config-file", "/etc/kubernetes/egress-selector/config.yaml");
    }
    flags
}
