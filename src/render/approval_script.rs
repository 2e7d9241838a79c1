//! `--approval-script`. A customer may get this script, so it does not mention mgwhy.

use std::net::IpAddr;

use super::nodes::refusal;
use super::prose;
use super::shell::quote;
use super::text::printable;
use crate::checks::Report;
use crate::checks::csr::{NodeRow, Request, RequestedName};
use crate::finding::{Purpose, Safety, Text};

/// The functions. The calls of `review` follow them.
const FUNCTIONS: &str = include_str!("approval_script.sh");

/// A longer line would wrap on a printed page.
const LONGEST_LINE: usize = 100;

pub fn may_approve(node: &NodeRow) -> bool {
    node.requests
        .iter()
        .any(|request| request.safety != Safety::Unsafe)
}

/// `None` if no CSR of these nodes may be approved. Every format has this one script.
pub fn script(nodes: &[NodeRow]) -> Option<String> {
    if !nodes.iter().any(may_approve) {
        return None;
    }
    let mut calls = Calls::default();
    let mut hosted_cluster = None;
    for node in nodes.iter().filter(|node| may_approve(node)) {
        if let Some(name) = &node.hosted_cluster
            && hosted_cluster.replace(name) != Some(name)
        {
            let notice =
                format!("These nodes belong to the hosted cluster {name}. Log in to that cluster.");
            calls.text += &format!("\necho {}\n", quote(notice));
        }
        for request in node
            .requests
            .iter()
            .filter(|request| request.safety != Safety::Unsafe)
        {
            calls.review(node, request);
        }
    }
    let new_hosts: Vec<&NodeRow> = nodes
        .iter()
        .filter(|node| sends_serving_request_next(node))
        .collect();
    if !new_hosts.is_empty() {
        calls.text += "\necho 'A host sends its serving CSR after its client CSR is approved.'\n";
        calls.text += "echo 'If none is pending yet, wait a minute and run this script again.'\n";
    }
    for node in new_hosts {
        calls.review(node, &Request::unseen_serving());
    }
    let refusals: Vec<Text> = nodes.iter().filter_map(refusal).collect();
    if !refusals.is_empty() {
        calls.text.push('\n');
        let comment = textwrap::Options::new(LONGEST_LINE)
            .initial_indent("# ")
            .subsequent_indent("#   ")
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .break_words(false);
        for refusal in refusals {
            calls.text += &(textwrap::fill(&printable(refusal), &comment) + "\n");
        }
    }
    Some(format!("{FUNCTIONS}{}", calls.text))
}

/// The sentences for standard error, where there is no script.
pub fn why_none(report: &Report) -> Vec<Text> {
    let mut sentences =
        vec!["There is no CSR to approve manually, so no script was printed.".into()];
    sentences.extend(report.nodes.iter().filter_map(refusal));
    sentences.extend(report.gaps.iter().map(prose::gap));
    sentences
}

fn sends_serving_request_next(node: &NodeRow) -> bool {
    matches!(&node.requests[..], [only] if only.purpose == Purpose::Client) && may_approve(node)
}

/// The end of the script. Its variables are set again only where they change.
#[derive(Default)]
struct Calls {
    text: String,
    variables: String,
}

impl Calls {
    fn review(&mut self, node: &NodeRow, request: &Request) {
        let usages = match request.has_key_encipherment {
            Some(true) => "3",
            Some(false) => "2",
            None => "any",
        };
        let variables = format!("\nusages={usages}\nadvice={}\n", quote(&request.advice));
        if variables != self.variables {
            self.text += &variables;
            self.variables = variables;
        }
        let names = match &request.names {
            Some(names) => names
                .iter()
                .map(as_openssl_prints)
                .collect::<Vec<_>>()
                .join(", "),
            None => "unknown".into(),
        };
        let call = format!("review {} {}", request.purpose.name(), quote(&node.name));
        let names = quote(names);
        let separator = if call.len() + names.len() < LONGEST_LINE {
            " "
        } else {
            " \\\n  "
        };
        self.text += &format!("{call}{separator}{names}\n");
    }
}

/// openssl prints all eight groups of an IPv6 address, in capitals.
fn as_openssl_prints(name: &RequestedName) -> String {
    match name {
        RequestedName::Dns(name) => format!("DNS:{name}"),
        RequestedName::Ip(IpAddr::V4(ip)) => format!("IP Address:{ip}"),
        RequestedName::Ip(IpAddr::V6(ip)) => {
            let groups = ip.segments().map(|group| format!("{group:X}"));
            format!("IP Address:{}", groups.join(":"))
        }
    }
}
