//! A fatal error that no other cause knows.

use crate::checks::apiserver::commands;
use crate::checks::apiserver::start_failure::StartFailure;
use crate::finding::{Cause, Draft, Page, Step};
use crate::logs::server::Fault;

/// A crash with a fatal error in unknown words.
pub struct UnrecognisedCrash<'a>(&'a StartFailure<'a>);

impl<'a> Cause<'a> for UnrecognisedCrash<'a> {
    type Input = StartFailure<'a>;

    const PAGE: &'static Page = &Page {
        code: "unrecognised-crash",
        title: "The server exits with an error that is not a known one",
        meaning: "The log has a fatal error, such as a port in use or a bad client CA. The \
                  finding quotes it.",
        detection: "The last fatal error of a crashing pod matches no other cause.",
        confirm: &["oc -n NAMESPACE logs POD -c kube-apiserver --previous --tail=20"],
        fix: "Read the quoted error and the lines before it.",
        ..Page::APISERVER
    };

    fn detect(start: &'a StartFailure<'a>) -> Option<Self> {
        (*start.fault()? == Fault::Unrecognised).then_some(Self(start))
    }

    fn explain(&self) -> Draft {
        let plane = self.0.plane();
        let previous = commands::logs(plane, self.0.server.seen.name).words("--previous --tail=20");
        self.0
            .draft("its fatal error is not a known one", None)
            .step(
                Step::look("Read the fatal error and the lines before it.", previous)
                    .on(plane.site()),
            )
    }
}
