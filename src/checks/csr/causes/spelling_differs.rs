//! Request and Machine mean the same, but spell it differently.

use crate::advice::intents;
use crate::checks::csr::examined_csr::CsrFacts;
use crate::checks::csr::snapshot_edit::Change;
use crate::cluster::{Address, Release, San, SanKind};
use crate::finding::{Area, Bug, Cause, Draft, FieldPath, Intent, Page, Purpose, Reason, text};
use crate::logs::approver::Refusal;
use crate::replay::approver::{Behaviour, Since, Spelling};

/// A change that made the approver overlook one difference.
#[derive(Clone, Copy)]
struct Tolerance {
    behaviour: Behaviour,
    bug: Bug,
}

const SERVING_CASE: Tolerance = Tolerance {
    behaviour: Behaviour::ServingIgnoresCase,
    bug: Bug::Jira(10382),
};
const CLIENT_CASE: Tolerance = Tolerance {
    behaviour: Behaviour::ClientIgnoresCase,
    bug: Bug::Jira(36871),
};
const SERVING_DOT: Tolerance = Tolerance {
    behaviour: Behaviour::ServingCutsDot,
    bug: Bug::Jira(45306),
};
const CLIENT_DOT: Tolerance = Tolerance {
    behaviour: Behaviour::ClientCutsDot,
    bug: Bug::Jira(45306),
};

/// Two spellings of one name or address.
pub struct SpellingDiffers<'a> {
    facts: &'a CsrFacts<'a>,
    asked: San,
    listed: &'a str,
    /// `None` if no release accepts the difference.
    update: Option<Update>,
}

/// The first release that accepts a difference.
struct Update {
    release: Release,
    bugs: Vec<Bug>,
}

impl<'a> Cause<'a> for SpellingDiffers<'a> {
    type Input = CsrFacts<'a>;

    const PAGE: &'static Page = &Page {
        code: "spelling-differs",
        area: Area::Node,
        title: "The request and the Machine differ only in case, a final dot or IPv6 notation",
        meaning: "The approver compares strings. Older releases refuse capitals and a final dot \
                  in the Machine's name, which often come from a DHCP domain. No release accepts \
                  a final dot in the requested name, two final dots, or an IPv6 address that the \
                  Machine does not write in its shortest form.",
        detection: "The refused name equals one of the Machine's, apart from case, final dots and \
                    IP notation.",
        confirm: &[
            "oc describe csr CSR",
            "oc get -n openshift-machine-api machine.machine.openshift.io/MACHINE -o \
             jsonpath='{.status.addresses}'",
        ],
        fix: "Update to the release that the finding names; 4.18.0 has all of these fixes. Or \
              correct the spelling in the DHCP options, in reverse DNS or at the provider. A \
              manual approval helps one node, but every new node needs it.",
        messages: &["DNS name 'a.example.com' not in machine names: a.Example.com"],
        reasons: &[
            Reason::DnsNotInMachine,
            Reason::IpNotInMachine,
            Reason::NoMachine,
        ],
        bugs: &[SERVING_CASE.bug, CLIENT_CASE.bug, SERVING_DOT.bug],
        ..Page::CSR
    };

    fn detect(facts: &'a CsrFacts<'a>) -> Option<Self> {
        let (asked, candidates): (San, Vec<&str>) = match facts.refusal.as_ref()? {
            Refusal::NotOnMachine { san, listed, .. } => {
                (san.clone(), listed.iter().map(String::as_str).collect())
            }
            Refusal::NoMachineByName => (
                San::new(SanKind::Dns, facts.node_name?),
                facts.likely?.machine.internal_dns_names().collect(),
            ),
            _ => return None,
        };
        let listed = candidates
            .into_iter()
            .find(|listed| *listed != asked.value && asked.is_spelt_by(listed))?;
        let update = update_for(facts, &asked, listed);
        Some(Self {
            facts,
            asked,
            listed,
            update,
        })
    }

    fn changes(&self) -> Vec<Change<'a>> {
        if let Some(update) = &self.update {
            return vec![Change::Update(update.release.clone())];
        }
        let kind = if self.asked.kind == SanKind::Ip {
            Address::INTERNAL_IP
        } else {
            Address::INTERNAL_DNS
        };
        let respelt = vec![Address::new(kind, &self.asked.value)];
        self.facts
            .any_machine()
            .map(|machine| Change::AddAddresses(machine, respelt))
            .into_iter()
            .collect()
    }

    fn explain(&self) -> Draft {
        let place = match self.facts.any_machine() {
            Some(machine) => {
                let note = text!("Machine {}", machine.name());
                machine.metadata.origin.cite_within(
                    &FieldPath::from("status.addresses"),
                    &[self.listed],
                    note,
                )
            }
            None => self.facts.place(),
        };
        let draft = Draft::new(
            text!(
                "{} and its Machine spell a name differently",
                self.facts.node_title()
            ),
            place,
        )
        .why(text!(
            "The node asks for \"{}\", and the Machine has \"{}\".",
            self.asked.value,
            self.listed
        ));
        match &self.update {
            Some(update) => draft
                .step(Intent::change_manually(text!(
                    "Update to {}, which accepts this. The fix may be up to two z-streams later.",
                    intents::from_release(&update.release)
                )))
                .step(Intent::approve("Until then, approve manually."))
                .bugs(&update.bugs)
                .assuming("the cluster runs that release"),
            None => draft
                .why("No release accepts this difference.")
                .step(Intent::change_manually(
                    "Correct the spelling in DHCP, in reverse DNS or at the provider.",
                ))
                .step(Intent::approve("Until then, approve manually."))
                .assuming("the Machine spells the name as the request does"),
        }
    }
}

fn update_for(facts: &CsrFacts, asked: &San, listed: &str) -> Option<Update> {
    if asked.kind != SanKind::Dns {
        return None;
    }
    let (case, dot) = match facts.purpose()? {
        Purpose::Client => (CLIENT_CASE, CLIENT_DOT),
        Purpose::Serving => (SERVING_CASE, SERVING_DOT),
    };
    let suffices = |ignores_case, cuts_dot| {
        Spelling {
            ignores_case,
            cuts_dot,
        }
        .matches(&asked.value, listed)
    };
    let needed: &[Tolerance] = if suffices(true, false) {
        &[case]
    } else if suffices(false, true) {
        &[dot]
    } else if suffices(true, true) {
        &[case, dot]
    } else {
        return None;
    };
    let changes: Vec<Since> = needed
        .iter()
        .map(|tolerance| tolerance.behaviour.since())
        .collect();
    Some(Update {
        release: Since::first_release(&changes, facts.index.release.as_ref())?,
        bugs: needed.iter().map(|tolerance| tolerance.bug).collect(),
    })
}
