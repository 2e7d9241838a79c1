//! What the causes share in which the server runs but cannot use its issuer. Not a cause itself.

use super::*;
use crate::logs::Quote;
use jiff::SignedDuration;

pub const LOGINS_FAIL: &str = "The server runs, but every login through this issuer gets 401.";
/// The server tries every ten seconds, so a failure that the log has left this far behind is over.
const OVER_AFTER: SignedDuration = SignedDuration::from_mins(2);

/// An issuer, and the line, whose last and still current failure `is_it`.
pub fn find<'a>(plane: &Plane<'a>, is_it: fn(&str) -> bool) -> Option<(String, &'a Quote)> {
    plane
        .logs
        .iter()
        .filter(|log| !log.is_previous)
        .find_map(|log| {
            let end = log.last.as_ref().and_then(|last| last.time(plane.now));
            let is_current = |quote: &Quote| {
                end.zip(quote.time(plane.now))
                    .is_none_or(|(end, failed)| end.duration_since(failed) < OVER_AFTER)
            };
            let failure = log
                .issuer_failures
                .iter()
                .find(|failure| is_it(failure.last.message()) && is_current(&failure.last))?;
            let (issuer, quote) = (failure.issuer.as_deref().unwrap_or_default(), &failure.last);
            Some((crate::report::secrets::withheld(issuer), quote))
        })
}

pub fn finding(
    page: &Page,
    lead: &str,
    quote: &Quote,
    commands: impl IntoIterator<Item = String>,
) -> Finding {
    let summary = format!("{lead} The log says: {}.", reason(quote));
    standing_finding(
        page,
        Basis::Log,
        summary,
        quote.old_cite("repeated every ten seconds"),
        LOGINS_FAIL,
        Fix::new(page.fix, commands),
    )
}

/// The end of the message, after the request that failed.
fn reason(quote: &Quote) -> String {
    let message = quote.message();
    let reason = message
        .split_once("openid-configuration\": ")
        .or(message.split_once("initializing plugin: "))
        .map_or(message, |(_, reason)| reason);
    crate::report::secrets::withheld(&words::shortened(reason))
}

/// The index of the provider with this URL.
pub fn provider(plane: &Plane, issuer: &str) -> usize {
    plane
        .setting()
        .and_then(|setting| {
            setting
                .providers
                .iter()
                .position(|provider| provider.issuer.url.trim_end_matches('/') == issuer)
        })
        .unwrap_or(0)
}
