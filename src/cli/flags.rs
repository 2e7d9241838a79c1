//! The commands and flags, as clap reads them.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use jiff::Timestamp;

use crate::checks::apiserver;
use crate::cluster::Release;

pub const EXAMPLES: &str = "  mgwhy must-gather.tar.gz              Both diagnoses, on one screen
  mgwhy dump/ --node worker-3           Every rule's outcome for one node
  mgwhy dump/ --approval-script         A script that compares CSRs and asks
  mgwhy dump/ edited-machine.yaml       Would this change fix it?
  mgwhy compare before/ after/          Did the fix work?
  mgwhy certs dump/                     What expires first?
  mgwhy dump/ -o html > report.html     A page with the timeline
  mgwhy ticket.txt -o reply             A reply to the customer
  mgwhy apiserver --auth-config a.yaml  Would the server start with this file?
  mgwhy login --token id.jwt dump/      Would this token be let in, and as whom?
  mgwhy --each jobs/*/                  The causes in many dumps
  mgwhy explain OCPBUGS-860             The causes that a bug leads to

On a live cluster:
  { oc get --raw /apis/certificates.k8s.io/v1/certificatesigningrequests
    oc get --raw /apis/machine.openshift.io/v1beta1/machines
    oc get nodes,co,clusterversion,infrastructure,kubeapiservers -o json
    oc get pods,events -n openshift-kube-apiserver -o json; } | mgwhy -

Exit codes: 0 healthy, 1 faulty, 2 could not run, 3 inconclusive.";

/// Says why an OpenShift CSR is pending or kube-apiserver crashes, from a must-gather.
#[derive(Parser)]
#[command(version, arg_required_else_help = true, max_term_width = 100)]
#[command(after_help = format!("Examples:\n{EXAMPLES}"))]
#[command(override_usage = "mgwhy [OPTIONS] <PATH>...\n       mgwhy [OPTIONS] <COMMAND>")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Short for `mgwhy diagnose PATH...`
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub csr: CsrFlags,
    #[command(flatten)]
    pub shared: Shared,
}

// The flags of every command. clap would show a doc comment as the program's description.
#[derive(Args)]
pub struct Shared {
    /// How to print the report
    #[arg(
        short,
        long,
        global = true,
        value_name = "FORMAT",
        default_value = "table"
    )]
    pub output: Output,
    /// Show every finding in full, with its evidence, and a row for every node
    #[arg(short, long, global = true)]
    pub verbose: bool,
    /// The OpenShift release, such as 4.16.30, in place of the input's
    #[arg(long, global = true)]
    pub release: Option<Release>,
    /// The time to judge at, as RFC 3339 [default: when the dump was collected]
    #[arg(long, global = true, value_name = "TIME")]
    pub at: Option<Timestamp>,
    /// The least severity that gives exit code 1
    #[arg(long, global = true, value_name = "SEVERITY", default_value = "error")]
    pub fail_on: FailOn,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: clap::ColorChoice,
    /// Give one report for each PATH, instead of taking all as pieces of one cluster
    #[arg(long, global = true)]
    pub each: bool,
}

// The flags that narrow a diagnosis to CSRs.
#[derive(Args, Default, PartialEq)]
pub struct CsrFlags {
    /// Show every rule's outcome, and the log lines, for this CSR
    #[arg(long, value_name = "CSR")]
    pub name: Option<String>,
    /// The same for this node: its name, a part of it, or an address. May be repeated
    #[arg(long)]
    pub node: Vec<String>,
    /// Print a bash script that compares each node's live CSR, shows it, and asks to approve it
    #[arg(long)]
    pub approval_script: bool,
}

// The arguments of `diagnose` and `csr`.
#[derive(Args)]
pub struct Diagnosis {
    /// A folder, an archive, a file of objects, pasted text, or - for standard input
    #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub csr: CsrFlags,
}

// The arguments of `login`.
#[derive(Args)]
pub struct Login {
    /// A dump, or an Authentication or HostedCluster object
    #[arg(value_name = "PATH", required_unless_present = "auth_config", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,
    /// A file with the ID token, or with only its claims as JSON; - for standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub token: PathBuf,
    /// The issuer's key set, to check the signature
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub jwks: Option<PathBuf>,
    /// The issuer's discovery document
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub discovery: Option<PathBuf>,
    #[command(flatten)]
    pub server: ServerFlags,
}

// The flags that say which server is meant.
#[derive(Args)]
pub struct ServerFlags {
    /// Only this control plane: its namespace, or the hosted cluster's name
    #[arg(short, long)]
    pub namespace: Option<String>,
    /// Use this AuthenticationConfiguration, alone or in place of the dump's own
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub auth_config: Option<PathBuf>,
    /// Use plain Kubernetes' rules of this release, such as 1.31, not OpenShift's
    #[arg(long, value_name = "RELEASE")]
    pub kubernetes: Option<apiserver::Rules>,
}

// The commands.
#[derive(Subcommand)]
pub enum Command {
    /// Check both CSRs and kube-apiserver
    Diagnose(Diagnosis),
    /// Say why CSRs are pending
    Csr(Diagnosis),
    /// Say why kube-apiserver crashes, or whether it would
    Apiserver {
        /// A folder, an archive, a file of objects, pasted text, or - for standard input
        #[arg(value_name = "PATH", required_unless_present = "auth_config", value_hint = ValueHint::AnyPath)]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        server: ServerFlags,
    },
    /// Say whether an OIDC token would be let in, and as whom
    Login(Login),
    /// Say which certificate is broken, what expires first, and how long the cluster may be off
    Certs {
        /// A must-gather, a master's files, or - for standard input
        #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
        paths: Vec<PathBuf>,
    },
    /// Say whether a fix worked: the report of AFTER, and what has changed since BEFORE
    Compare {
        /// The earlier dump, file or pasted text
        #[arg(value_hint = ValueHint::AnyPath)]
        before: PathBuf,
        /// The later one, of the same cluster
        #[arg(value_hint = ValueHint::AnyPath)]
        after: PathBuf,
    },
    /// Show a cause's manual page, or list the causes
    Explain {
        /// A cause's code, a reason, a bug's id, an alert, a port, a status code, a message or a symptom
        #[arg(hide_possible_values = true)]
        words: Vec<String>,
    },
    /// Print a completion script
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
    /// Print the JSON Schema of a report
    Schema,
}

/// The values of `-o`.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Output {
    Table,
    Json,
    Jsonl,
    Junit,
    #[value(alias = "md")]
    Markdown,
    Reply,
    Html,
}

/// The values of `--fail-on`.
#[derive(Clone, Copy, ValueEnum)]
pub enum FailOn {
    Error,
    Warning,
    Never,
}
