//! Compares the dates that `openssl x509` printed with the time that the same input shows.

use jiff::civil::{Date, DateTime};
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

use crate::catalogue::{self, Signal, Source};
use crate::finding::{Gap, text};
use crate::load::Dump;
use crate::logs::Sighting;

/// A clock in an unknown zone may be this far ahead of UTC.
const MOST_AHEAD_OF_UTC: SignedDuration = SignedDuration::from_hours(14);

/// The certificate files whose end the input shows.
#[derive(Default)]
pub struct Files {
    /// Each as a sighting of the entry for its path.
    pub expired: Vec<Sighting>,
    /// Set if there is no time to compare one with.
    pub undated: Option<Gap>,
}

pub fn of(dump: &Dump) -> Files {
    let mut files = Files::default();
    let now = dump.cluster.now.or_else(|| latest_time(dump));
    for sighting in dump.sightings.with(Signal::CertificateEnds) {
        let (Some(path), Some(end)) = (sighting.captures.get("path"), end_of(sighting)) else {
            continue;
        };
        let Some(mut hit) = catalogue::find(&path, |rule| rule.is_from(Source::ExpiredFile)) else {
            continue;
        };
        match now {
            Some(now) if now > end => {
                let expiry = end.strftime("%Y-%m-%d %H:%M UTC").to_string();
                hit.captures.add("expiry", &expiry);
                hit.captures.add("path", &path);
                files.expired.push(sighting.read_as(hit));
            }
            Some(_) => {}
            None => {
                files.undated = Some(Gap::new(
                    text!("The text has the end of {}, and no date to compare.", path),
                    "It is unknown whether that has expired. Give the time with --at.",
                ));
            }
        }
    }
    files
}

fn end_of(sighting: &Sighting) -> Option<Timestamp> {
    let end = DateTime::strptime("%b %e %H:%M:%S %Y", sighting.captures.get("time")?).ok()?;
    Offset::UTC.to_timestamp(end).ok()
}

/// A time that has surely passed: by the output of `date`, or by a log line with a year.
fn latest_time(dump: &Dump) -> Option<Timestamp> {
    let logged = dump.sightings.ends().filter_map(|stamp| stamp.date(None));
    let shown = dump.sightings.with(Signal::Date).filter_map(shown_by_date);
    logged.chain(shown).max()
}

/// The start of the day is taken, unless the line has a 24-hour clock in UTC.
fn shown_by_date(sighting: &Sighting) -> Option<Timestamp> {
    let part = |name| sighting.captures.get(name);
    let day = format!("{} {} {}", part("year")?, part("month")?, part("day")?);
    let day = Date::strptime("%Y %b %e", day).ok()?;
    let in_utc = |clock: DateTime| Offset::UTC.to_timestamp(clock).ok();
    match part("utc") {
        Some(time) => in_utc(day.to_datetime(time.parse().ok()?)),
        None => in_utc(day.into())?.checked_sub(MOST_AHEAD_OF_UTC).ok(),
    }
}
