//! JUnit XML: one suite for each report, named after its dump, and in it one test case for each
//! cause, named by its code.

use super::prose;
use super::shell::Script;
use super::text::printable;
use crate::checks::{Check, Report, registry};
use crate::finding::{Finding, Page, Severity};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use std::io;

/// The suites of the reports so far.
pub struct Suites {
    all: quick_junit::Report,
    least_failure: Severity,
}

impl Suites {
    /// An error fails its test case even with `--fail-on never`, which is about the exit code.
    pub fn new(fail_on: Option<Severity>) -> Self {
        Suites {
            all: quick_junit::Report::new("mgwhy"),
            least_failure: fail_on.unwrap_or(Severity::Error),
        }
    }

    pub fn add(&mut self, report: &Report) {
        let paths: Vec<String> = report.source.paths.iter().map(printable).collect();
        let mut suite = TestSuite::new(paths.first().map_or("mgwhy", String::as_str));
        suite.add_property(("paths", paths.join(" ").as_str()));
        suite.add_property(("status", report.status.to_string().as_str()));
        let mut input = TestCaseStatus::success();
        if let Some(error) = &report.error {
            input = TestCaseStatus::non_success(NonSuccessKind::Error);
            input.set_message(printable(error.message()));
        }
        let mut input = TestCase::new("input-is-readable", input);
        input.set_classname("mgwhy.input");
        if !report.gaps.is_empty() {
            let gaps = report.gaps.iter().map(prose::gap).map(printable);
            input.set_system_out(gaps.collect::<Vec<_>>().join("\n"));
        }
        suite.add_test_case(input);
        suite.add_test_cases(
            registry::pages()
                .into_iter()
                .map(|page| self.case(page, report)),
        );
        self.all.add_test_suite(suite);
    }

    fn case(&self, page: &Page, report: &Report) -> TestCase {
        let findings: Vec<&Finding> = report
            .findings
            .iter()
            .filter(|finding| finding.page.code == page.code)
            .collect();
        let details = findings
            .iter()
            .map(|finding| describe(finding))
            .collect::<Vec<_>>()
            .join("\n\n");
        let failure = findings
            .iter()
            .find(|finding| finding.severity <= self.least_failure);
        let skipped = match report.checks.of(page.topic) {
            _ if !findings.is_empty() => None,
            _ if report.error.is_some() => Some("The input could not be read."),
            None => Some("This topic was not asked for."),
            Some(Check::NotCollected) => Some("The input holds nothing on this topic."),
            Some(Check::Inconclusive) => Some("The input does not suffice to rule this out."),
            Some(Check::Healthy | Check::Faulty) => None,
        };
        let mut status = TestCaseStatus::success();
        if let Some(finding) = failure {
            status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status
                .set_type(finding.severity.to_string())
                .set_message(printable(&finding.headline))
                .set_description(details.as_str());
        } else if let Some(why) = skipped {
            status = TestCaseStatus::skipped();
            status.set_message(why);
        }
        let mut case = TestCase::new(page.code, status);
        case.set_classname(format!("mgwhy.{}", page.topic));
        if failure.is_none() && !findings.is_empty() {
            case.set_system_out(details);
        }
        case
    }

    pub fn finish(self) -> io::Result<String> {
        self.all.to_string().map_err(io::Error::other)
    }
}

fn describe(finding: &Finding) -> String {
    let mut lines = vec![format!("{}: {}", finding.severity, prose::summary(finding))];
    for place in finding.places() {
        lines.push(format!("{}:{}: {}", place.file, place.line, place.quote));
    }
    for step in &finding.fix.steps {
        lines.push(format!("Fix: {}", prose::step(step, None)));
        let script = step.action.as_ref().and_then(Script::of);
        lines.extend(script.map(|script| script.one_line()));
    }
    lines.extend(finding.bugs.iter().map(|bug| bug.url()));
    lines.iter().map(printable).collect::<Vec<_>>().join("\n")
}
