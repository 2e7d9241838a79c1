//! The kernel killed the server for its memory.

use super::*;

const PAGE: Page = Page {
    code: "oom-killed",
    topic: Topic::Apiserver,
    title: "The server ran out of memory",
    meaning: "The kernel killed the container, so its log just stops. Exit code 137 alone does not show this: a \
              failed probe gives it too.",
    detection: "The container is not ready, and its last end has the reason OOMKilled.",
    confirm: &[
        "oc -n NAMESPACE get pod POD -o jsonpath='{.status.containerStatuses[*].lastState}'",
    ],
    fix: "Give the server or its node more memory, and find the client that makes large or frequent lists.",
};

/// It has no message.
pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Crash(Fault::OomKilled, |_| false, explain),
};

fn explain(incident: &Incident) -> Explanation {
    let command = format!(
        "oc {} describe {}",
        incident.plane.in_namespace(),
        shell::quote(&format!("pod/{}", incident.instance.name))
    );
    Explanation::new(
        "it was killed for running out of memory (OOMKilled).",
        Fix::new(PAGE.fix, [command]),
    )
}
