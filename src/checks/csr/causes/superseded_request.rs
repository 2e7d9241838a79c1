//! A leftover of a node that has since been served.

use super::*;

use crate::report::bridge::Purpose;

const PAGE: Page = Page {
    code: "superseded-request",
    topic: Topic::Csr,
    title: "A harmless leftover",
    meaning: "The kubelet gave up on this CSR, made a new key and was served. Nothing waits for the old request.",
    detection: "A later CSR of the same node and signer was issued. Or it is a client CSR, and the Node was created, \
                or became Ready, after it.",
    confirm: &["oc get csr --sort-by=.metadata.creationTimestamp"],
    fix: "Nothing. The cleaner deletes it 24 hours after it was made.",
};

pub static CAUSE: Cause = Cause {
    severity: |_| Severity::Info,
    role: Role::Bystander,
    ..Cause::new(PAGE, |case| sequel(case).is_some(), explain)
};

enum Sequel<'a> {
    Issued(&'a crate::cluster::Csr),
    Joined(Option<&'a crate::cluster::Node>),
}

fn sequel<'a>(case: &Case<'a>) -> Option<Sequel<'a>> {
    let (node, purpose) = (case.node_name?, case.purpose()?);
    let Some(csr) = case.csr else {
        // In a log alone, a node that was first unknown and then "already exists" has joined in between.
        let was_new = case.history?.refusals.iter().any(|earlier| {
            matches!(
                earlier.refusal,
                Refusal::NoMachineByName | Refusal::OutsideWindow { .. }
            )
        });
        let has_joined = was_new
            && (case.refusal == Some(Refusal::NodeExists)
                || case.scene.machines_linked_to(node).next().is_some());
        return has_joined.then_some(Sequel::Joined(None));
    };
    if let Some(issued) = case
        .scene
        .newest_issued
        .get(&(node, purpose))
        .filter(|issued| issued.metadata.is_newer_than(&csr.metadata))
    {
        return Some(Sequel::Issued(issued));
    }
    let node = case
        .node
        .found()
        .filter(|_| purpose == Purpose::Client && csr.state == CsrState::Pending)?;
    let ready_since = node
        .readiness()
        .and_then(|ready| ready.last_transition_time)
        .filter(|_| node.is_ready());
    let has_recovered = ready_since
        .zip(csr.metadata.creation_timestamp)
        .is_some_and(|(ready, asked)| ready > asked);
    (node.metadata.is_newer_than(&csr.metadata) || has_recovered)
        .then_some(Sequel::Joined(Some(node)))
}

fn explain(case: &Case) -> Explanation {
    let (what, place) = match sequel(case) {
        Some(Sequel::Issued(later)) => (
            format!("was issued the later CSR {}", later.name()),
            Some(
                later
                    .metadata
                    .old_cite("metadata.name", "made later, and issued"),
            ),
        ),
        Some(Sequel::Joined(node)) => (
            "has joined".into(),
            node.map(|node| {
                node.metadata
                    .old_cite("metadata.name", "joined or recovered after the request")
            }),
        ),
        None => return Explanation::default(),
    };
    let summary = format!("It is a leftover: node {} {what} since.", case.host());
    Explanation {
        impact: Some(
            "None, but that it counts towards the pending limit in its first hour.".into(),
        ),
        ..Explanation::new(summary, Fix::new(PAGE.fix, [])).citing(place)
    }
}
