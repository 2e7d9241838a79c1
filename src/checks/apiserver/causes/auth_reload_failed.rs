//! A running server refused a changed configuration.

use super::*;

const PAGE: Page = Page {
    code: "auth-reload-failed",
    topic: Topic::Apiserver,
    title: "A running server refused a changed authentication configuration",
    meaning: "From Kubernetes 1.30 the server re-reads the file when it changes. It logs a bad one and keeps its old \
              settings. If the file does not decode or validate, the next restart crashes.",
    detection: "The log's last word on reloading is a failure, and the replay does not already refuse the same file.",
    confirm: &["oc -n NAMESPACE logs POD -c kube-apiserver | grep 'authentication config'"],
    fix: "Correct the setting before any instance restarts.",
};

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Standing(detect),
};

fn detect(plane: &Plane, instances: &[Instance]) -> Option<Finding> {
    let current = plane
        .logs
        .iter()
        .filter(|log| !log.is_previous && !instances.iter().any(Instance::is_what_if));
    let (log, failure) = current
        .into_iter()
        .find_map(|log| Some((log, log.failed_reload.as_ref()?)))?;
    // What the replay refuses too has a finding of its own, which cites this line.
    let is_replayed = |instance: &Instance| {
        instance.name == log.pod_name() && instance.startup.failure().is_some()
    };
    if instances.iter().any(is_replayed) {
        return None;
    }
    let who = if log.pod_name().is_empty() {
        "kube-apiserver".into()
    } else {
        format!("Pod {}", log.pod_name())
    };
    let summary = format!(
        "{who} refused a changed authentication configuration and keeps its old one. The log says: {}.",
        crate::report::secrets::withheld(&words::shortened(&failure.message))
    );
    let impact = match failure.quote.message().contains("failed to update") {
        true => "The change is not in force: its issuer did not answer in time.",
        false => "The change is not in force, and the server will crash when it restarts.",
    };
    Some(standing_finding(
        &PAGE,
        Basis::Log,
        summary,
        failure.quote.old_cite("the failed reload"),
        impact,
        Fix::new(PAGE.fix, [format!("oc edit {}", plane.editable().1)]),
    ))
}
