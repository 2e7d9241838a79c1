//! One file per root cause: its code, its manual page and its detection.

mod audit_policy_invalid;
mod auth_config_invalid;
mod auth_config_unreadable;
mod auth_reload_failed;
mod ca_configmap_missing;
mod ca_configmap_wrong_key;
mod ca_is_path;
mod ca_not_pem;
mod crash_cause_unknown;
mod encryption_config_invalid;
mod etcd_unreachable;
mod file_not_mounted;
mod issuer_ca_expired;
mod issuer_failure;
mod issuer_mismatch;
mod issuer_unreachable;
mod issuer_untrusted;
mod key_mismatch;
mod oidc_flags_conflict;
mod oidc_setting_refused;
mod oom_killed;
mod unknown_flag;
mod unrecognised_crash;
mod volume_source_missing;

use super::edit::Edit;
use super::given::Given;
use super::incident::Incident;
use super::instance::Instance;
use super::plane::Plane;
use super::replay::Fault;
use crate::report::{Basis, Evidence, Finding, Fix, Page, Severity, Topic, shell, words};

/// A fatal message is given to the first cause that recognises it.
pub static ALL: &[&Cause] = &[
    &file_not_mounted::CAUSE,
    &oidc_flags_conflict::CAUSE,
    &unknown_flag::CAUSE,
    &key_mismatch::CAUSE,
    &etcd_unreachable::CAUSE,
    &audit_policy_invalid::CAUSE,
    &encryption_config_invalid::CAUSE,
    &ca_is_path::CAUSE,
    &ca_not_pem::CAUSE,
    &auth_config_unreadable::CAUSE,
    &auth_config_invalid::CAUSE,
    &volume_source_missing::CAUSE,
    &oom_killed::CAUSE,
    &unrecognised_crash::CAUSE,
    &crash_cause_unknown::CAUSE,
    &issuer_ca_expired::CAUSE,
    &issuer_untrusted::CAUSE,
    &issuer_mismatch::CAUSE,
    &issuer_unreachable::CAUSE,
    &ca_configmap_wrong_key::CAUSE,
    &ca_configmap_missing::CAUSE,
    &oidc_setting_refused::CAUSE,
    &auth_reload_failed::CAUSE,
];

pub struct Cause {
    pub page: Page,
    detection: Detection,
}

type Explain = fn(&Incident) -> Explanation;

enum Detection {
    /// It keeps the server from starting. The first function recognises its fatal message.
    Crash(Fault, fn(&str) -> bool, Explain),
    /// It crashes nothing, but breaks logins or stalls a rollout.
    Standing(fn(&Plane, &[Instance]) -> Option<Finding>),
}

/// One incident in words. The fatal line and the pod are cited without being asked for.
#[derive(Default)]
pub struct Explanation {
    /// What follows "Pod NAME crashes: ".
    pub summary: String,
    pub evidence: Vec<Evidence>,
    pub fix: Fix,
    /// The fix as changes to what the server starts with, for the replay to try.
    pub edits: Vec<Edit>,
    pub references: Vec<String>,
}

impl Explanation {
    fn new(summary: impl Into<String>, fix: Fix) -> Self {
        Explanation {
            summary: summary.into(),
            fix,
            ..Explanation::default()
        }
    }

    fn citing(mut self, evidence: impl IntoIterator<Item = Evidence>) -> Self {
        self.evidence.extend(evidence);
        self
    }

    fn trying(mut self, edits: impl IntoIterator<Item = Edit>, assumption: &str) -> Self {
        self.edits.extend(edits);
        self.fix.assumes = Some(assumption.into());
        self
    }
}

pub fn recognise(message: &str) -> Fault {
    let recognised = ALL.iter().find_map(|cause| match cause.detection {
        Detection::Crash(fault, recognises, _) if recognises(message) => Some(fault),
        _ => None,
    });
    recognised.unwrap_or(Fault::Unrecognised)
}

pub fn of(fault: Fault) -> Option<(&'static Page, Explain)> {
    ALL.iter().find_map(|cause| match cause.detection {
        Detection::Crash(own, _, explain) if own == fault => Some((&cause.page, explain)),
        _ => None,
    })
}

pub fn standing(plane: &Plane, instances: &[Instance]) -> Vec<Finding> {
    // Logs and conditions say nothing about a file that has not been applied yet.
    let is_on_trial = instances.iter().any(Instance::is_on_trial);
    let found = ALL.iter().filter_map(|cause| match cause.detection {
        Detection::Standing(detect)
            if !is_on_trial || cause.page.code == issuer_ca_expired::CAUSE.page.code =>
        {
            detect(plane, instances)
        }
        _ => None,
    });
    let placed = |mut finding: Finding| {
        finding.hosted_cluster = plane.hosted_name();
        finding
            .subjects
            .extend(plane.setting().map(|setting| setting.object.old_subject()));
        finding
    };
    found.map(placed).collect()
}

/// A finding for a fault that crashes nothing.
fn standing_finding(
    page: &Page,
    basis: Basis,
    summary: String,
    place: Evidence,
    impact: &str,
    fix: Fix,
) -> Finding {
    let mut finding = Finding::new(page, Severity::Error, basis, summary, place);
    (finding.impact.summary, finding.fix) = (impact.into(), fix);
    finding
}

/// Tells the reader to make a change where the authentication configuration comes from.
fn at_the_source(incident: &Incident, change: &str) -> Fix {
    let is_overridden = |flag: &str| {
        incident
            .plane
            .operator()
            .is_some_and(|operator| operator.overrides_flag(flag))
    };
    let flags = &incident.instance.launch.flags;
    let (object, for_oc) = incident.plane.editable();
    match incident.instance.given {
        Some(Given::OnTrial(_)) => {
            Fix::new(format!("{change} in the file before you apply it."), [])
        }
        _ if flags
            .oidc_names()
            .chain([super::replay::CONFIG_FLAG])
            .any(is_overridden) =>
        {
            Fix::new(
                format!(
                    "{change}. The setting was added by hand, under unsupportedConfigOverrides of KubeAPIServer cluster."
                ),
                [EDIT_OVERRIDES.into()],
            )
        }
        _ => Fix::new(
            format!(
                "{change} in the OIDC provider of {object}. The operator writes auth-config from that, and overwrites \
                 any edit to it."
            ),
            [format!("oc edit {for_oc}")],
        ),
    }
}

fn remove_flags(plane: &Plane, flags: &str, are_overrides: bool) -> Fix {
    let overrides = "unsupportedConfigOverrides of KubeAPIServer cluster";
    match (are_overrides, plane.is_hosted()) {
        (true, _) => Fix::new(
            format!("Remove {flags} from {overrides}."),
            [EDIT_OVERRIDES.into()],
        ),
        (_, false) => Fix::new(
            format!("Remove {flags}. The usual source is {overrides}."),
            [EDIT_OVERRIDES.into()],
        ),
        (_, true) => {
            let show = format!(
                "oc {} get configmap/kas-config -o yaml",
                plane.in_namespace()
            );
            Fix::new(
                format!("Remove {flags} at the source; the operator writes kas-config."),
                [show],
            )
        }
    }
}

const EDIT_OVERRIDES: &str = "oc edit kubeapiserver/cluster";

/// The command that puts a PEM file under the right key of a provider's CA ConfigMap.
fn set_ca_command(plane: &Plane, provider: usize) -> String {
    let (namespace, name) = match plane.setting().zip(plane.ca_config_map(provider)) {
        Some((setting, (name, _))) => (setting.ca_namespace, name),
        None => (
            if plane.is_hosted() {
                "NAMESPACE"
            } else {
                crate::cluster::names::CONFIG_NAMESPACE
            },
            "CA_CONFIGMAP",
        ),
    };
    format!(
        "oc -n {} set data {} \\\n  --from-file=ca-bundle.crt=issuer-ca.pem",
        shell::quote(namespace),
        shell::quote(&format!("configmap/{name}"))
    )
}

/// The command that shows why the pod last ended.
fn previous_log(incident: &Incident) -> String {
    let pod = Some(incident.instance.name)
        .filter(|name| !name.is_empty() && name.is_ascii())
        .unwrap_or("POD");
    format!(
        "oc {} logs {} -c kube-apiserver --previous",
        incident.plane.in_namespace(),
        shell::quote(&format!("pod/{pod}"))
    )
}

fn has_any(message: &str, signs: &[&str]) -> bool {
    signs.iter().any(|sign| message.contains(sign))
}
