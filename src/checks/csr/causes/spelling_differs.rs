//! Request and Machine mean the same, but spell it differently.

use super::*;
use crate::checks::csr::replay::{Behaviour, Spelling, first_release_with};
use crate::cluster::{Release, San};
use crate::report::SanKind;
use crate::report::bridge::Purpose;

const PAGE: Page = Page {
    code: "spelling-differs",
    topic: Topic::Csr,
    title: "Request and Machine differ only in case, a final dot or IPv6 notation",
    meaning: "The approver compares strings. Older releases mind capitals and a final dot on the Machine's name, as a \
              DHCP domain may have them. No release accepts a dot on the requested name, two dots, or an IPv6 address \
              that the Machine does not write in its shortest form.",
    detection: "The refused name equals one of the Machine's once case, final dots and IP notation are set aside.",
    confirm: &[
        "oc describe csr CSR",
        "oc get -n openshift-machine-api machine.machine.openshift.io/MACHINE -o jsonpath='{.status.addresses}'",
    ],
    fix: "Update to the release that the finding names, or correct the spelling where it comes from: the DHCP \
          options, reverse DNS or the provider. Approving by hand works, but every new node needs it.",
};

pub static CAUSE: Cause = Cause {
    changes,
    ..Cause::new(PAGE, |case| spellings(case).is_some(), explain)
};

/// What was asked for, and how the Machine writes it.
fn spellings(case: &Case) -> Option<(San, String)> {
    let (asked, listed): (San, Vec<&str>) = match case.refusal.as_ref()? {
        Refusal::NotOnMachine { san, listed } => {
            (san.clone(), listed.iter().map(String::as_str).collect())
        }
        Refusal::NoMachineByName => (
            San::new(SanKind::Dns, case.node_name?),
            case.likely?.0.internal_dns_names().collect(),
        ),
        _ => return None,
    };
    let found = listed
        .into_iter()
        .find(|listed| *listed != asked.value && asked.is_spelt_by(listed))?;
    Some((asked, found.into()))
}

/// What a release must overlook to accept it; `None` if none does.
fn needs(case: &Case) -> Option<Vec<(Behaviour, Situation)>> {
    let (asked, listed) = spellings(case).filter(|(asked, _)| asked.kind == SanKind::Dns)?;
    let (case_rule, dot_rule) = match case.purpose()? {
        Purpose::Client => (
            (Behaviour::ClientIgnoresCase, Situation::ClientCase),
            (Behaviour::ClientCutsDot, Situation::FinalDot),
        ),
        Purpose::Serving => (
            (Behaviour::ServingIgnoresCase, Situation::ServingCase),
            (Behaviour::ServingCutsDot, Situation::FinalDot),
        ),
    };
    let suffices = |(ignores_case, cuts_dot): &(bool, bool)| {
        Spelling {
            ignores_case: *ignores_case,
            cuts_dot: *cuts_dot,
        }
        .matches(&asked.value, &listed)
    };
    let (ignores_case, cuts_dot) = [(true, false), (false, true), (true, true)]
        .into_iter()
        .find(suffices)?;
    Some(
        [
            ignores_case.then_some(case_rule),
            cuts_dot.then_some(dot_rule),
        ]
        .into_iter()
        .flatten()
        .collect(),
    )
}

fn tolerant_release(case: &Case) -> Option<Release> {
    let behaviours: Vec<Behaviour> = needs(case)?
        .into_iter()
        .map(|(behaviour, _)| behaviour)
        .collect();
    first_release_with(
        &behaviours,
        case.scene
            .release
            .as_ref()
            .map_or((4, 3), |release| release.minor),
    )
}

fn changes<'a>(case: &Case<'a>) -> Vec<Change<'a>> {
    if let Some(release) = tolerant_release(case) {
        return vec![Change::Update(release)];
    }
    let machine = case.machine.or(case.likely.map(|(machine, _)| machine));
    let respelt = |(asked, _): (San, String)| {
        crate::cluster::Address::new(
            if asked.kind == SanKind::Ip {
                "InternalIP"
            } else {
                "InternalDNS"
            },
            &asked.value,
        )
    };
    machine
        .map(|machine| {
            Change::AddAddresses(machine, spellings(case).map(respelt).into_iter().collect())
        })
        .into_iter()
        .collect()
}

fn explain(case: &Case) -> Explanation {
    let (asked, listed) = spellings(case)
        .map(|(asked, listed)| (asked.value, listed))
        .unwrap_or_default();
    let machine = case.machine.or(case.likely.map(|(machine, _)| machine));
    let whose = machine.map_or("its Machine".into(), |machine| {
        format!("Machine {}", machine.name())
    });
    let summary = format!(
        "Node {} asks for \"{asked}\", and {whose} spells it \"{listed}\". This approver takes those for different.",
        case.host()
    );
    let (fix, assumption) = match tolerant_release(case) {
        Some(release) => (
            format!(
                "Update: the approver stops minding this from about {release} (a back-port's z-stream may be one or \
                 two later). Or correct the spelling at its source, such as the DHCP domain."
            ),
            "the cluster runs that release",
        ),
        None => (
            "No release accepts this difference. Correct the spelling at its source: DHCP, reverse DNS, or what the \
             provider reports."
                .into(),
            "the Machine then spells it as the request does",
        ),
    };
    let explanation =
        Explanation::new(summary, Fix::new(fix, [show_machine(case)])).assuming(assumption);
    let place = machine.map(|machine| {
        machine.metadata.origin.old_cite_within(
            &["status", "addresses"],
            &[&listed],
            format!("the request has {asked}"),
        )
    });
    needs(case)
        .into_iter()
        .flatten()
        .fold(explanation.citing(place), |explanation, (_, situation)| {
            explanation.advised(case, situation)
        })
}
