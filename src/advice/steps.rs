//! Makes the steps for an intent.

use super::distributions::Logs;
use super::intents::CA_FILE;
use super::settings::{self, Owner};
use super::target::{Api, Approval, Target};
use super::{collect, components};
use crate::cluster::Distribution;
use crate::finding::{
    Action, Adviser, Clusters, Command, Component, Intent, Need, Risk, Setting, Site, Step, Task,
    Text, text,
};

impl Adviser for Target {
    fn steps(&self, intent: &Intent) -> Vec<Step> {
        if self.is_in(intent.clusters) {
            return self.steps_for(&intent.task, intent.text.clone());
        }
        let (lead, distribution) = match intent.clusters {
            Clusters::OpenShift | Clusters::Standalone if self.is_unknown() => {
                ("On OpenShift", Distribution::OpenShift)
            }
            Clusters::Other if self.is_unknown() => ("Outside OpenShift", Distribution::Kubernetes),
            _ => return Vec::new(),
        };
        let assumed = Target {
            distribution: Some(distribution),
            ..self.clone()
        };
        assumed.steps_for(&intent.task, text!("{}: {}", lead, intent.text))
    }
}

impl Target {
    fn steps_for(&self, task: &Task, text: Text) -> Vec<Step> {
        let step = match task {
            Task::Advise => Step::advise(text),
            Task::ChangeManually => Step::change_manually(text),
            Task::ChangeOnNode => Step::change_manually(text).on(Some(Site::Node)),
            Task::Look(component, words) => {
                self.call(text, *component, words.clone(), Risk::ReadOnly)
            }
            Task::Run(component, words) => {
                self.call(text, *component, words.clone(), Risk::Changes)
            }
            Task::LookOnNode(command) => self.on_node(text, command.clone()),
            Task::Pods(component) => self.pods(text, *component),
            Task::Log(component) => self.log(text, *component),
            Task::Edit(setting, flag) => return self.edit(text, *setting, flag.as_deref()),
            Task::RenewCertificates => self.renew(text),
            Task::Collect(Need::LogBundle | Need::Master) if self.has_log_bundle => Step::advise(
                "In the log-bundle, read bootstrap/journals/bootkube.log, and each host's logs under \
                 containers/. A master without a folder in control-plane/ did not answer.",
            ),
            Task::Collect(need) => collect::step(*need, self),
            Task::VerifyServer => self.verify_server(),
            Task::Approve => self.approve(text),
            Task::DeleteMachine(machine) => {
                let show = Command::new("oc get")
                    .then(machine.clone())
                    .words("-o wide");
                let delete = Command::new("oc delete").then(machine.clone());
                Step::destroy(text, show, "Delete this Machine?", delete).on(self.management())
            }
            Task::DeleteSecrets(_) if self.has_no_api() => return Vec::new(),
            Task::DeleteSecrets(secrets) => {
                let on_secrets = |verb| Command::new(verb).then(secrets.clone());
                Step::destroy(
                    text,
                    on_secrets("oc get"),
                    "Delete?",
                    on_secrets("oc delete"),
                )
            }
            Task::DeletePendingCsrs => {
                let pending = Command::new("oc get csr | grep 'kubelet.*Pending'");
                let delete = pending
                    .clone()
                    .words("|")
                    .word("cut -d' ' -f1")
                    .words("| xargs oc delete csr");
                Step::destroy(text, pending, "Delete these CSRs?", delete).on(self.guest())
            }
            Task::StoreCa(config_map, key) => {
                let store = Command::new("test -s")
                    .words(CA_FILE)
                    .words("&& oc set data")
                    .then(config_map.clone());
                let store = store
                    .words("--from-file")
                    .value(text!("{}={}", key, CA_FILE));
                self.through_api(text, Component::Management, Some(store), Risk::Changes)
            }
        };
        vec![step]
    }

    fn call(&self, text: Text, component: Component, words: Command, risk: Risk) -> Step {
        let command = components::client(component, self).map(|client| client.then(words));
        self.through_api(text, component, command, risk)
    }

    /// A hosted cluster's control plane can be reached whatever the state of its API.
    fn through_api(
        &self,
        text: Text,
        component: Component,
        command: Option<Command>,
        risk: Risk,
    ) -> Step {
        let site = components::site(component, self);
        match command {
            _ if self.has_no_api() && site != Some(Site::Management) => {
                Step::new(text!("When the API answers: {}", text), None, risk)
            }
            Some(command) => Step::new(text, Some(Action::Run(command)), risk).on(site),
            None => Step::new(text, None, risk),
        }
    }

    /// Some distributions have no shell on a node, or no control-plane host to log in to.
    fn on_node(&self, text: Text, command: Command) -> Step {
        match self.profile().map(|profile| profile.logs) {
            Some(Logs::Talos) => Step::advise(text),
            _ => Step::look(text, command).on(Some(Site::Node)),
        }
    }

    /// The name of a component's static pod, if the API cannot show that pod and its host must.
    fn on_its_host(&self, component: Component) -> Option<&'static str> {
        if self.hosting.is_some() || (self.api == Api::Up && self.is_openshift()) {
            return None;
        }
        components::static_pod(component)
    }

    /// Where the distribution keeps its servers' logs. Most use static pods.
    pub(super) fn server_logs(&self) -> Logs {
        self.profile()
            .map_or(Logs::StaticPods, |profile| profile.logs)
    }

    fn pods(&self, text: Text, component: Component) -> Step {
        let Some(name) = self.on_its_host(component) else {
            return self.call(
                text,
                component,
                components::pods(component, self),
                Risk::ReadOnly,
            );
        };
        match self.server_logs() {
            Logs::StaticPods => {
                self.on_node(text, Command::new("sudo crictl ps -a --name").words(name))
            }
            _ => self.log(text, component),
        }
    }

    fn log(&self, text: Text, component: Component) -> Step {
        let Some(name) = self.on_its_host(component) else {
            return self.call(
                text,
                component,
                components::log(component, self),
                Risk::ReadOnly,
            );
        };
        let command = match self.server_logs() {
            Logs::StaticPods => {
                let pattern = text!("/var/log/pods/*/{}/*.log", name);
                Command::new("sudo find /var/log/pods -path")
                    .value(pattern)
                    .words("| sudo xargs -r tail -n 50")
            }
            Logs::Journal(units) => Command::new("sudo journalctl -n 200").words(units),
            Logs::Talos | Logs::Provider => return Step::advise(text),
        };
        Step::look(text, command).on(Some(Site::Node))
    }

    fn edit(&self, text: Text, setting: Setting, flag: Option<&str>) -> Vec<Step> {
        let row = settings::row(setting);
        if let Some(profile) = self.profile() {
            let Some(place) = profile.server_flags else {
                return vec![profile.ask_the_provider()];
            };
            let holder = flag.map_or("The server's flags are".into(), |flag| {
                text!("--{} is", flag)
            });
            return vec![Step::change_manually(text!(
                "{} {} set in {}.",
                text,
                holder,
                place
            ))];
        }
        let owner = if self.hosting.is_some() {
            row.hosted
        } else {
            row.standalone
        };
        let step = match (owner, &self.hosting) {
            (Owner::Field { object, field }, _) if self.is_unknown() => {
                let text = text!("{} On OpenShift, see {} of {}.", text, field, object);
                return vec![Step::change_manually(text)];
            }
            _ if self.is_unknown() => return vec![Step::change_manually(text)],
            (Owner::Field { object, field }, _) => {
                let text = text!("{} See {} of {}.", text, field, object);
                self.call(
                    text,
                    Component::Management,
                    Command::new("edit").words(object),
                    Risk::Changes,
                )
            }
            (Owner::HostedClusterField(field), Some(hosting)) => {
                let text = text!("{} See {} of the HostedCluster.", text, field);
                self.call(
                    text,
                    Component::Management,
                    Command::new("edit").then(hosting.hosted_cluster()),
                    Risk::Changes,
                )
            }
            (Owner::Revision, _) => {
                let text = "The operator supplies this file. If only one master fails, give \
                            spec.forceRedeploymentReason a new value, and the file is written again. \
                            If all fail, the operator's log says why.";
                let edit = Command::new("edit kubeapiserver/cluster");
                self.call(text.into(), Component::Management, edit, Risk::Changes)
            }
            (Owner::Operator | Owner::HostedClusterField(_), _) => {
                let text = text!(
                    "{} An operator writes it and undoes a direct edit, so read that operator's log.",
                    text
                );
                let log = components::log(Component::ApiserverOperator, self);
                self.call(text, Component::ApiserverOperator, log, Risk::ReadOnly)
            }
        };
        match self.api {
            _ if self.hosting.is_some() => vec![step],
            Api::Up | Api::NotInstalled => vec![step],
            Api::InDoubt => {
                let caveat = text!(
                    "That needs a server on another master, so reboot none. {}",
                    self.without_a_server()
                );
                vec![step, Step::advise(caveat)]
            }
            Api::Down => vec![Step::advise(self.without_a_server()), step],
        }
    }

    /// From 4.18 a restore puts back etcd alone, so it loses data and leaves the bad revision.
    fn without_a_server(&self) -> &'static str {
        if self
            .release
            .as_ref()
            .is_some_and(|release| release.minor <= (4, 17))
        {
            "With no server up, the only documented recovery is an etcd restore, which loses later \
             changes. Ask Red Hat support first."
        } else {
            "With no server up, no documented procedure repairs this. Ask Red Hat support before \
             you change a master's files."
        }
    }

    fn renew(&self, text: Text) -> Step {
        let Some(renewal) = self.profile().and_then(|profile| profile.renewal) else {
            return Step::change_manually(text);
        };
        let command = renewal
            .command
            .map(|words| Action::Run(Command::new(words)));
        Step::new(text!("{} {}", text, renewal.how), command, Risk::Changes)
    }

    fn verify_server(&self) -> Step {
        let look = |text: &'static str, component, words| {
            self.call(text.into(), component, Command::new(words), Risk::ReadOnly)
        };
        if self.hosting.is_some() {
            look(
                "All pods become ready.",
                Component::Apiserver,
                "rollout status deployment/kube-apiserver",
            )
        } else if !self.is_openshift() {
            Step::look(
                "The server answers ok.",
                Command::new("kubectl get --raw /readyz"),
            )
        } else if self.has_no_api() {
            let containers = Command::new("sudo crictl ps --name '^kube-apiserver$'");
            Step::look("The container keeps running.", containers).on(Some(Site::Node))
        } else {
            look(
                "The operator is Available, and not Progressing or Degraded.",
                Component::Cluster,
                "get clusteroperator kube-apiserver",
            )
        }
    }

    /// The CSR's name is a placeholder, because a kubelet sends a new CSR every 15 minutes.
    fn approve(&self, text: Text) -> Step {
        let by_name = |text| {
            let verb = if self.is_openshift() {
                "adm certificate approve"
            } else {
                "certificate approve"
            };
            let on_csr = |verb| {
                self.client()
                    .words(verb)
                    .value_or(None::<&str>, "NEWEST_CSR")
            };
            Step::approve_one(text, on_csr("describe csr"), on_csr(verb))
        };
        let step = match &self.approval {
            Approval::ByScript(reason) => Step::new(
                text!("{} {}", text, reason),
                Some(Action::ApprovalScript),
                Risk::Changes,
            ),
            Approval::ByName(reason) => by_name(text!("{} {}", text, reason)),
            Approval::Unjudged => by_name(text),
            Approval::Unsafe(csr) => {
                let text = "Find out which host sends this request.";
                return self
                    .steps(&super::intents::describe_csr(csr.as_deref(), text))
                    .remove(0);
            }
        };
        step.on(self.guest())
    }
}
