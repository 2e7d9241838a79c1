//! An Insights archive.

use super::role::{Family, Located, Path, Role, log, lone_pod, objects};
use crate::cluster::Kind;

pub(super) fn locate<'a>(path: &Path<'a>) -> Option<Located<'a>> {
    let top = path
        .folders()
        .iter()
        .position(|part| matches!(*part, "config" | "insights-operator"))?;
    Some(path.located(top, Family::Insights, Some(role(&path.parts[top..])?)))
}

fn role<'a>(parts: &[&'a str]) -> Option<Role<'a>> {
    let stem = |file: &'a str| file.trim_end_matches(".json");
    match *parts {
        ["insights-operator", "gathers.json"] => Some(Role::InsightsSummary),
        ["config", "id"] => Some(Role::InsightsId),
        ["config", "certificatesigningrequests", _] => Some(Role::InsightsCsr),
        ["config", file] => match stem(file) {
            "version" => objects(Kind::ClusterVersion, None, None),
            "infrastructure" => objects(Kind::Infrastructure, None, None),
            "network" => objects(Kind::Network, None, None),
            "authentication" => objects(Kind::Authentication, None, None),
            _ => None,
        },
        ["config", "clusteroperator", file] => {
            objects(Kind::ClusterOperator, None, Some(stem(file)))
        }
        [
            "config",
            "clusteroperator",
            "operator.openshift.io",
            "kubeapiserver",
            _,
        ] => objects(Kind::ApiserverOperator, None, None),
        ["config", "node", _] => objects(Kind::Node, None, None),
        ["config", "hostsubnet", _] => objects(Kind::HostSubnet, None, None),
        ["config", "machines", _, _] => objects(Kind::Machine, None, None),
        // Only unhealthy pods are kept, so these are no listing.
        ["config", "pod", namespace, file] => lone_pod(Some(namespace), stem(file)),
        ["config", "pod", namespace, "logs", pod, file] => {
            let (container, which) = file.rsplit_once('_')?;
            log(namespace, pod, container, which.starts_with("previous"))
        }
        _ => None,
    }
}
