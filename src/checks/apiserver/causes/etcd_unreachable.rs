//! The server gave up on etcd.

use super::*;

const PAGE: Page = Page {
    code: "etcd-unreachable",
    topic: Topic::Apiserver,
    title: "The server cannot reach etcd",
    meaning: "After some 20 seconds of failed dials the server exits. Its own configuration, OIDC included, has \
              passed by then.",
    detection: "The fatal line about the storage factory. Dial warnings without it are routine.",
    confirm: &[
        "oc -n openshift-etcd get pods",
        "oc -n CONTROL_PLANE_NAMESPACE get pods -l app=etcd",
    ],
    fix: "Repair etcd, or the network between the two.",
};

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Crash(Fault::EtcdUnreachable, recognises, explain),
};

fn recognises(message: &str) -> bool {
    message == "context deadline exceeded"
        || (has_any(message, &["storage factory", "storage backend"])
            && has_any(
                message,
                &["deadline exceeded", "connection refused", "dial tcp"],
            ))
}

fn explain(incident: &Incident) -> Explanation {
    let dials = incident
        .instance
        .logs
        .iter()
        .rev()
        .map(|log| &log.etcd_dials)
        .find(|dials| !dials.is_empty());
    let at = dials
        .map(|dials| format!(" at {}", words::list(dials.keys())))
        .unwrap_or_default();
    let command = match incident.plane.is_hosted() {
        true => format!("oc {} get pods -l app=etcd", incident.plane.in_namespace()),
        false => "oc -n openshift-etcd get pods".into(),
    };
    let fix = "Repair etcd, or the network to it; the server's own configuration is not at fault. If the API is down, \
               use `crictl ps -a --name etcd` on a master.";
    let places = dials
        .into_iter()
        .flat_map(|dials| dials.values())
        .take(1)
        .map(|quote| quote.old_cite("a failed dial"));
    Explanation::new(
        format!("it cannot reach etcd{at}."),
        Fix::new(fix, [command]),
    )
    .citing(incident.observed.map(|crash| crash.evidence.clone()))
    .citing(places)
}
