//! Works out how a cluster's approver is set up, and what its kubelets serve.

use super::replay::{Behaviour, Live, LiveCertificate, MachineSource, Replayer, Rules, Setup};
use crate::cluster::*;
use crate::load::{Cluster, ReleaseSource};
use crate::logs::approver::Served;
#[allow(unused_imports)]
use crate::report::bridge::*;
use jiff::Timestamp;
use std::collections::HashMap;

pub const CONFIG_MAP: &str = "machine-approver-config";
pub const CONFIG_KEY: &str = "config.yaml";

pub fn rules(cluster: &Cluster) -> Rules {
    let mut rules = Rules::of(release(cluster).as_ref());
    rules.are_assumed |= cluster.release_source == ReleaseSource::Prose;
    if cluster.logs.iter().any(|log| log.counts_egress_ips)
        && cluster.release_source != ReleaseSource::Flag
    {
        rules = rules.with(Behaviour::MachineOnly);
        rules.are_assumed = true;
    }
    rules
}

pub fn of(cluster: &Cluster) -> Setup {
    let mut setup = Setup {
        rules: rules(cluster),
        now: cluster.now.or_else(|| latest_time(&cluster.snapshot)),
        approvers: approvers(cluster),
        is_client_flow_disabled: is_client_flow_disabled(cluster),
        logged_certificates: HashMap::new(),
        issued_certificates: HashMap::new(),
        issued_since_logged: Default::default(),
        failed_renewal: Default::default(),
    };
    read_certificates(cluster, &mut setup);
    let_log_settle_boundary(cluster, &mut setup);
    setup
}

/// The approvers' containers: those that run, then those that the Deployments ask for.
fn containers(cluster: &Cluster) -> Vec<&Container> {
    let namespace = &cluster.approver_namespace;
    let deployments = cluster
        .snapshot
        .deployments
        .within(namespace)
        .map(|deployment| &deployment.spec.template.spec);
    let pods = cluster
        .snapshot
        .pods
        .within(namespace)
        .filter(|pod| !pod.is_finished())
        .map(|pod| &pod.spec);
    pods.chain(deployments)
        .flat_map(|spec| &spec.containers)
        .filter(|container| is_approver_container(&container.name))
        .collect()
}

/// During an update the approver's own version is not yet, or no longer, the cluster's.
pub fn release(cluster: &Cluster) -> Option<Release> {
    let mut variables = containers(cluster)
        .into_iter()
        .flat_map(|container| &container.env);
    let own = variables
        .find(|variable| variable.name == "RELEASE_VERSION")
        .and_then(|variable| variable.value.as_ref()?.parse().ok());
    own.filter(|_| cluster.release_source != ReleaseSource::Flag)
        .or(cluster.release.clone())
}

fn approvers(cluster: &Cluster) -> Vec<Vec<MachineSource>> {
    let usual = |kind| MachineSource {
        kind,
        namespace: cluster
            .hosted_name
            .as_ref()
            .map(|_| cluster.approver_namespace.clone()),
    };
    let default_kind = if cluster.is_hosted() {
        Kind::CapiMachine
    } else {
        Kind::Machine
    };
    let mut approvers: Vec<Vec<MachineSource>> = Vec::new();
    for container in containers(cluster) {
        let values = |flag: &'static str| {
            container
                .command
                .iter()
                .chain(&container.args)
                .filter_map(move |word| word.strip_prefix(flag))
        };
        let kind = |group: &str| {
            if group.starts_with(Kind::CapiMachine.group()) {
                Kind::CapiMachine
            } else {
                Kind::Machine
            }
        };
        let mut kinds: Vec<Kind> = values("--api-group-version=")
            .chain(values("--apigroup="))
            .map(kind)
            .collect();
        if kinds.is_empty() {
            kinds.push(default_kind);
        }
        let namespace = values("--machine-namespace=")
            .next_back()
            .filter(|name| !name.is_empty() && !name.contains('$'));
        let source = |kind| {
            namespace.map_or(usual(kind), |namespace| MachineSource {
                kind,
                namespace: Some(namespace.into()),
            })
        };
        let sources: Vec<MachineSource> = kinds.into_iter().map(source).collect();
        if !approvers.contains(&sources) {
            approvers.push(sources);
        }
    }

    // With nothing to show which approvers run, each kind of Machine is taken to have its own.
    let are_all_shown = cluster
        .snapshot
        .deployments
        .is_complete_in(&cluster.approver_namespace)
        && !approvers.is_empty();
    let has_capi = cluster
        .snapshot
        .capi_machines
        .within(CLUSTER_API_NAMESPACE)
        .next()
        .is_some();
    for kind in [Some(default_kind), has_capi.then_some(Kind::CapiMachine)]
        .into_iter()
        .flatten()
    {
        if !are_all_shown && !approvers.iter().flatten().any(|source| source.kind == kind) {
            approvers.push(vec![usual(kind)]);
        }
    }
    approvers.sort_by_key(|sources| sources.first().map(|source| source.kind));
    approvers
}

/// The file is read once, at start, so the log knows better than the ConfigMap. A broken file means enabled.
fn is_client_flow_disabled(cluster: &Cluster) -> bool {
    let config = cluster
        .snapshot
        .config_maps
        .get_in(&cluster.approver_namespace, CONFIG_MAP);
    let logged = cluster.logs.iter().find_map(|log| log.client_flow.as_ref());
    match logged.filter(|_| !config.is_some_and(|config| config.metadata.is_what_if)) {
        Some(flow) => flow.is_disabled,
        None => {
            let parsed = config.and_then(|config| {
                yaml::parse::<serde_json::Value>(&config.text(CONFIG_KEY)?).ok()
            });
            parsed.is_some_and(|config| config["nodeClientCert"]["disabled"] == true)
        }
    }
}

/// A lower bound on the time of collection, for inputs that do not state it.
fn latest_time(snapshot: &Snapshot) -> Option<Timestamp> {
    let heartbeats = snapshot
        .nodes
        .iter()
        .filter_map(|node| node.readiness()?.last_heartbeat_time);
    snapshot
        .csrs
        .iter()
        .flat_map(|csr| [csr.metadata.creation_timestamp, csr.approved_at()])
        .flatten()
        .chain(heartbeats)
        .max()
}

/// By node and purpose, the newest CSR that `is_wanted`.
pub fn newest_csrs(
    snapshot: &Snapshot,
    is_wanted: impl Fn(&Csr) -> bool,
) -> HashMap<(&str, Purpose), &Csr> {
    let mut newest: HashMap<_, &Csr> = HashMap::new();
    for csr in snapshot.csrs.iter().filter(|csr| is_wanted(csr)) {
        if let Some(key) = csr.node().zip(csr.purpose()) {
            newest
                .entry(key)
                .and_modify(|known| {
                    *known = if csr.metadata.is_newer_than(&known.metadata) {
                        csr
                    } else {
                        known
                    }
                })
                .or_insert(csr);
        }
    }
    newest
}

fn read_certificates(cluster: &Cluster, setup: &mut Setup) {
    let snapshot = &cluster.snapshot;
    let has_what_if = snapshot
        .host_subnets
        .iter()
        .any(|subnet| subnet.metadata.is_what_if)
        || snapshot.csrs.iter().any(|csr| csr.metadata.is_what_if);
    for log in cluster.logs.iter().rev() {
        setup.failed_renewal.extend(
            log.histories()
                .filter(|history| history.stands_refused_by_machine() && !has_what_if)
                .filter_map(|history| history.csr.clone()),
        );
        for (node, sighting) in &log.dials {
            let live = match &sighting.served {
                Served::Valid {
                    sans: Some(sans),
                    has_other_subject,
                } => Live::Certificate(LiveCertificate {
                    sans: sans.clone(),
                    is_for_this_node: !has_other_subject,
                    source: "the approver's log".into(),
                }),
                Served::Valid { sans: None, .. } => Live::Unread,
                Served::Nothing(_) => Live::Nothing(sighting.quote.message().into()),
            };
            setup.logged_certificates.insert(node.clone(), live);
        }
    }

    let ca = snapshot
        .config_maps
        .get_in(MANAGED_CONFIG_NAMESPACE, "csr-controller-ca")
        .and_then(|ca| ca.text(CA_BUNDLE_KEY));
    let authorities = ca.map(|pem| Certificate::bundle(&pem).unwrap_or_default());
    for ((node, purpose), csr) in newest_csrs(snapshot, |csr| csr.certificate.is_some()) {
        let (Some(certificate), Purpose::Serving) = (&csr.certificate, purpose) else {
            continue;
        };
        let dialled = snapshot.nodes.get(node).and_then(Node::first_internal_ip);
        let unusable =
            |why: &str| Live::Nothing(format!("the one issued for {} {why}", csr.name()));
        let live = match () {
            () if setup
                .now
                .is_some_and(|now| now > certificate.not_after || now < certificate.not_before) =>
            {
                unusable("is out of date")
            }
            () if authorities
                .as_ref()
                .is_some_and(|all| !all.iter().any(|ca| certificate.is_issued_by(ca))) =>
            {
                unusable("is not from a CA in csr-controller-ca")
            }
            () if dialled.is_some_and(|ip| {
                !certificate
                    .identity
                    .sans
                    .iter()
                    .any(|san| san.ip().is_some() && san.is_spelt_by(ip))
            }) =>
            {
                unusable("lacks the Node's first InternalIP, which the approver dials")
            }
            () => Live::Certificate(LiveCertificate {
                sans: certificate.identity.sans.clone(),
                is_for_this_node: certificate.identity.common_name.strip_prefix(NODE_PREFIX)
                    == Some(node),
                source: format!("the issued CSR {}", csr.name()),
            }),
        };
        let seen = cluster.logs.iter().find_map(|log| log.dials.get(node));
        let is_newer = |at: Timestamp| {
            seen.is_some_and(|seen| {
                matches!(seen.served, Served::Valid { sans: None, .. })
                    || seen.quote.time(setup.now) < Some(at)
            })
        };
        setup.issued_since_logged.extend(
            csr.approved_at()
                .is_some_and(is_newer)
                .then(|| node.to_owned()),
        );
        setup.issued_certificates.insert(node.into(), live);
    }
}

/// On a back-port's boundary, takes the reading that the log contradicts least.
fn let_log_settle_boundary(cluster: &Cluster, setup: &mut Setup) {
    let readings = setup.rules.other_readings();
    if readings.is_empty() || cluster.logs.is_empty() {
        return;
    }
    let contradictions = |rules: &Rules| {
        let setup = Setup {
            rules: *rules,
            ..setup.clone()
        };
        let replayer = Replayer::new(&cluster.snapshot, &setup);
        let is_contradicted = |csr: &&Csr| {
            let logged: Vec<_> = cluster
                .logs
                .iter()
                .filter_map(|log| log.history(csr.name())?.refusals.last())
                .collect();
            let replayed = replayer
                .judge(csr)
                .refusal()
                .map(|refusal| refusal.reason());
            !logged.is_empty()
                && !logged
                    .iter()
                    .any(|logged| Some(logged.refusal.reason()) == replayed)
        };
        cluster
            .snapshot
            .csrs
            .iter()
            .filter(|csr| !csr.is_approved())
            .filter(is_contradicted)
            .count()
    };
    setup.rules = [setup.rules]
        .into_iter()
        .chain(readings)
        .min_by_key(contradictions)
        .unwrap_or(setup.rules);
}
