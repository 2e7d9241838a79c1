//! Finds the certificates of a link. It starts from the configuration, since unused Secrets remain.

use super::input::Input;
use super::links::{ETCD, Link, Presents};
use crate::checks::csr::newest_csrs;
use crate::cluster::names::{APISERVER_NAMESPACE, CONFIG_NAMESPACE};
use crate::cluster::{Certificate, Csr, Data, Kind, NamedCertificate};
use crate::finding::{Place, Purpose, Subject, Text, text};
use crate::logs::{LoadedCertificate, ServerLog, Sighting};
use crate::replay::tls::covers;

pub const CERTIFICATE_KEY: &str = "tls.crt";
/// The operator copies no more.
const MOST_NAMED_CERTIFICATES: usize = 10;
/// A hosted control plane mounts its named certificates in folders that begin so.
const HOSTED_NAMED_FOLDER: &str = "named-";

/// A certificate that a program presents.
#[derive(Clone)]
pub struct Offer<'a> {
    /// A Secret, or the Node of a kubelet.
    pub kind: Kind,
    pub namespace: Option<&'a str>,
    pub name: String,
    pub source: Source<'a>,
    pub leaf: Certificate,
    pub intermediates: Vec<Certificate>,
    /// The hosts for which it is served, besides those of its link.
    pub hosts: Vec<String>,
}

/// Where the input shows a certificate.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Secret(&'a Data),
    Csr(&'a Csr),
    Log(&'a Sighting),
}

impl<'a> Offer<'a> {
    pub fn of_secret(input: &Input<'a>, namespace: &str, name: &str) -> Option<Self> {
        Offer::of(input.object(Kind::Secret, namespace, name).found()?)
    }

    fn of(secret: &'a Data) -> Option<Self> {
        let mut chain = secret.certificates(CERTIFICATE_KEY)?.into_iter();
        Some(Offer {
            kind: Kind::Secret,
            namespace: secret.metadata.namespace(),
            name: secret.metadata.name.clone(),
            source: Source::Secret(secret),
            leaf: chain.next()?,
            intermediates: chain.collect(),
            hosts: Vec::new(),
        })
    }

    /// The index of the path that has it.
    pub fn input(&self) -> usize {
        match self.source {
            Source::Secret(secret) => secret.metadata.origin.file.input,
            Source::Csr(csr) => csr.metadata.origin.file.input,
            Source::Log(sighting) => sighting.last.quote.file.input,
        }
    }

    pub fn subject(&self) -> Subject {
        self.kind.subject(self.namespace, &self.name)
    }

    /// `Secret csr-signer`.
    pub fn title(&self) -> Text {
        text!("{} {}", self.kind.name(), self.name)
    }

    pub fn cite(&self, note: Text) -> Place {
        match self.source {
            Source::Secret(file) if file.metadata.is_from_node => {
                file.cite_key(CERTIFICATE_KEY, &[], note)
            }
            Source::Secret(secret) => secret.metadata.cite("metadata.name", note),
            Source::Csr(csr) => csr.metadata.cite("metadata.name", note),
            Source::Log(sighting) => sighting.last.cite(note),
        }
    }
}

pub fn of<'a>(link: &Link, input: &Input<'a>) -> Vec<Offer<'a>> {
    match link.presents {
        Presents::NamedCertificates if input.cluster.is_hosted() => hosted_named(input),
        _ if input.cluster.is_hosted() => Vec::new(),
        Presents::Secret(APISERVER_NAMESPACE, name) => stored_or_logged(input, name),
        Presents::Secret(namespace, name) => {
            Vec::from_iter(Offer::of_secret(input, namespace, name))
        }
        Presents::OfRevision(name) => {
            let copy = |revision: &Option<u32>| {
                Offer::of(input.of_revision(Kind::Secret, name, *revision).found()?)
            };
            input.revisions.iter().filter_map(copy).collect()
        }
        Presents::EtcdMembers => etcd_members(input),
        Presents::NamedCertificates => named(input),
        Presents::Kubelets(purpose) => kubelets(input, purpose),
    }
}

fn stored_or_logged<'a>(input: &Input<'a>, name: &str) -> Vec<Offer<'a>> {
    if let Some(stored) = Offer::of_secret(input, APISERVER_NAMESPACE, name) {
        return vec![stored];
    }
    let logs = input.dump.server_logs.iter();
    logs.filter(|log| {
        log.namespace
            .as_ref()
            .is_none_or(|own| own == APISERVER_NAMESPACE)
    })
    .flat_map(|log| loaded(input, log))
    .filter(|loaded| loaded.folder() == name)
    .map(|loaded| logged(loaded, APISERVER_NAMESPACE, name))
    .collect()
}

/// A log that ends before its certificate does cannot show what has replaced that certificate since.
fn loaded<'a>(input: &Input, log: &'a ServerLog) -> Vec<LoadedCertificate<'a>> {
    if log.is_previous {
        return Vec::new();
    }
    let now = input.moment.earliest;
    let last_line = log.last.as_ref().and_then(|last| last.date(now));
    let is_outdated = |loaded: &LoadedCertificate| {
        let end = Some(loaded.certificate.not_after);
        now > end && last_line <= end && !loaded.had_expired()
    };
    let all = log.sightings.latest().filter_map(LoadedCertificate::of);
    all.filter(|loaded| !is_outdated(loaded)).collect()
}

fn logged<'a>(loaded: LoadedCertificate<'a>, namespace: &'a str, name: &str) -> Offer<'a> {
    Offer {
        kind: Kind::Secret,
        namespace: Some(namespace),
        name: name.into(),
        source: Source::Log(loaded.sighting),
        leaf: loaded.certificate,
        intermediates: Vec::new(),
        hosts: Vec::new(),
    }
}

fn etcd_members<'a>(input: &Input<'a>) -> Vec<Offer<'a>> {
    let mut offers = Vec::new();
    for node in input.snapshot.nodes.iter() {
        let name = format!("etcd-serving-{}", node.metadata.name);
        if let Some(mut offer) = Offer::of_secret(input, ETCD, &name) {
            let addresses = node
                .status
                .addresses
                .iter()
                .map(|entry| entry.address.clone());
            offer.hosts = addresses.filter(|own| input.dials_etcd_at(own)).collect();
            offers.push(offer);
        }
    }
    offers
}

fn named<'a>(input: &Input<'a>) -> Vec<Offer<'a>> {
    let Some(settings) = input.snapshot.api_servers.sole() else {
        let copies = (0..MOST_NAMED_CERTIFICATES).map(copy_name);
        return copies
            .flat_map(|copy| stored_or_logged(input, &copy))
            .collect();
    };
    let entries = settings.named_certificates().iter().enumerate();
    entries
        .flat_map(|(index, entry)| of_entry(input, index, entry))
        .collect()
}

fn copy_name(index: usize) -> String {
    format!("user-serving-cert-{index:03}")
}

fn of_entry<'a>(input: &Input<'a>, index: usize, entry: &NamedCertificate) -> Vec<Offer<'a>> {
    let name = &entry.serving_certificate.name;
    // A wildcard in `names` says which requests get the certificate, and not which are made.
    let hosts = entry.names.iter().filter(|host| !host.contains('*'));
    let hosts: Vec<String> = hosts.cloned().collect();
    if let Some(stored) = Offer::of_secret(input, CONFIG_NAMESPACE, name) {
        return vec![Offer { hosts, ..stored }];
    }
    let copy = copy_name(index);
    let mut offers = stored_or_logged(input, &copy);
    for offer in &mut offers {
        // Until the operator has applied the entry, the copy is that of an earlier one.
        if input.serves(&copy, &entry.names) || hosts.iter().all(|host| covers(&offer.leaf, host)) {
            offer.namespace = Some(CONFIG_NAMESPACE);
            offer.name.clone_from(name);
            offer.hosts.clone_from(&hosts);
        }
    }
    offers
}

fn hosted_named<'a>(input: &Input<'a>) -> Vec<Offer<'a>> {
    let namespace = &input.cluster.approver_namespace;
    let mut offers = Vec::new();
    for log in &input.dump.server_logs {
        if log.namespace.as_ref() != Some(namespace) {
            continue;
        }
        for loaded in loaded(input, log) {
            if loaded.folder().starts_with(HOSTED_NAMED_FOLDER) {
                let name = mounted_secret(input, log, loaded.file).unwrap_or(loaded.folder());
                offers.push(logged(loaded, namespace, name));
            }
        }
    }
    offers
}

fn mounted_secret<'a>(input: &Input<'a>, log: &ServerLog, file: &str) -> Option<&'a str> {
    let pod = input
        .snapshot
        .pods
        .get_in(log.namespace.as_ref()?, log.pod.as_ref()?)?;
    let (folder, _) = file.rsplit_once('/')?;
    let containers = pod.spec.containers.iter();
    let mut mounts = containers.flat_map(|container| &container.volume_mounts);
    let mount = mounts.find(|mount| mount.mount_path == folder)?;
    let volume = pod
        .spec
        .volumes
        .iter()
        .find(|volume| volume.name == mount.name)?;
    Some(&volume.secret.as_ref()?.name)
}

fn kubelets<'a>(input: &Input<'a>, purpose: Purpose) -> Vec<Offer<'a>> {
    let is_issued = |csr: &Csr| csr.certificate.is_some() && csr.purpose() == Some(purpose);
    let mut offers = Vec::new();
    for (key, csr) in newest_csrs(input.snapshot, is_issued) {
        let (Some(node), Some(leaf)) = (input.snapshot.nodes.get(key.node), &csr.certificate)
        else {
            continue;
        };
        // A list from an earlier day lacks the CSR that has renewed the certificate since.
        if input.dump.source.paths.len() > 1 && input.moment.earliest > Some(leaf.not_after) {
            continue;
        }
        let dialled = match purpose {
            Purpose::Serving => node.first_internal_ip(),
            Purpose::Client => None,
        };
        offers.push(Offer {
            kind: Kind::Node,
            namespace: None,
            name: key.node.into(),
            source: Source::Csr(csr),
            leaf: Certificate::clone(leaf),
            intermediates: Vec::new(),
            hosts: Vec::from_iter(dialled.map(String::from)),
        });
    }
    offers
}
