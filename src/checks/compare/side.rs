//! One of the two collections, and which cluster of one is which of the other.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use crate::checks::apiserver::ApiserverRow;
use crate::checks::diagnosis;
use crate::checks::question::Question;
use crate::checks::report::Report;
use crate::checks::view::Stage;
use crate::finding::{Finding, Text, Topic, Untrusted, text};
use crate::input::Progress;
use crate::load::{self, Cluster, Dump, Error};

/// A collection with its diagnosis.
pub struct Side {
    pub dump: Dump,
    pub report: Report,
    index: Index,
}

/// A management cluster has thousands of hosted ones, so none is searched for.
#[derive(Default)]
struct Index {
    /// These two give the place in `Dump::hosted`.
    hosted_by_name: HashMap<Untrusted, usize>,
    hosted_by_id: HashMap<String, usize>,
    server_by_namespace: HashMap<Option<Untrusted>, usize>,
    findings_by_cluster: HashMap<Option<Untrusted>, Vec<usize>>,
}

impl Index {
    fn new(dump: &Dump, report: &Report) -> Self {
        let mut index = Index::default();
        for (place, cluster) in dump.hosted.iter().enumerate().rev() {
            index.hosted_by_name.extend(
                cluster
                    .hosted_name
                    .as_ref()
                    .map(|name| (Untrusted::new(name), place)),
            );
            index
                .hosted_by_id
                .extend(cluster.id.clone().map(|id| (id, place)));
        }
        for (place, row) in report.apiservers.iter().enumerate().rev() {
            index
                .server_by_namespace
                .insert(row.namespace.clone(), place);
        }
        for (place, finding) in report.findings.iter().enumerate() {
            index
                .findings_by_cluster
                .entry(finding.hosted_cluster.clone())
                .or_default()
                .push(place);
        }
        index
    }
}

/// What a collection shows of a problem for which it has no finding. Both have a sentence.
pub enum Absence {
    Proved(Text),
    Unproved(Text),
}

impl Absence {
    pub fn proved(why: &'static str) -> Self {
        Absence::Proved(why.into())
    }

    pub fn unproved(why: &'static str) -> Self {
        Absence::Unproved(why.into())
    }
}

impl Side {
    pub fn load(path: &Path, question: &Question, progress: &Progress) -> Result<Self, Error> {
        let dump = load::load(
            &[path.into()],
            question.topics,
            &question.overrides,
            progress,
        )?;
        let report = diagnosis::check(&dump, Stage::Observed, question, None);
        let index = Index::new(&dump, &report);
        Ok(Side {
            dump,
            report,
            index,
        })
    }

    pub fn is_older_than(&self, other: &Side) -> bool {
        let times = self
            .dump
            .time(other.dump.time(None))
            .zip(other.dump.time(self.dump.time(None)));
        times.is_some_and(|(own, others)| own < others)
    }

    pub fn is_damaged(&self, topic: Topic) -> bool {
        self.dump
            .damage
            .iter()
            .any(|damage| damage.topics.has(topic))
    }

    /// The cluster that one of this side's findings is about.
    pub fn cluster_of(&self, finding: &Finding) -> &Cluster {
        let name = finding.hosted_cluster.as_ref();
        name.and_then(|name| self.hosted_called(name))
            .unwrap_or(&self.dump.cluster)
    }

    pub fn hosted_called(&self, name: &Untrusted) -> Option<&Cluster> {
        Some(&self.dump.hosted[*self.index.hosted_by_name.get(name)?])
    }

    pub fn server_in(&self, namespace: &Option<Untrusted>) -> Option<&ApiserverRow> {
        Some(&self.report.apiservers[*self.index.server_by_namespace.get(namespace)?])
    }

    /// The problems with the code of a finding of the other side, unless they name another cluster.
    pub fn problems_like(&self, other: &Finding) -> Vec<&Finding> {
        let mut findings: Vec<&Finding> = if other.hosted_cluster.is_some() {
            let by_cluster = &self.index.findings_by_cluster;
            let places = [&other.hosted_cluster, &None]
                .into_iter()
                .filter_map(|name| by_cluster.get(name));
            places
                .flatten()
                .map(|place| &self.report.findings[*place])
                .collect()
        } else {
            self.report.findings.iter().collect()
        };
        findings.retain(|own| own.is_problem() && own.page.code == other.page.code);
        findings
    }

    /// This side's view of a cluster of the other side. A hosted cluster's own dump has its ID, and
    /// not its name.
    pub fn counterpart(&self, other: &Cluster) -> Option<&Cluster> {
        let own = &self.dump.cluster;
        if let Some(id) = &other.id {
            if own.id.as_ref() == Some(id) {
                return Some(own);
            }
            if let Some(place) = self.index.hosted_by_id.get(id) {
                return Some(&self.dump.hosted[*place]);
            }
        }
        let by_name = match &other.hosted_name {
            Some(name) => self.hosted_called(&Untrusted::new(name))?,
            None => own,
        };
        (by_name.id.is_none() || other.id.is_none()).then_some(by_name)
    }

    fn ids(&self) -> BTreeSet<&str> {
        self.dump
            .clusters()
            .filter_map(|cluster| cluster.id.as_deref())
            .collect()
    }

    /// Empty unless these are all Nodes of the one cluster that the collection is about.
    fn node_names(&self) -> BTreeSet<&str> {
        let cluster = &self.dump.cluster;
        let nodes = &cluster.observed.nodes;
        if !nodes.is_complete() || cluster.is_masked || !self.dump.hosted.is_empty() {
            return BTreeSet::new();
        }
        nodes
            .iter()
            .map(|node| node.metadata.name.as_str())
            .collect()
    }
}

/// Fails if the two have no cluster ID in common or, where one has no ID, no Node.
pub fn check_same_cluster(before: &Side, after: &Side) -> Result<(), Error> {
    let label = |side: &Side, names: &BTreeSet<&str>, noun: &'static str| {
        let name = names.first().unwrap_or(&"");
        text!("{} ({} {})", side.dump.source.paths[0], noun, name)
    };
    let identities = [
        ("cluster", before.ids(), after.ids()),
        ("Node", before.node_names(), after.node_names()),
    ];
    let known = identities
        .iter()
        .find(|(_, one, other)| !one.is_empty() && !other.is_empty());
    match known {
        Some((noun, one, other)) if one.is_disjoint(other) => Err(Error::DifferentClusters {
            one: label(before, one, noun),
            other: label(after, other, noun),
        }),
        _ => Ok(()),
    }
}
