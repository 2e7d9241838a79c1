//! The screen of `mgwhy certs`: the links by their end, and the dates for a cluster that is off.

use jiff::Timestamp;

use super::table::{self, Depth};
use super::terminal::{BOLD, DIM, grid, heading, severity_label, styled, unbroken, wrap};
use super::{overview, prose};
use crate::checks::Report;
use crate::checks::certificates::{
    CertificateRow, CertificateVerdict, Forecast, RenewedBy, Unchecked,
};
use crate::cluster::Kind;
use crate::finding::{Text, text, words};

/// The default screen has no more lines of certificates, problems or gaps.
const MOST_LINES: usize = 24;
const MOST_PROBLEMS: usize = 4;
const MOST_GAPS: usize = 2;
/// A longer name does not fit its column, and the role stands for it.
const LONGEST_NAME: usize = 39;

pub fn screen(report: &Report, forecast: &Forecast, is_verbose: bool) -> String {
    let mut header = overview::header(report);
    header.extend(
        forecast
            .at
            .map(|at| format!("judged at {}", words::time(at))),
    );
    let mut text = styled(DIM, &unbroken(&header, " · "));
    text.extend(overview::proposal(report).map(|proposal| wrap(proposal, "", "")));
    let rows = &report.certificates.rows;
    if !rows.is_empty() {
        text += "\n";
        text += &if is_verbose {
            every_link(rows)
        } else {
            by_certificate(rows)
        };
    }
    text += &dates(forecast);
    if is_verbose && (report.problems().next().is_some() || !report.gaps.is_empty()) {
        let depth = Depth {
            is_verbose,
            is_narrow: false,
        };
        return text + "\n" + &table::report(report, depth);
    }
    let mut notes = String::new();
    for (index, finding) in report.problems().take(MOST_PROBLEMS).enumerate() {
        let headline = text!("{} [{}]", finding.headline, finding.page.code);
        notes += &wrap(headline, &severity_label(finding.severity), "  ");
        if index == 0 {
            notes += &wrap(Text::join(&finding.details, " "), "  ", "  ");
        }
    }
    for gap in report.gaps.iter().take(MOST_GAPS) {
        notes += &table::labelled("Missing", prose::gap(gap));
        notes.extend(gap.collect.as_ref().map(table::collect));
    }
    if !notes.is_empty() {
        text += &format!("\n{notes}");
    }
    text + "\n" + &ending(report, is_verbose)
}

fn minute(time: Timestamp) -> String {
    time.strftime("%Y-%m-%d %H:%M").to_string()
}

/// At most nine characters, so that a line fits 80 columns.
fn state(row: &CertificateRow) -> &'static str {
    match row.verdict {
        CertificateVerdict::Valid => "valid",
        CertificateVerdict::Expired => "expired",
        CertificateVerdict::NotYetValid => "too early",
        CertificateVerdict::Untrusted => "untrusted",
        CertificateVerdict::WrongName => "bad name",
        CertificateVerdict::Unknown if row.unchecked.contains(&Unchecked::Time) => "unknown",
        CertificateVerdict::Unknown => "in date",
    }
}

fn every_link(rows: &[CertificateRow]) -> String {
    let entry = |row: &CertificateRow| {
        let place = row
            .holder
            .namespace
            .as_ref()
            .map_or("".into(), |namespace| text!("{}/", namespace));
        let source = if row.is_from_a_log {
            " Read from the log."
        } else {
            ""
        };
        let title = text!(
            "{}  {}{}",
            words::time(row.valid_until),
            place,
            row.holder.name
        );
        let unchecked = match &row.unchecked[..] {
            [] => "".into(),
            checks => text!(" Not checked: {}.", words::list(checks)),
        };
        let facts = text!(
            "It is {}. State: {}.{} Renewer: {}.{}",
            row.role,
            state(row),
            unchecked,
            row.renewed_by,
            source
        );
        wrap(title, "  ", "    ") + &wrap(facts, "      ", "      ")
    };
    rows.iter().map(entry).collect()
}

/// A certificate on two links has one line. So have the sound certificates of one role.
fn by_certificate(rows: &[CertificateRow]) -> String {
    let mut lines: Vec<Vec<&CertificateRow>> = Vec::new();
    for row in rows {
        let is_alike = |other: &CertificateRow| {
            let is_same_secret =
                other.holder == row.holder && row.holder.kind == Kind::Secret.name();
            let is_one_of_many = other.role == row.role
                && other.verdict == row.verdict
                && row.renewed_by != RenewedBy::Administrator;
            is_same_secret || is_one_of_many
        };
        match lines.iter_mut().find(|line| is_alike(line[0])) {
            Some(line) => line.push(row),
            None => lines.push(vec![row]),
        }
    }
    let cells = lines.iter().take(MOST_LINES).map(|line| {
        let first = line[0];
        let worst = line.iter().min_by_key(|row| row.verdict).unwrap_or(&first);
        let renewer = match first.renewed_by {
            RenewedBy::Kubelet | RenewedBy::Nobody => first.renewed_by.to_string(),
            RenewedBy::Administrator => "admin".into(),
            _ => "operator".into(),
        };
        vec![
            minute(first.valid_until),
            name(line),
            renewer,
            state(worst).into(),
        ]
    });
    let mut text = grid(&["Ends (UTC)", "Certificate", "Renewer", "State"], cells);
    if lines.len() > MOST_LINES {
        text += &wrap(
            text!("Add -v to see {} more.", lines.len() - MOST_LINES),
            "  ",
            "  ",
        );
    }
    text + &legend(rows)
}

fn name(line: &[&CertificateRow]) -> String {
    let first = line[0];
    let is_one_secret = line.iter().all(|row| row.holder == first.holder)
        && first.holder.kind == Kind::Secret.name();
    let name = first.holder.name.to_string();
    if is_one_secret && (name.len() <= LONGEST_NAME || first.renewed_by == RenewedBy::Administrator)
    {
        return name;
    }
    format!("{} ({})", first.label, line.len())
}

fn legend(rows: &[CertificateRow]) -> String {
    let is_in_date = |row: &CertificateRow| {
        row.verdict == CertificateVerdict::Unknown && !row.unchecked.contains(&Unchecked::Time)
    };
    if !rows.iter().any(is_in_date) {
        return String::new();
    }
    styled(
        DIM,
        &wrap(
            "in date: the data to check its chain or its name is missing or censored.",
            "  ",
            "  ",
        ),
    )
}

fn dates(forecast: &Forecast) -> String {
    let dates = [
        ("Starts unaided until", forecast.starts_unaided_until),
        (
            "Starts once CSRs are approved until",
            forecast.starts_with_approval_until,
        ),
        ("Does not start after", forecast.does_not_start_after),
    ];
    if dates.iter().all(|(_, date)| date.is_none()) {
        return String::new();
    }
    let cells = dates.map(|(label, date)| {
        let date = date.map_or("unknown".into(), words::time);
        vec![label.to_string(), date.to_string()]
    });
    format!(
        "\n{}{}",
        heading("If the cluster is switched off"),
        grid(&[], cells)
    )
}

fn ending(report: &Report, is_verbose: bool) -> String {
    let has_problems = report.problems().next().is_some();
    let mut text = styled(BOLD, &unbroken(&overview::result(report), " "));
    if !is_verbose {
        let more = if has_problems {
            "-v (every link, and the fixes)"
        } else {
            "-v (every link)"
        };
        text += &styled(DIM, &format!("More: {more} · --at TIME (another day)"));
    }
    text
}
