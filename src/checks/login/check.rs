//! Tries a token at each control plane that has an OIDC configuration.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use super::causes::{self, Tried};
use crate::catalogue::LoginReason;
use crate::checks::apiserver::{self, Request, Server};
use crate::checks::outcome::{Drafted, Outcome};
use crate::checks::view::{Stage, View};
use crate::cluster::{AuthenticationSpec, Snapshot};
use crate::finding::{Basis, Gap, Impact, Match, Text, Trial, Untrusted, text, words};
use crate::load::{self, Dump, Error};
use crate::replay::login::{Attempt, Login, Progress, Stop, User, login, saved};
use crate::replay::operators::{Availability, Gate};
use crate::replay::startup::{Config, Unknown};

/// The files that `mgwhy login` is given.
#[derive(Clone)]
pub struct LoginFiles {
    pub token: PathBuf,
    pub jwks: Option<PathBuf>,
    pub discovery: Option<PathBuf>,
}

/// One login at one control plane.
pub struct LoginRow {
    pub hosted_cluster: Option<Untrusted>,
    pub verdict: LoginVerdict,
    pub reason: Option<LoginReason>,
    pub message: Option<Untrusted>,
    pub user: Option<User>,
    pub assumes: Vec<Text>,
    /// The checks that passed, in order.
    pub passed: Vec<&'static str>,
}

/// Whether the server lets the token in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum LoginVerdict {
    Accepted,
    Refused,
    Unknown,
}

/// No error repeats the file's name, which may be a token that was given in its place.
fn read<T>(
    path: &Path,
    flag: &'static str,
    takes: &'static str,
    find: fn(&str) -> Result<T, Text>,
) -> Result<T, Error> {
    let text = load::text_of(path).map_err(|error| error.cause());
    text.and_then(|text| find(&text))
        .map_err(|why| Error::WrongFile { flag, why, takes })
}

fn attempt(files: &LoginFiles, at: Option<Timestamp>) -> Result<Attempt, Error> {
    const TOKEN: &str = "the name of a file with one ID token, or with its claims as JSON";
    const KEYS: &str = "a file with the issuer's key set, which is JSON with a list called keys";
    const DISCOVERY: &str = "a file with the answer of ISSUER/.well-known/openid-configuration";
    let read_keys = |path| read(path, "--jwks", KEYS, saved::key_set);
    let read_discovery = |path| read(path, "--discovery", DISCOVERY, saved::discovery);
    Ok(Attempt {
        token: read(&files.token, "--token", TOKEN, saved::token)?,
        jwks: files.jwks.as_deref().map(read_keys).transpose()?,
        discovery: files.discovery.as_deref().map(read_discovery).transpose()?,
        at,
    })
}

pub fn diagnose(
    dump: &Dump,
    request: Request,
    files: &LoginFiles,
    at: Option<Timestamp>,
) -> Result<(Vec<LoginRow>, Outcome), Error> {
    let attempt = attempt(files, at)?;
    let mut results = Vec::new();
    apiserver::with_oidc_servers(dump, request, &mut |server| {
        results.push(at_server(server, &attempt))
    });
    // Among many control planes, the token is meant for those that know its issuer.
    let is_foreign =
        |(row, _): &(LoginRow, Outcome)| row.reason == Some(LoginReason::IssuerNotConfigured);
    if !results.iter().all(is_foreign) {
        results.retain(|result| !is_foreign(result));
    }
    let mut rows = Vec::new();
    let mut all = Outcome::default();
    for (row, outcome) in results {
        rows.push(row);
        all.absorb(outcome);
    }
    if rows.is_empty() {
        let view = View::new(&dump.cluster, Stage::Proposed);
        all.miss(no_configuration(&view.snapshot, dump));
    }
    Ok((rows, all))
}

fn no_configuration(snapshot: &Snapshot, dump: &Dump) -> Gap {
    let hosted = snapshot.hosted_clusters.iter();
    let mut settings: Vec<&AuthenticationSpec> = hosted
        .map(|cluster| &cluster.spec.configuration.authentication)
        .collect();
    settings.extend(snapshot.authentications.iter().map(|object| &object.spec));
    if !settings.is_empty() && !settings.iter().any(|setting| setting.is_about_oidc()) {
        Gap::new(
            "This cluster has no external OIDC: its authentication type is not OIDC.",
            "kube-apiserver accepts no identity provider's token there. Users log in with oc \
             login, through OpenShift's OAuth server, which is not checked.",
        )
    } else if dump.auth_configs.is_empty() {
        Gap::new(
            "The collected data has no OIDC configuration.",
            "Give an Authentication or HostedCluster object, a dump that has one, the server's \
             --oidc-* flags as text, or --auth-config.",
        )
    } else {
        Gap::new(
            "The text has only a part of an OIDC configuration.",
            "Give the whole file, or all of the server's --oidc-* flags, with their real values.",
        )
    }
}

/// The error is a clause on why no login can be replayed.
fn config_in_force<'s>(server: &'s Server, attempt: &Attempt) -> Result<&'s Config, Text> {
    let claims = attempt.token.claims().ok();
    let issuer = claims.and_then(|claims| claims.get("iss")?.as_str());
    let mut own_issuers = server.spec.flags.all("service-account-issuer").iter();
    // A token from a Secret has this issuer on every cluster.
    let is_own = issuer == Some("kubernetes/serviceaccount")
        || own_issuers.any(|own| Some(own.as_str()) == issuer);
    if server.startup.failure().is_none() && is_own {
        return Err("the token is a service account's, which OIDC does not judge".into());
    }
    if let Some(failure) = server.startup.failure() {
        let lead = if server.has_refused_setting() {
            "the cluster would not take this setting"
        } else {
            "the server does not start with this configuration"
        };
        return Err(text!("{}: {}", lead, words::excerpt(&failure.message)));
    }
    // A cluster to which people log in through OIDC has the gate for that.
    let has_undecided_field = server.review().is_some_and(|review| {
        review
            .undecided
            .iter()
            .any(|field| field.gate != Gate::Providers)
    });
    match (server.startup.doubt(), &server.startup.config) {
        (Some(why @ Unknown::GateUndecided { .. }), _) if has_undecided_field => {
            Err(why.describe())
        }
        (
            Some(
                why
                @ (Unknown::AbridgedObject | Unknown::NotReplayed(_) | Unknown::NewerRelease(_)),
            ),
            _,
        ) => Err(why.describe()),
        (Some(why @ Unknown::NeedsCelTypes(_)), _) if !server.is_ready() => Err(why.describe()),
        (_, Some(config)) if config.jwt.is_empty() => {
            Err("the configuration has no OIDC provider".into())
        }
        (_, Some(config)) => Ok(config),
        (_, None) => Err("the configuration cannot be read".into()),
    }
}

/// What the input leaves open about the server, as clauses.
fn assumptions(server: &Server) -> Vec<Text> {
    let mut all = Vec::new();
    if server.spec.rules.are_assumed {
        all.push(text!(
            "the server has the rules of Kubernetes {}",
            server.spec.rules
        ));
    }
    if server.has_pasted_flags() {
        all.push("the server runs with the pasted --oidc-* flags, and with no others".into());
    }
    if let Some(review) = server.review() {
        let is_undecided = |gate| review.operator.availability(gate) == Availability::Undecided;
        if is_undecided(Gate::Providers) {
            all.push(text!("the feature gate {} is on", Gate::Providers.name()));
        }
        let is_used = review
            .undecided
            .iter()
            .any(|field| field.gate == Gate::UidAndExtra);
        if is_undecided(Gate::UidAndExtra) && !is_used {
            all.push(text!(
                "the feature gate {} is off",
                Gate::UidAndExtra.name()
            ));
        }
    }
    all
}

fn at_server(server: &Server, attempt: &Attempt) -> (LoginRow, Outcome) {
    let hosted_cluster = server.plane.hosted_name().map(Untrusted::new);
    let mut outcome = Outcome {
        is_collected: true,
        ..Outcome::default()
    };
    let mut login = match config_in_force(server, attempt) {
        Err(why) => Login {
            outcome: Err(Stop::Unknown(why)),
            progress: Progress::default(),
        },
        Ok(config) => {
            let login = login(attempt, config, server.spec.rules);
            let tried = Tried {
                server,
                config,
                attempt,
                login: &login,
            };
            outcome.findings = causes::of(&tried)
                .iter()
                .map(|found| finding(found, &hosted_cluster))
                .collect();
            login
        }
    };
    outcome.findings.extend(apiserver::ignored_fields(server));
    login.progress.assumes.extend(assumptions(server));
    let mut row = LoginRow {
        hosted_cluster,
        verdict: LoginVerdict::Unknown,
        reason: None,
        message: None,
        user: None,
        assumes: login.progress.assumes,
        passed: login.progress.passed,
    };
    match login.outcome {
        Ok(user) => (row.verdict, row.user) = (LoginVerdict::Accepted, Some(user)),
        Err(Stop::Refused(refusal)) => {
            row.verdict = LoginVerdict::Refused;
            row.reason = Some(refusal.reason);
            row.message = Some(Untrusted::new(refusal.message));
        }
        Err(Stop::Unknown(why)) => outcome.miss(Gap::new(
            text!("The login cannot be judged: {}.", why),
            match server.startup.doubt() {
                Some(why @ (Unknown::GateUndecided { .. } | Unknown::AbridgedObject)) => {
                    why.what_would_tell()
                }
                _ if server.startup.failure().is_some() => "Correct that first.",
                _ => "Only a real login can tell.",
            },
        )),
    }
    (row, outcome)
}

fn finding<'a>(found: &Match<'a, Tried<'a>>, hosted_cluster: &Option<Untrusted>) -> Drafted {
    let Tried {
        server, attempt, ..
    } = found.input;
    let mut draft = found.explain().basis(Basis::Replay);
    let assumes = draft.assumes.clone();
    draft.impact.get_or_insert(Impact::new("The login fails."));
    draft.hosted_cluster = hosted_cluster.clone();
    draft.trial = found.changes().first().map(|config| {
        let (passes, outcome) = match login(attempt, config, server.spec.rules).outcome {
            Ok(user) => (true, text!("the login then passes, as {}", user.username)),
            Err(Stop::Refused(next)) => (false, text!("the login then stops at {}", next.reason)),
            Err(Stop::Unknown(why)) => (false, text!("this error is then gone, but {}", why)),
        };
        Trial {
            passes,
            assumes,
            outcome,
        }
    });
    Drafted::new(found, draft, server.plane.target())
}
