//! Who renews a certificate, whether it recovers by itself, and what to do if it does not.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;
use serde_plain::derive_display_from_serialize;

use super::input::Input;
use super::judge::Judged;
use super::links::{ETCD, Presents, Renewal};
use crate::advice::intents;
use crate::cluster::Kind;
use crate::cluster::names::CONFIG_NAMESPACE;
use crate::finding::{Command, Component, Intent, Setting, Task, Text, text};
use crate::replay::tls::Fault;

/// Who renews a certificate on this release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum RenewedBy {
    KubeApiserverOperator,
    KubeControllerManagerOperator,
    AuthenticationOperator,
    EtcdOperator,
    MachineConfigOperator,
    Kubelet,
    Administrator,
    Nobody,
}

derive_display_from_serialize!(RenewedBy);

impl Renewal {
    pub fn by(self, input: &Input) -> RenewedBy {
        match self {
            Renewal::EtcdOperator { since } | Renewal::MachineConfigOperator { since }
                if !input.is_from(since) =>
            {
                RenewedBy::Nobody
            }
            Renewal::ApiserverOperator(_) => RenewedBy::KubeApiserverOperator,
            Renewal::ControllerManagerOperator(_) => RenewedBy::KubeControllerManagerOperator,
            Renewal::AuthenticationOperator => RenewedBy::AuthenticationOperator,
            Renewal::EtcdOperator { .. } => RenewedBy::EtcdOperator,
            Renewal::MachineConfigOperator { .. } => RenewedBy::MachineConfigOperator,
            Renewal::Kubelet => RenewedBy::Kubelet,
            Renewal::Administrator => RenewedBy::Administrator,
        }
    }
}

/// The steps that give these certificates a successor.
pub fn steps(group: &[&Judged], input: &Input) -> Vec<Intent> {
    let mut by_renewal: BTreeMap<Renewal, Vec<&Judged>> = BTreeMap::new();
    for judged in group {
        by_renewal
            .entry(judged.link.renewal)
            .or_default()
            .push(judged);
    }
    let steps = by_renewal.into_iter();
    steps
        .flat_map(|(renewal, alike)| steps_of(renewal, &alike, input))
        .collect()
}

fn steps_of(renewal: Renewal, alike: &[&Judged], input: &Input) -> Vec<Intent> {
    let is_renewed = renewal.by(input) != RenewedBy::Nobody;
    match renewal {
        Renewal::ApiserverOperator(namespace) => by_operator("kube-apiserver", namespace, alike),
        Renewal::ControllerManagerOperator(namespace) => {
            by_operator("kube-controller-manager", namespace, alike)
        }
        Renewal::AuthenticationOperator => vec![Intent::look(
            "The authentication operator renews it with a CSR, as soon as CSRs are signed. Check \
             both operators.",
            Component::Cluster,
            "get clusteroperator authentication kube-controller-manager",
        )],
        Renewal::EtcdOperator { .. }
            if is_renewed && !alike.iter().all(|judged| needs_only_a_new_leaf(judged)) =>
        {
            vec![
                Intent::look(
                    "Check the masters' clocks, and then the etcd operator.",
                    Component::Cluster,
                    "get clusteroperator etcd",
                ),
                Intent::advise(
                    "A new certificate alone does not help. Delete no Secret, and ask Red Hat support.",
                ),
            ]
        }
        Renewal::EtcdOperator { .. } if is_renewed => vec![
            Intent::new(
                "The etcd operator renews it, but only while the API is up. Delete the Secret, so \
                 that the operator issues a new one.",
                Task::DeleteSecrets(secrets(ETCD, alike)),
            ),
            Intent::advise("If the API is down, it does not recover. Ask Red Hat support."),
        ],
        Renewal::EtcdOperator { .. } => vec![Intent::advise(
            "On this release nothing renews it. Ask Red Hat support, and restart no master.",
        )],
        Renewal::MachineConfigOperator { .. } => vec![Intent::run(
            "It does not recover by itself. Regenerate it. That also rewrites the Machines' user \
             data; update any copy outside the cluster.",
            Component::Cluster,
            "adm ocp-certificates regenerate-machine-config-server-serving-cert",
        )],
        Renewal::Kubelet => vec![intents::list_csrs(
            "The kubelet asks for a new certificate when its own ends or its addresses change. Look \
             for its CSR, and check that before you approve it.",
        )],
        Renewal::Administrator => alike.iter().map(|judged| replace(judged)).collect(),
    }
}

/// A wrong clock, a bundle and a CA stay as they are when a Secret is issued again.
fn needs_only_a_new_leaf(judged: &Judged) -> bool {
    matches!(
        judged.outcome.fault,
        None | Some(Fault::Expired { ca: None, .. } | Fault::WrongName(_) | Fault::WrongUsage)
    )
}

fn by_operator(operator: &'static str, namespace: &str, alike: &[&Judged]) -> Vec<Intent> {
    // An operator reads the dates in the Secret's annotations, and not the certificate.
    let outlook = match alike[0].outcome.fault {
        None => "should have renewed it",
        Some(Fault::Expired { .. }) => "renews it by itself, even after it has expired",
        Some(_) => "may not replace it before it is due",
    };
    vec![
        Intent::look(
            text!(
                "The {} operator {}. Check the masters' clocks and the operator.",
                operator,
                outlook
            ),
            Component::Cluster,
            Command::new("get clusteroperator").words(operator),
        ),
        Intent::run(
            "If nothing changes in 10 minutes, force a renewal. oc marks this command as experimental.",
            Component::Cluster,
            Command::new("adm ocp-certificates regenerate-leaf").then(secrets(namespace, alike)),
        ),
    ]
}

/// The words that name the Secrets from which these certificates come.
fn secrets(namespace: &str, alike: &[&Judged]) -> Command {
    let names: BTreeSet<Text> = alike.iter().map(|judged| original(judged)).collect();
    let start = Command::new("-n").value(namespace);
    names.into_iter().fold(start, Command::value)
}

/// `secret/NAME`, without the revision of a copy.
pub fn original(judged: &Judged) -> Text {
    let name = match judged.link.presents {
        Presents::OfRevision(name) => name,
        _ => &judged.offer.name,
    };
    text!("{}/{}", Kind::Secret.for_oc(), name)
}

fn replace(judged: &Judged) -> Intent {
    if judged.offer.namespace != Some(CONFIG_NAMESPACE) {
        return Intent::edit(
            "OpenShift never renews it. Put a new certificate and key into the Secret that the \
             setting names.",
            Setting::NamedCertificates,
        );
    }
    Intent::run(
        "OpenShift never renews it. Get a new certificate with its chain, and store it.",
        Component::Cluster,
        Command::new("create secret tls -n")
            .words(CONFIG_NAMESPACE)
            .value(&judged.offer.name)
            .words("--cert")
            .value_or(None::<&str>, "CHAIN_FILE")
            .words("--key")
            .value_or(None::<&str>, "KEY_FILE")
            .words("--dry-run=client -o yaml | oc replace -f -"),
    )
}
