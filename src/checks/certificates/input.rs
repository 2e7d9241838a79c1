//! What the links read from one cluster: the time, the running revisions, names and bundles.

use std::collections::BTreeSet;

use ipnet::IpNet;
use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;

use super::links::{Bundle, FRONT_PROXY_CA};
use crate::checks::view::View;
use crate::cluster::names::{APISERVER_NAMESPACE, is_apiserver_pod};
use crate::cluster::{Certificate, Data, Kind, Lookup, Minor, Snapshot, yaml};
use crate::load::{Cluster, Dump};
use crate::replay::tls::Moment;

/// The collector's clock and the cluster's may differ by this much.
const CLOCK_SKEW: SignedDuration = SignedDuration::from_mins(5);
/// CI writes at least this over a domain.
const CENSORED: &str = "XXXX";

/// One cluster.
pub struct Input<'a> {
    pub dump: &'a Dump,
    pub cluster: &'a Cluster,
    pub snapshot: &'a Snapshot,
    pub release: Option<Minor>,
    /// When the input shows the cluster.
    pub moment: Moment,
    /// Those of kube-apiserver. `None` stands for the objects without a revision.
    pub revisions: Vec<Option<u32>>,
    /// Those of the running revisions.
    pub configs: Vec<Config>,
}

/// The parts of kube-apiserver's config.yaml that give names.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Config {
    api_server_arguments: Arguments,
    services_subnet: String,
    serving_info: ServingInfo,
}

/// The flags in config.yaml.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Arguments {
    etcd_servers: Vec<String>,
}

/// `servingInfo` in config.yaml.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ServingInfo {
    named_certificates: Vec<ServedFile>,
}

/// A certificate's file, and the hosts for which it is served.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ServedFile {
    cert_file: String,
    names: Vec<String>,
}

/// A bundle as the input has it.
pub struct Anchors<'a> {
    pub object: &'a Data,
    pub bundle: &'static Bundle,
    pub certificates: Vec<Certificate>,
}

impl<'a> Input<'a> {
    /// `at` counts only for an input that does not say when it was collected.
    pub fn new(dump: &'a Dump, view: &'a View, at: Option<Timestamp>) -> Self {
        let mut input = Input {
            dump,
            cluster: view.cluster,
            snapshot: &view.snapshot,
            release: view.cluster.release.as_ref().map(|release| release.minor),
            moment: moment(dump, at),
            revisions: running_revisions(&view.snapshot),
            configs: Vec::new(),
        };
        let config = |revision: &Option<u32>| {
            let object = input.of_revision(Kind::ConfigMap, "config", *revision);
            yaml::parse(&object.found()?.text("config.yaml")?).ok()
        };
        input.configs = input.revisions.iter().filter_map(config).collect();
        input
    }

    pub fn object(&self, kind: Kind, namespace: &str, name: &str) -> Lookup<'a, Data> {
        if kind == Kind::Secret {
            self.snapshot.secrets.lookup_in(namespace, name)
        } else {
            self.snapshot.config_maps.lookup_in(namespace, name)
        }
    }

    /// Which of kube-apiserver's objects have a copy for each revision differs by release.
    pub fn of_revision(&self, kind: Kind, name: &str, revision: Option<u32>) -> Lookup<'a, Data> {
        let named = |name: &str| self.object(kind, APISERVER_NAMESPACE, name);
        match revision.map(|revision| named(&format!("{name}-{revision}"))) {
            Some(Lookup::Found(copy)) => Lookup::Found(copy),
            _ => named(name),
        }
    }

    /// `None` if the bundle is not in the input, or a part of it cannot be read.
    pub fn anchors(
        &self,
        bundles: &'static [Bundle],
        revision: Option<u32>,
    ) -> Option<Anchors<'a>> {
        for bundle in bundles {
            let lookup = if bundle.has_revisions {
                self.of_revision(bundle.kind, bundle.name, revision)
            } else {
                self.object(bundle.kind, bundle.namespace, bundle.name)
            };
            match lookup {
                Lookup::Found(object) if object.has(bundle.key) => {
                    return Some(Anchors {
                        object,
                        bundle,
                        certificates: object.certificates(bundle.key)?,
                    });
                }
                Lookup::Unknown if bundle.since.is_some_and(|since| self.is_from(since)) => {
                    return None;
                }
                _ => {}
            }
        }
        None
    }

    /// An unknown release is taken for a current one.
    pub fn is_from(&self, release: Minor) -> bool {
        self.release.is_none_or(|own| own >= release)
    }

    /// Censoring does not reach into base64, so such a name cannot be compared with a certificate.
    pub fn is_censored(&self, name: &str) -> bool {
        self.cluster.is_masked || name.contains(CENSORED)
    }

    /// To print a name from inside a certificate would undo the censoring.
    pub fn hides_names(&self) -> bool {
        self.is_censored(self.internal_api().unwrap_or_default())
    }

    pub fn internal_api(&self) -> Option<&'a str> {
        host_of(self.snapshot.infrastructures.sole()?.internal_api_url())
    }

    pub fn external_api(&self) -> Option<&'a str> {
        host_of(self.snapshot.infrastructures.sole()?.api_url())
    }

    pub fn service_address(&self) -> Option<String> {
        let first = self.configs.first()?.services_subnet.split(',').next()?;
        let network: IpNet = first.parse().ok()?;
        let address = network.hosts().find(|host| *host != network.network())?;
        Some(address.to_string())
    }

    pub fn dials_etcd_at(&self, address: &str) -> bool {
        let configs = self.configs.iter();
        let mut urls = configs.flat_map(|config| &config.api_server_arguments.etcd_servers);
        urls.any(|url| host_of(url) == Some(address))
    }

    /// Whether a running revision serves kube-apiserver's Secret for exactly these hosts.
    pub fn serves(&self, secret: &str, hosts: &[String]) -> bool {
        let configs = self.configs.iter();
        let mut files = configs.flat_map(|config| &config.serving_info.named_certificates);
        files.any(|file| file.cert_file.rsplit('/').nth(1) == Some(secret) && file.names == hosts)
    }

    pub fn front_proxy_names(&self) -> Option<Vec<String>> {
        let object = self.object(
            Kind::ConfigMap,
            FRONT_PROXY_CA.namespace,
            FRONT_PROXY_CA.name,
        );
        serde_json::from_str(&object.found()?.text("requestheader-allowed-names")?).ok()
    }
}

/// A log's last line shows only that it is no earlier than that.
fn moment(dump: &Dump, at: Option<Timestamp>) -> Moment {
    match (dump.source.collected_at, at) {
        (Some(start), _) => Moment {
            earliest: Some(start),
            latest: start
                .max(dump.source.collected_until.unwrap_or(start))
                .checked_add(CLOCK_SKEW)
                .ok(),
        },
        (None, Some(at)) => Moment::exactly(at),
        (None, None) => Moment {
            earliest: dump.time(None),
            latest: None,
        },
    }
}

/// The copies of other revisions are never renewed, so only the running ones count.
fn running_revisions(snapshot: &Snapshot) -> Vec<Option<u32>> {
    let pods = snapshot.pods.within(APISERVER_NAMESPACE);
    let mut running: BTreeSet<u32> = pods
        .filter(|pod| is_apiserver_pod(&pod.metadata.name))
        .filter_map(|pod| pod.revision())
        .collect();
    if running.is_empty() {
        let operators = snapshot.apiserver_operators.iter();
        let masters = operators.flat_map(|operator| &operator.status.node_statuses);
        running.extend(masters.map(|master| master.current_revision));
    }
    if running.is_empty() {
        return vec![None];
    }
    running.into_iter().map(Some).collect()
}

fn host_of(url: &str) -> Option<&str> {
    let authority = url.split_once("://")?.1.split('/').next()?;
    match authority.strip_prefix('[') {
        Some(address) => address.split(']').next(),
        None => authority.split(':').next(),
    }
}
