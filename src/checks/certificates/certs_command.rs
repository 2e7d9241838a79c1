//! The report of `mgwhy certs`.

use jiff::Timestamp;

use super::check::{is_told_by_the_api_link, without_followers};
use super::forecast::{Forecast, is_a_forecast};
use super::input::Input;
use super::judge::{self, Judged, Unchecked};
use super::links::{LINKS, Link, Presents};
use super::offers::Source;
use super::{findings, warnings};
use crate::advice::collect;
use crate::checks::outcome::Drafted;
use crate::checks::view::{Stage, View};
use crate::checks::{Report, Status, damage, targets};
use crate::finding::{Gap, Need, Severity, text, words};
use crate::load::Dump;
use crate::replay::tls::Moment;

/// Fills a blank report with all links, as they are at `at` or else at the time of the dump. Here every
/// broken link is an error.
pub fn complete(mut report: Report, dump: &Dump, stage: Stage, at: Option<Timestamp>) -> Report {
    let mut drafted = Vec::new();
    let mut has_evidence = false;
    for cluster in dump.clusters() {
        let view = View::new(cluster, stage);
        let input = Input::new(dump, &view, at);
        let moment = at.map_or(input.moment, Moment::exactly);
        let judged = judge::all(&input, moment);
        report.certificates.add(&judged, &input);
        has_evidence |= judged.iter().any(|judged| {
            matches!(judged.offer.source, Source::Secret(_))
                && judged
                    .unchecked
                    .iter()
                    .all(|check| *check == Unchecked::Name)
        });

        let lapsed: Vec<_> = judged
            .iter()
            .filter(|judged| is_a_forecast(judged, &input))
            .collect();
        // An expiry at another time must not hide a fault that the dump has now.
        let in_dump = (moment != input.moment).then(|| judge::all(&input, input.moment));
        let mut broken =
            without_followers(in_dump.as_ref().unwrap_or(&judged).iter().collect(), &[]);
        broken.retain(|judged| !is_told_by_the_api_link(judged));
        let causes = findings::of(&broken, &input)
            .into_iter()
            .chain(warnings::named_for_api_int(&input));
        let mut own: Vec<Drafted> = causes.map(|cause| cause.finding).collect();
        let forecast = Forecast::new(&judged, &input, at);
        own.extend(forecast.finding(&judged, &lapsed, &input));
        for finding in own.iter_mut().filter(|finding| finding.is_problem()) {
            finding.severity = Severity::Error;
        }
        drafted.extend(own);
        drafted.extend(warnings::near_their_end(&judged, &input));
        if cluster.hosted_name.is_none() {
            report.certificates.forecast = Some(forecast);
            report.gaps.extend(gaps(&judged, &input, moment));
        }
    }
    let target = targets::own(dump);
    report
        .gaps
        .extend(dump.damage.iter().map(|lost| damage::gap(lost, &target)));
    report.findings = drafted.into_iter().map(Drafted::build).collect();
    report.findings.sort_by_key(|finding| finding.severity);
    report.status = match report.findings.first() {
        Some(worst) if worst.severity == Severity::Error => Status::Faulty,
        _ if has_evidence && dump.damage.is_empty() => Status::Healthy,
        _ => Status::Inconclusive,
    };
    report
}

fn gaps(judged: &[Judged], input: &Input, moment: Moment) -> Vec<Gap> {
    let mut gaps = Vec::new();
    if input.cluster.is_hosted() || !input.dump.hosted.is_empty() {
        gaps.push(Gap::new(
            "Of a hosted control plane, only the named certificates in kube-apiserver's log are checked.",
            "Its other certificates are unknown.",
        ));
        // Otherwise the input is about a management cluster too.
        if judged.is_empty() {
            return gaps;
        }
    }
    // A sound cluster may have no named certificate, and no CSR of the last hour.
    let is_expected = |link: &&Link| {
        !matches!(
            link.presents,
            Presents::NamedCertificates | Presents::Kubelets(_)
        )
    };
    let is_stored = |link: &Link| {
        judged
            .iter()
            .any(|judged| judged.link.role == link.role && !judged.is_from_a_log())
    };
    let missing: Vec<_> = LINKS
        .iter()
        .filter(is_expected)
        .filter(|link| !is_stored(link))
        .map(|link| link.role)
        .collect();
    if !missing.is_empty() {
        let what = if LINKS.iter().filter(is_expected).any(is_stored) {
            text!(
                "The data has no readable Secret for {}.",
                words::list(&missing)
            )
        } else {
            "The data has none of the control plane's Secrets.".into()
        };
        let gap = Gap::new(
            what,
            "A must-gather has their certificates, and not their keys.",
        );
        gaps.push(gap.collect_with(collect::step(Need::Everything, &targets::own(input.dump))));
    }
    if moment.earliest.is_none() && !judged.is_empty() {
        gaps.push(Gap::new(
            "The data does not say when it was collected.",
            "To check the dates, give a time with --at.",
        ));
    }
    gaps
}
