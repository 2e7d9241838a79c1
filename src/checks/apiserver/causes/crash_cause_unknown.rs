//! It crashes, and the input does not show why.

use crate::checks::apiserver::start_failure::StartFailure;
use crate::checks::listed::Listed;
use crate::cluster::Detail;
use crate::finding::{Area, Cause, Draft, Intent, Need, Page, Task, text};

/// Any crash that no earlier cause explains.
pub struct CrashCauseUnknown<'a>(&'a StartFailure<'a>);

impl<'a> Cause<'a> for CrashCauseUnknown<'a> {
    type Input = StartFailure<'a>;

    const PAGE: &'static Page = &Page {
        code: "crash-cause-unknown",
        area: Area::Unknown,
        title: "The server crashes, and the data does not show why",
        meaning: "A pod is in back-off, but its fatal error was not collected. The replay finds \
                  no fault, or cannot run.",
        detection: "No other cause applies to a crashing pod.",
        confirm: &["oc -n NAMESPACE logs POD -c kube-apiserver --previous"],
        fix: "Collect the log of the container's last run, and run mgwhy again with it.",
        messages: &["CrashLoopBackOff"],
        ..Page::APISERVER
    };

    fn detect(start: &'a StartFailure<'a>) -> Option<Self> {
        Some(Self(start))
    }

    fn explain(&self) -> Draft {
        let server = self.0.server;

        let status = server.seen.pod.and_then(|pod| pod.apiserver_status());
        let end = status.and_then(|status| status.last_termination());
        let has_log = server
            .seen
            .logs
            .iter()
            .any(|log| log.is_previous && log.last.is_some());
        let mut draft = self.0.draft("the collected data does not show why", None);
        let mut next = Intent::collect(Need::Server);
        match (self.0.observed, end, server.seen.pod) {
            (Some(_), ..) => {
                draft = draft.why("The fatal error is cut off, or a mailer has wrapped it.")
            }
            (None, Some(end), Some(pod)) if has_log && pod.metadata.detail == Detail::Whole => {
                draft = draft.why(text!(
                    "The log ends without a fatal error. The exit code is {}.",
                    end.detail.exit_code
                ));
                next = Intent::new(
                    "Look for a probe's or the kernel's kill in the journal of the pod's node.",
                    Task::LookOnNode("sudo journalctl -n 50 -g 'kube-apiserver|oom-kill'".into()),
                );
            }
            (None, _, Some(pod)) if pod.metadata.detail == Detail::Row => {
                draft = draft.why("No log was collected. In a pod with several containers, another one may be failing.");
            }
            (None, ..) => draft = draft.why("The log with the fatal error was not collected."),
        }
        if let Some(exit) = server.plane.etcd_exits.first() {
            let listed = Listed::from(*exit);
            draft = draft.why(text!("But {}.", listed.headline()));
            draft.details.extend(listed.why());
            draft.cite(exit.last.cite("The log of etcd"));
            draft.steps.extend(listed.fix());
        }
        let draft = draft.step(next);
        if server.startup.outcome.is_err() {
            return draft;
        }
        draft.why(
            "The authentication settings are valid. The contents of other files were not checked.",
        )
    }
}
