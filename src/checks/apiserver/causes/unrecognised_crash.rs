//! A fatal line that no other cause knows.

use super::*;

const PAGE: Page = Page {
    code: "unrecognised-crash",
    topic: Topic::Apiserver,
    title: "The server dies with a message that mgwhy has no advice for",
    meaning: "The log has a fatal line, such as a port in use or a bad client CA. The finding quotes it.",
    detection: "The last fatal line of a crashing pod matches no other cause.",
    confirm: &["oc -n NAMESPACE logs POD -c kube-apiserver --previous --tail=20"],
    fix: "Go by the quoted message, and the lines before it.",
};

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Crash(Fault::Unrecognised, |_| false, explain),
};

fn explain(incident: &Incident) -> Explanation {
    Explanation::new(
        "mgwhy has no advice for its error.",
        Fix::new(PAGE.fix, [previous_log(incident)]),
    )
}
