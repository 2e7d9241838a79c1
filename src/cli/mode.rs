//! Resolves the flags into one `Mode` and the settings of the output.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use super::flags::{Cli, Command, CsrFlags, FailOn, Output, Shared};
use crate::checks::Question;
use crate::checks::csr::Selection;
use crate::checks::login::LoginFiles;
use crate::finding::{Severity, Topic};
use crate::load::{Overrides, Topics};
use crate::render::{Format, Settings};

/// What to do.
pub enum Mode {
    Diagnose(Box<Job>),
    /// With the words to search for, if any.
    Explain(Option<String>),
    Schema,
    Completions(clap_complete::Shell),
    Man,
}

/// The diagnoses to run.
pub struct Job {
    /// The paths of each report.
    pub inputs: Vec<Vec<PathBuf>>,
    pub question: Question,
    /// The earlier input to compare with. There is then one report, of one path.
    pub before: Option<PathBuf>,
}

/// Ends the process on wrong usage, `--help` and `--version`.
pub fn parse() -> (Mode, Settings) {
    let Cli {
        command,
        paths,
        csr,
        shared,
    } = Cli::try_parse().unwrap_or_else(|help_or_error| end_with(&help_or_error));
    if command.is_some() && (!paths.is_empty() || csr != CsrFlags::default()) {
        refuse("paths, --name, --node and --approval-script go after the command");
    }
    let mut settings = settings(&shared);
    let mut question = Question {
        overrides: Overrides {
            release: shared.release,
            at: shared.at,
        },
        ..Question::default()
    };
    let mut earlier = None;
    let (paths, csr) = match command {
        None if paths.is_empty() => refuse("name a dump, or - for standard input"),
        None => (paths, csr),
        Some(Command::Diagnose(diagnosis)) => (diagnosis.paths, diagnosis.csr),
        Some(Command::Csr(diagnosis)) => {
            question.topics = Topics::Only(Topic::Csr);
            (diagnosis.paths, diagnosis.csr)
        }
        Some(Command::Apiserver { paths, server }) => {
            ask_about(server, &mut question);
            (paths, csr)
        }
        Some(Command::Login(login)) => {
            // An error about the path would repeat it.
            let name = login.token.to_string_lossy();
            if !login.token.exists()
                && (name.contains("eyJ") || name.contains("sha256~") || name.starts_with('{'))
            {
                refuse("--token takes the name of a file, or -, and not the token itself");
            }
            ask_about(login.server, &mut question);
            question.login = Some(LoginFiles {
                token: login.token,
                jwks: login.jwks,
                discovery: login.discovery,
            });
            (login.paths, csr)
        }
        Some(Command::Certs { paths }) => {
            question.is_about_certificates = true;
            (paths, csr)
        }
        Some(Command::Compare { .. }) if shared.each => {
            refuse("compare gives one report, so it does not take --each")
        }
        Some(Command::Compare { before, after }) => {
            earlier = Some(before);
            (vec![after], csr)
        }
        Some(Command::Explain { words }) => {
            let query = (!words.is_empty()).then(|| words.join(" "));
            return (Mode::Explain(query), settings);
        }
        Some(Command::Completions { shell }) => return (Mode::Completions(shell), settings),
        Some(Command::Man) => return (Mode::Man, settings),
        Some(Command::Schema) => return (Mode::Schema, settings),
    };
    if csr != CsrFlags::default() {
        question.topics = Topics::Only(Topic::Csr);
    }
    if csr.approval_script {
        if shared.each || shared.output != Output::Table {
            refuse("--approval-script prints one script, so it takes neither --each nor -o");
        }
        settings.format = Format::ApprovalScript;
    }
    question.selection = Selection {
        name: csr.name,
        nodes: csr.node,
    };
    if shared.each && paths.len() > 1 && reads_a_flag_from_stdin(&question) {
        refuse("--each reads a flag's file once for each path, so that file cannot be -");
    }
    settings.is_narrow = question.selection.is_narrow();
    settings.is_each = shared.each && !paths.is_empty();
    let inputs = if settings.is_each {
        paths.into_iter().map(|path| vec![path]).collect()
    } else {
        vec![paths]
    };
    (
        Mode::Diagnose(Box::new(Job {
            inputs,
            question,
            before: earlier,
        })),
        settings,
    )
}

fn ask_about(server: super::flags::ServerFlags, question: &mut Question) {
    question.topics = Topics::Only(Topic::Apiserver);
    question.namespace = server.namespace;
    question.auth_config = server.auth_config;
    question.kubernetes = server.kubernetes;
}

fn reads_a_flag_from_stdin(question: &Question) -> bool {
    let mut files = vec![question.auth_config.as_ref()];
    if let Some(login) = &question.login {
        files.extend([
            Some(&login.token),
            login.jwks.as_ref(),
            login.discovery.as_ref(),
        ]);
    }
    files
        .into_iter()
        .flatten()
        .any(|path| path.as_os_str() == "-")
}

/// Unlike clap's own exit, this fails if the help cannot be written.
fn end_with(message: &clap::Error) -> ! {
    match message.print() {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => std::process::exit(2),
        _ => std::process::exit(message.exit_code()),
    }
}

fn refuse(message: &str) -> ! {
    Cli::command()
        .error(ErrorKind::ArgumentConflict, message)
        .exit()
}

fn settings(shared: &Shared) -> Settings {
    Settings {
        format: match shared.output {
            Output::Table => Format::Table,
            Output::Json => Format::Json,
            Output::Jsonl => Format::JsonLines,
            Output::Junit => Format::Junit,
            Output::Markdown => Format::Markdown,
            Output::Reply => Format::Reply,
            Output::Html => Format::Html,
        },
        color: match shared.color {
            clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
            clap::ColorChoice::Always => anstream::ColorChoice::Always,
            clap::ColorChoice::Never => anstream::ColorChoice::Never,
        },
        is_verbose: shared.verbose,
        is_each: false,
        is_narrow: false,
        fail_on: match shared.fail_on {
            FailOn::Error => Some(Severity::Error),
            FailOn::Warning => Some(Severity::Warning),
            FailOn::Never => None,
        },
    }
}
