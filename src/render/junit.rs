//! JUnit XML: one suite for each report, and in it one test case for each cause, named by its code.

use super::text::{printable, printable_lines};
use crate::checks::registry;
use crate::report::{Check, Finding, Page, Report, Severity};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use std::io;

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
        let mut suite = TestSuite::new("mgwhy");
        suite.add_property(("paths", printable(&report.source.paths.join(" ")).as_str()));
        suite.add_property(("status", report.status.to_string().as_str()));
        let mut input = TestCaseStatus::success();
        if let Some(error) = &report.error {
            input = TestCaseStatus::non_success(NonSuccessKind::Error);
            input.set_message(printable(error));
        }
        let mut input = TestCase::new("input-is-readable", input);
        input.set_classname("mgwhy.input");
        if !report.gaps.is_empty() {
            let gaps = report.gaps.iter().map(|gap| {
                printable(&format!(
                    "{} {} {}",
                    gap.file.as_deref().unwrap_or_default(),
                    gap.what,
                    gap.effect
                ))
            });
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
            .filter(|finding| finding.code == page.code)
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
                .set_message(printable(&finding.summary))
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
    let evidence = finding
        .evidence()
        .iter()
        .map(|item| format!("{}:{}: {}", item.file, item.line, item.text));
    let prose = [format!("{}: {}", finding.severity, finding.summary)]
        .into_iter()
        .chain(evidence)
        .chain([format!("Fix: {}", finding.fix.summary)]);
    let commands = finding
        .fix
        .commands
        .iter()
        .flat_map(|command| printable_lines(command));
    prose
        .map(|line| printable(&line))
        .chain(commands)
        .collect::<Vec<_>>()
        .join("\n")
}
