//! One file for each root cause of a failing kube-apiserver, and the order in which they are tried.

mod auth_config_invalid;
mod auth_config_unreadable;
mod ca_configmap_missing;
mod ca_configmap_wrong_key;
mod ca_is_path;
mod ca_not_pem;
mod crash_cause_unknown;
mod crash_recovered;
mod file_not_mounted;
mod issuer_ca_expired;
mod issuer_untrusted;
mod known_fatal_error;
mod known_running_fault;
mod logins_refused;
mod oidc_field_ignored;
mod oidc_flags_conflict;
mod oidc_setting_invalid;
mod oidc_setting_refused;
mod oom_killed;
mod unrecognised_crash;
mod volume_source_missing;

use super::findings;
use super::server::{Server, Servers};
use super::start_failure::StartFailure;
use crate::checks::outcome::Drafted;
use crate::finding::{Cause, Detector, Match, Page, Severity};

pub const CRASH_CAUSE_UNKNOWN: &Page = crash_cause_unknown::CrashCauseUnknown::PAGE;
pub const RECOVERED_PAGE: &Page = crash_recovered::CrashRecovered::PAGE;

/// The precedence of the causes of a failed start. The first that is detected is taken.
fn in_order<'a>() -> [Detector<'a, StartFailure<'a>>; 11] {
    [
        Detector::of::<oidc_setting_invalid::OidcSettingInvalid>(),
        Detector::of::<volume_source_missing::VolumeSourceMissing>(),
        Detector::of::<file_not_mounted::FileNotMounted>(),
        Detector::of::<oidc_flags_conflict::OidcFlagsConflict>(),
        Detector::of::<auth_config_unreadable::AuthConfigUnreadable>(),
        Detector::of::<ca_is_path::CaIsPath>(),
        Detector::of::<ca_not_pem::CaNotPem>(),
        Detector::of::<auth_config_invalid::AuthConfigInvalid>(),
        Detector::of::<oom_killed::OomKilled>(),
        Detector::of::<unrecognised_crash::UnrecognisedCrash>(),
        Detector::of::<crash_cause_unknown::CrashCauseUnknown>(),
    ]
}

/// Faults of a configuration that crash nothing. Each that is detected is reported.
fn in_the_config<'a>() -> [Detector<'a, Servers<'a>>; 2] {
    [
        Detector::of::<oidc_field_ignored::OidcFieldIgnored>(),
        Detector::of::<issuer_ca_expired::IssuerCaExpired>(),
    ]
}

/// Beside a login, the fields that had no part in it.
pub fn ignored_fields(server: &Server) -> Option<Drafted> {
    let servers = Servers {
        plane: server.plane,
        all: &[server],
    };
    let found = Detector::of::<oidc_field_ignored::OidcFieldIgnored>().detect(&servers)?;
    Some(Drafted {
        severity: Severity::Warning,
        ..findings::of_running(&found)
    })
}

/// Likewise for what logs, conditions and the CA ConfigMap show. They say nothing about a
/// configuration on trial.
fn in_the_cluster<'a>() -> [Detector<'a, Servers<'a>>; 6] {
    [
        Detector::of::<issuer_untrusted::IssuerUntrusted>(),
        Detector::of::<ca_configmap_wrong_key::CaConfigMapWrongKey>(),
        Detector::of::<ca_configmap_missing::CaConfigMapMissing>(),
        Detector::of::<oidc_setting_refused::OidcSettingRefused>(),
        Detector::of::<logins_refused::LoginsRefused>(),
        Detector::of::<crash_recovered::CrashRecovered>(),
    ]
}

pub fn of_failure<'a>(failure: &'a StartFailure<'a>) -> Option<Match<'a, StartFailure<'a>>> {
    known_fatal_error::detect(failure)
        .or_else(|| in_order().iter().find_map(|cause| cause.detect(failure)))
}

pub fn of_running<'a>(servers: &'a Servers<'a>, is_on_trial: bool) -> Vec<Match<'a, Servers<'a>>> {
    let mut causes = Vec::from(in_the_config());
    let mut found = Vec::new();
    if !is_on_trial {
        causes.extend(in_the_cluster());
        found = known_running_fault::detect(servers);
    }
    found.extend(causes.iter().filter_map(|cause| cause.detect(servers)));
    found
}

pub fn pages() -> impl Iterator<Item = &'static Page> {
    let running = in_the_config()
        .into_iter()
        .chain(in_the_cluster())
        .map(|cause| cause.page);
    in_order()
        .map(|cause| cause.page)
        .into_iter()
        .chain(running)
}
