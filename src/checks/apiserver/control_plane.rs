//! One control plane, with the OIDC setting that its administrator wrote.

use jiff::Timestamp;

use crate::advice::{Api, Hosting, Target};
use crate::checks::apiserver::operator_conditions::Complaint;
use crate::checks::targets;
use crate::checks::view::View;
use crate::cluster::names::{APISERVER_NAMESPACE, CONFIG_NAMESPACE};
use crate::cluster::{
    AuthenticationSpec, ClusterName, Condition, Data, Deployment, Hosted, HostedNamespace, Lookup,
    Meta, Node, Object, OidcProvider, Operator, Origin, Pod, Release, Snapshot,
};
use crate::finding::{FieldPath, Place, Text, text};
use crate::load::Lists;
use crate::logs::{ServerLog, SidecarLog, Sighting};

/// The kube-apiservers of one cluster, and what the input holds about them.
pub struct ControlPlane<'a> {
    pub view: &'a View<'a>,
    /// `None` where pasted text does not say.
    pub namespace: Option<String>,
    pub hosted: Option<HostedNamespace<'a>>,
    pub release: Option<Release>,
    pub pods: Vec<&'a Pod>,
    pub logs: Vec<&'a ServerLog>,
    /// Those of all control planes.
    pub sidecar_logs: &'a [SidecarLog],
    /// The fatal errors of its etcd, after which that did not start again.
    pub etcd_exits: Vec<&'a Sighting>,
    /// The authentication configuration in pasted text.
    pub pasted_config: Option<&'a Origin>,
    pub lists: Lists,
    pub api: Api,
}

/// The OIDC setting in the object that a person may edit.
pub struct OidcSetting<'a> {
    pub object: &'a Meta,
    /// The path of `oidcProviders` in it.
    pub field: FieldPath,
    pub spec: &'a AuthenticationSpec,
    pub providers: &'a [OidcProvider],
    /// Where the CA ConfigMaps that it names belong.
    ca_namespace: &'a str,
}

/// The ConfigMap that a provider names for its CA.
#[derive(Clone, Copy)]
pub struct CaConfigMap<'a> {
    pub provider: usize,
    pub namespace: &'a str,
    pub name: &'a str,
    pub object: Lookup<'a, Data>,
}

/// A condition in which an operator complains about the OIDC setting.
pub struct OperatorRefusal<'a> {
    object: &'a Meta,
    index: usize,
    pub condition: &'a Condition,
    pub complaint: Complaint,
}

impl OperatorRefusal<'_> {
    pub fn place(&self) -> Place {
        self.object.cite(
            Condition::field(self.index, "message"),
            text!("The condition {}", self.condition.kind),
        )
    }
}

impl<'a> ControlPlane<'a> {
    pub fn new(view: &'a View<'a>, namespace: Option<&str>) -> Self {
        ControlPlane {
            view,
            namespace: namespace.map(String::from),
            hosted: None,
            release: view.release().cloned(),
            pods: Vec::new(),
            logs: Vec::new(),
            sidecar_logs: &[],
            etcd_exits: Vec::new(),
            pasted_config: None,
            lists: Lists::default(),
            api: Api::default(),
        }
    }

    pub fn snapshot(&self) -> &'a Snapshot {
        &self.view.snapshot
    }

    pub fn now(&self) -> Option<Timestamp> {
        self.view.cluster.now
    }

    pub fn namespace(&self) -> Option<&str> {
        self.namespace.as_deref()
    }

    /// Without a namespace, a Deployment's pod still shows by the two hashes in its name.
    pub fn is_hosted(&self) -> bool {
        let of_logs = self.logs.iter().filter_map(|log| log.pod.as_deref());
        let mut names = self.pods.iter().filter_map(|pod| pod.name()).chain(of_logs);
        let mut errors = self.logs.iter().filter_map(|log| log.death());
        let has_its_files = errors.any(|fatal| is_in_hypershifts_folder(&fatal.message));
        self.hosted.is_some()
            || (self.namespace.is_none() && (has_its_files || names.any(is_from_deployment)))
    }

    pub fn target(&self) -> Target {
        let name = self.cluster_name();
        let hosting = Hosting {
            namespace: self.namespace.clone(),
            cluster_namespace: name.map(|name| name.namespace.into()),
            cluster_name: name.map(|name| name.name.into()),
        };
        Target {
            hosting: self.is_hosted().then_some(hosting),
            release: self.release.clone(),
            ..targets::of(self.view.cluster, self.api)
        }
    }

    pub fn sidecar_log(&self, pod: &str, container: &str) -> Option<&'a SidecarLog> {
        let mut logs = self.sidecar_logs.iter();
        logs.find(|log| {
            log.pod == pod
                && log.container == container
                && Some(&*log.namespace) == self.namespace()
        })
    }

    /// Whether a pod's status is out of date, because its kubelet has stopped reporting.
    pub fn is_node_silent(&self, pod: &Pod) -> bool {
        let node = pod
            .spec
            .node_name
            .as_ref()
            .and_then(|name| self.snapshot().nodes.get(name));
        !pod.metadata.is_from_node && node.map_or(pod.has_stale_status(), Node::is_silent)
    }

    pub fn hosted_object(&self) -> Option<&'a Hosted> {
        self.hosted.as_ref()?.object()
    }

    pub fn hosted_name(&self) -> Option<String> {
        self.hosted
            .as_ref()
            .filter(|hosted| hosted.object().is_some())
            .map(HostedNamespace::name)
    }

    pub fn cluster_name(&self) -> Option<ClusterName<'_>> {
        self.hosted.as_ref()?.cluster_name()
    }

    /// The HostedCluster, if its operators are told to apply no change.
    pub fn paused(&self) -> Option<&'a Hosted> {
        self.hosted_object()
            .filter(|object| object.is_paused(self.now()))
    }

    pub fn deployment(&self) -> Option<&'a Deployment> {
        self.snapshot()
            .deployments
            .get_in(self.namespace()?, "kube-apiserver")
    }

    pub fn operator(&self) -> Option<&'a Operator> {
        if self.namespace() == Some(APISERVER_NAMESPACE) {
            self.snapshot().apiserver_operators.sole()
        } else {
            None
        }
    }

    /// The operator's own object, or else its ClusterOperator.
    pub fn reporting_operator(&self) -> Option<&'a Operator> {
        if self.namespace() != Some(APISERVER_NAMESPACE) {
            return None;
        }
        self.operator()
            .or(self.snapshot().cluster_operators.get("kube-apiserver"))
    }

    /// The operator, if a flag comes from its `unsupportedConfigOverrides`.
    pub fn overriding(&self, flag: &str) -> Option<&'a Operator> {
        self.operator()
            .filter(|operator| operator.overrides_flag(flag))
    }

    pub fn setting(&self) -> Option<OidcSetting<'a>> {
        if let Some(object) = self.hosted_object() {
            return Some(OidcSetting {
                object: &object.metadata,
                field: "spec.configuration.authentication.oidcProviders".into(),
                spec: &object.spec.configuration.authentication,
                providers: object.spec.configuration.authentication.providers(),
                ca_namespace: object.metadata.namespace()?,
            });
        }
        if self.namespace() != Some(APISERVER_NAMESPACE) {
            return None;
        }
        let object = self.snapshot().authentications.sole()?;
        Some(OidcSetting {
            object: &object.metadata,
            field: "spec.oidcProviders".into(),
            spec: &object.spec,
            providers: object.spec.providers(),
            ca_namespace: CONFIG_NAMESPACE,
        })
    }

    /// Whether the user's proposal changes the OIDC providers.
    pub fn has_proposed_setting(&self) -> bool {
        let Some(setting) = self
            .setting()
            .filter(|setting| self.view.is_proposed(setting.object))
        else {
            return false;
        };
        match self.view.cluster.observed.counterpart(setting.object) {
            Some(Object::HostedCluster(old) | Object::HostedControlPlane(old)) => {
                old.spec.configuration.authentication != *setting.spec
            }
            Some(Object::Authentication(old)) => old.spec != *setting.spec,
            _ => true,
        }
    }

    /// The object that holds the OIDC setting, in words. Operators overwrite everything that is
    /// made from it.
    pub fn setting_title(&self) -> Text {
        match self.cluster_name() {
            Some(name) => text!("HostedCluster {}", name),
            None if self.is_hosted() => "the HostedCluster".into(),
            None => "the Authentication object".into(),
        }
    }

    pub fn ca_config_map(&self, provider: usize) -> Option<CaConfigMap<'a>> {
        let setting = self.setting()?;
        let name = setting.providers.get(provider)?.issuer.ca.name.as_str();
        if name.is_empty() {
            return None;
        }
        let namespace = setting.ca_namespace;
        Some(CaConfigMap {
            provider,
            namespace,
            name,
            object: self.snapshot().config_maps.lookup_in(namespace, name),
        })
    }

    pub fn refusals(&self) -> Vec<OperatorRefusal<'a>> {
        let ca = self.ca_config_map(0).map(|ca| ca.name);
        let mut refusals = Vec::new();
        let mut read = |object: &'a Meta, conditions: &'a [Condition]| {
            for (index, condition) in conditions.iter().enumerate() {
                if let Some(complaint) = Complaint::of(condition, ca) {
                    refusals.push(OperatorRefusal {
                        object,
                        index,
                        condition,
                        complaint,
                    });
                }
            }
        };
        if let Some(hosted) = &self.hosted {
            for object in hosted.cluster.into_iter().chain(hosted.control_plane) {
                read(&object.metadata, &object.status.conditions);
            }
        } else if !self.is_hosted() {
            let snapshot = self.snapshot();
            let of_authentication = snapshot
                .auth_operators
                .sole()
                .or(snapshot.cluster_operators.get("authentication"));
            for operator in of_authentication
                .into_iter()
                .chain(self.reporting_operator())
            {
                read(&operator.metadata, &operator.status.conditions);
            }
        }
        refusals
    }

    pub fn ca_config_maps(&self) -> impl Iterator<Item = CaConfigMap<'a>> {
        let providers = self.setting().map_or(0, |setting| setting.providers.len());
        (0..providers).filter_map(|provider| self.ca_config_map(provider))
    }
}

/// HyperShift mounts its Secrets in these folders. People keep files of their own beside them.
fn is_in_hypershifts_folder(error: &str) -> bool {
    const FOLDERS: [&str; 11] = [
        "aggregator",
        "aggregator-ca",
        "client-ca",
        "etcd",
        "etcd-ca",
        "konnectivity-ca",
        "konnectivity-client",
        "kubelet",
        "kubelet-ca",
        "oidc-ca",
        "server",
    ];
    let below = error.split_once("/etc/kubernetes/certs/");
    let folder = below.and_then(|(_, rest)| rest.split_once('/'));
    folder.is_some_and(|(name, _)| FOLDERS.contains(&name))
}

/// `kube-apiserver-5d75b5b848-c9c8r`. Kubernetes' hashes have no vowels.
fn is_from_deployment(pod: &str) -> bool {
    match pod.split('-').collect::<Vec<_>>()[..] {
        [_, _, template, suffix] => {
            (8..=10).contains(&template.len())
                && suffix.len() == 5
                && !template.contains(['a', 'e', 'i', 'o', 'u'])
        }
        _ => false,
    }
}
