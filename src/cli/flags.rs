//! Flags, and their resolution into one `Mode`.

use crate::checks::csr::Selection;
use crate::cluster::Release;

use crate::checks::{Question, apiserver, registry};
use crate::load::{Overrides, Topics};
use crate::render::{Format, Style};
use crate::report::{Page, Severity, Topic};
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum, ValueHint};
use jiff::Timestamp;
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Examples:
  mgwhy must-gather.tar.gz              Both diagnoses
  mgwhy csr dump/ --node worker-3       Every rule's outcome for one node
  mgwhy dump/ edited-machine.yaml       Would this change fix it?
  mgwhy ticket.txt -o markdown          A note for the case, from pasted text
  mgwhy apiserver --auth-config a.yaml  Would the server start with this file?
  mgwhy --each -o jsonl jobs/*/         One report for each dump
  oc get csr,nodes,machines,clusterversion -A -o yaml | mgwhy -

Exit codes: 0 healthy, 1 faulty, 2 could not run, 3 inconclusive.";

/// Says why an OpenShift CSR is pending or kube-apiserver crashes, from a must-gather.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, arg_required_else_help = true, max_term_width = 100)]
#[command(override_usage = "mgwhy [OPTIONS] <PATH>...\n       mgwhy [OPTIONS] <COMMAND>")]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Short for `mgwhy diagnose PATH...`
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Args)]
struct Shared {
    /// How to print the report
    #[arg(
        short,
        long,
        global = true,
        value_name = "FORMAT",
        default_value = "table"
    )]
    output: Output,
    /// The OpenShift release, such as 4.16.30, in place of the input's
    #[arg(long, global = true)]
    release: Option<Release>,
    /// The time to judge at, as RFC 3339 [default: when the dump was collected]
    #[arg(long, global = true, value_name = "TIME")]
    at: Option<Timestamp>,
    /// The least severity that gives exit code 1
    #[arg(long, global = true, value_name = "SEVERITY", default_value = "error")]
    fail_on: FailOn,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: clap::ColorChoice,
    /// Give one report for each PATH, instead of taking all as pieces of one cluster
    #[arg(long, global = true)]
    each: bool,
}

#[derive(Args)]
struct Paths {
    /// A folder, an archive, a file of objects, pasted text, or - for standard input
    #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Check both CSRs and kube-apiserver
    Diagnose(Paths),
    /// Say why CSRs are pending
    Csr {
        #[command(flatten)]
        input: Paths,
        /// Show every rule's outcome, and the log lines, for this CSR
        #[arg(long, value_name = "CSR")]
        name: Option<String>,
        /// The same for this node's CSRs; its name up to the first dot is enough
        #[arg(long)]
        node: Option<String>,
    },
    /// Say why kube-apiserver crashes, or whether it would
    Apiserver {
        /// A folder, an archive, a file of objects, pasted text, or - for standard input
        #[arg(value_name = "PATH", required_unless_present = "auth_config", value_hint = ValueHint::AnyPath)]
        paths: Vec<PathBuf>,
        /// Only the control plane in this namespace
        #[arg(short, long)]
        namespace: Option<String>,
        /// Try this AuthenticationConfiguration, alone or in place of the dump's own
        #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
        auth_config: Option<PathBuf>,
        /// Use plain Kubernetes' rules of this release, such as 1.31, not OpenShift's
        #[arg(long, value_name = "RELEASE")]
        kubernetes: Option<apiserver::Rules>,
    },
    /// Show a cause's manual page, or list the causes
    Explain {
        #[arg(value_parser = codes(), hide_possible_values = true)]
        code: Option<String>,
    },
    /// Print a completion script
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
    /// Print the JSON Schema of a report
    Schema,
}

#[derive(Clone, Copy, ValueEnum)]
enum Output {
    Table,
    Json,
    Jsonl,
    Junit,
    Markdown,
}

#[derive(Clone, Copy, ValueEnum)]
enum FailOn {
    Error,
    Warning,
    Never,
}

fn codes() -> PossibleValuesParser {
    PossibleValuesParser::new(
        registry::pages()
            .into_iter()
            .map(|page| PossibleValue::new(page.code)),
    )
}

pub enum Mode {
    Diagnose(Box<Job>),
    Explain(Option<&'static Page>),
    Schema,
    Completions(clap_complete::Shell),
    Man,
}

pub struct Job {
    /// The paths of each report.
    pub inputs: Vec<Vec<PathBuf>>,
    pub is_each: bool,
    pub question: Question,
    /// The least severity that fails the run; `None` for never.
    pub fail_on: Option<Severity>,
}

/// Ends the process on wrong usage, `--help` and `--version`.
pub fn parse() -> (Mode, Style) {
    let Cli {
        command,
        paths,
        shared,
    } = Cli::parse();
    let style = Style {
        format: match shared.output {
            Output::Table => Format::Table,
            Output::Json => Format::Json,
            Output::Jsonl => Format::JsonLines,
            Output::Junit => Format::Junit,
            Output::Markdown => Format::Markdown,
        },
        color: match shared.color {
            clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
            clap::ColorChoice::Always => anstream::ColorChoice::Always,
            clap::ColorChoice::Never => anstream::ColorChoice::Never,
        },
    };
    let overrides = Overrides {
        release: shared.release.clone(),
        at: shared.at,
    };
    let both = Question {
        topics: Topics::Both,
        overrides,
        selection: Selection::default(),
        namespace: None,
        auth_config: None,
        kubernetes: None,
    };
    let mode = match command {
        Some(_) if !paths.is_empty() => Cli::command()
            .error(ErrorKind::ArgumentConflict, "paths go after the command")
            .exit(),
        None if paths.is_empty() => Cli::command()
            .error(
                ErrorKind::MissingRequiredArgument,
                "name a dump, or - for standard input",
            )
            .exit(),
        None => job(paths, both, &shared),
        Some(Command::Diagnose(input)) => job(input.paths, both, &shared),
        Some(Command::Csr { input, name, node }) => job(
            input.paths,
            Question {
                topics: Topics::Only(Topic::Csr),
                selection: Selection { name, node },
                ..both
            },
            &shared,
        ),
        Some(Command::Apiserver {
            paths,
            namespace,
            auth_config,
            kubernetes,
        }) => job(
            paths,
            Question {
                topics: Topics::Only(Topic::Apiserver),
                namespace,
                auth_config,
                kubernetes,
                ..both
            },
            &shared,
        ),
        Some(Command::Explain { code }) => Mode::Explain(
            registry::pages()
                .into_iter()
                .find(|page| Some(page.code) == code.as_deref()),
        ),
        Some(Command::Completions { shell }) => Mode::Completions(shell),
        Some(Command::Man) => Mode::Man,
        Some(Command::Schema) => Mode::Schema,
    };
    (mode, style)
}

fn job(paths: Vec<PathBuf>, question: Question, shared: &Shared) -> Mode {
    let is_each = shared.each && !paths.is_empty();
    let inputs = if is_each {
        paths.into_iter().map(|path| vec![path]).collect()
    } else {
        vec![paths]
    };
    let fail_on = match shared.fail_on {
        FailOn::Error => Some(Severity::Error),
        FailOn::Warning => Some(Severity::Warning),
        FailOn::Never => None,
    };
    Mode::Diagnose(Box::new(Job {
        inputs,
        is_each,
        question,
        fail_on,
    }))
}
