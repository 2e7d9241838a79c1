//! A fatal error that is an entry of the catalogue, with what the objects and the log add to it.

use crate::catalogue::Hit;
use crate::checks::apiserver::config_edit::Edit;
use crate::checks::apiserver::start_failure::StartFailure;
use crate::checks::apiserver::{etcd_exits, flag_evidence};
use crate::checks::listed::Listed;
use crate::cluster::names::is_hosted_etcd_pod;
use crate::finding::{Area, Draft, Explanation, Match, text, words};
use crate::logs::Sighting;
use crate::logs::server::Fault;

/// A fatal error, and the lines that explain it if it names nothing.
pub struct KnownFatalError<'a> {
    start: &'a StartFailure<'a>,
    fatal: Hit,
    /// The line whose entry gives the code: an earlier one of the server, or etcd's fatal error.
    cause: Option<&'a Sighting>,
    /// An earlier line that only says more about the fatal error.
    detail: Option<&'a Sighting>,
}

pub fn detect<'a>(start: &'a StartFailure<'a>) -> Option<Match<'a, StartFailure<'a>>> {
    let Fault::Listed(fatal) = start.fault()? else {
        return None;
    };
    // Only a failed dial explains a connection that never came about.
    let may_explain =
        |line: &&Sighting| fatal.rule.look_back && (line.rule.connection || !fatal.rule.connection);
    let before = start.observed.iter().flat_map(|crash| &crash.faults_before);
    let earlier = before
        .filter(may_explain)
        .min_by_key(|line| line.rule.index);
    let (cause, detail) = match earlier {
        Some(line) if line.rule.yields_to_rule(fatal.rule) => (None, Some(line)),
        line => (line, None),
    };
    let own_rule = cause.map_or(fatal.rule, |line| line.rule);
    let mut fatal = fatal.clone();
    let path = fatal.captures.get("path");
    if let Some(flag) = path.and_then(|path| flag_evidence::naming(start.server, &path)) {
        fatal.captures.add("flag", flag);
    }
    let found = KnownFatalError {
        start,
        fatal,
        cause: etcd_exits::behind(own_rule, start.plane()).or(cause),
        detail,
    };
    Some(Match::new(found.listed().rule.page?, start, found))
}

impl KnownFatalError<'_> {
    fn listed(&self) -> Listed<'_> {
        match self.cause {
            Some(cause) => cause.into(),
            None => Listed {
                rule: self.fatal.rule,
                captures: &self.fatal.captures,
            },
        }
    }

    fn add_unready_members(&self, draft: Draft) -> Draft {
        let plane = self.start.plane();
        let pods = plane
            .namespace()
            .into_iter()
            .flat_map(|namespace| plane.snapshot().pods.within(namespace));
        let unready: Vec<_> = pods
            .filter(|pod| is_hosted_etcd_pod(&pod.metadata.name) && !pod.is_ready())
            .map(|pod| &pod.metadata)
            .collect();
        let Some(first) = unready.first() else {
            return draft;
        };
        let names = words::list(unready.iter().map(|pod| &pod.name));
        draft
            .why(text!(
                "{} {} not ready.",
                names,
                words::by_number(unready.len(), "is", "are")
            ))
            .also([first.cite("status.containerStatuses[0].ready", first.title())])
    }
}

impl Explanation<Edit> for KnownFatalError<'_> {
    fn explain(&self) -> Draft {
        const BEFORE: &str = "A line before the fatal error";
        let listed = self.listed();
        let place = self.cause.map(|line| {
            let is_etcds = etcd_exits::is_etcds(line.rule);
            line.last
                .cite(if is_etcds { "The log of etcd" } else { BEFORE })
        });
        let mut draft = listed.complete(self.start.draft(listed.headline(), place.clone()));
        draft.proof = place;
        if let Some(line) = self.detail {
            // The entry's own sentence is for a log without such a line.
            if self.cause.is_none() {
                draft.details = Listed::from(line).why().into_iter().collect();
            }
            draft.cite(line.last.cite(BEFORE));
        }
        if listed.rule.why.is_empty()
            && let Some(crash) = self.start.observed
        {
            let error = words::excerpt(&crash.failure.message);
            draft.details.push(text!("The error is: {}.", error));
        }
        draft = flag_evidence::add(draft, self.start.server, listed);
        // The outage says more than the entry's words for a server that runs.
        (draft.impact, draft.verify) = (None, None);
        if draft.area == Some(Area::Etcd) {
            draft = self.add_unready_members(draft);
        }
        draft
    }
}
