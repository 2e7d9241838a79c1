//! It crashes, and the input does not show why.

use super::*;

const PAGE: Page = Page {
    code: "crash-cause-unknown",
    topic: Topic::Apiserver,
    title: "The server crashes, and the input does not show why",
    meaning: "A pod is in back-off, but the input has no fatal line of it, and the replay finds nothing or cannot run.",
    detection: "No other cause applies to a crashing pod.",
    confirm: &["oc -n NAMESPACE logs POD -c kube-apiserver --previous"],
    fix: "Collect the log of the container's last run, and run mgwhy again with it.",
};

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Crash(Fault::Unexplained, |_| false, explain),
};

fn explain(incident: &Incident) -> Explanation {
    let passes = if incident.instance.startup.outcome.is_ok() {
        " Its authentication settings and mounted files pass the replay."
    } else {
        ""
    };
    Explanation::new(
        format!("the input has no fatal line of it, so the cause cannot be told.{passes}"),
        Fix::new(
            PAGE.fix,
            [format!("{} > apiserver.log", previous_log(incident))],
        ),
    )
}
