//! The stages of a Machine that has no Node.

use jiff::Timestamp;

use crate::advice::intents;
use crate::catalogue::Signal;
use crate::checks::stages::troubles::{self, Trouble};
use crate::checks::stages::{Statement, Stop};
use crate::cluster::{Condition, Detail, Kind, Machine};
use crate::finding::{Command, Component, FieldPath, Intent, Need, Task, text};
use crate::logs::{Sighting, Sightings};

fn stop(trouble: &'static Trouble, machine: &Machine) -> Stop {
    let meta = &machine.metadata;
    let place = meta.cite("status.phase", meta.title());
    Stop {
        age: meta.shown_age,
        ..Stop::new(trouble, place, meta.creation_timestamp)
    }
}

/// The Machine is Failed, or has no instance yet.
pub fn without_instance(machine: &Machine) -> Stop {
    let has_failed = machine.has_failed();
    let mut stop = stop(
        if has_failed {
            &troubles::MACHINE_FAILED
        } else {
            &troubles::NO_INSTANCE
        },
        machine,
    );
    stop.is_confirmed = has_failed;
    stop.is_final = has_failed;
    if has_failed && machine.node().is_some() {
        stop.since = machine.status.last_updated;
    }
    stop.statements = providers_words(machine);
    let show = Command::new("describe").value(text!(
        "{}/{}",
        machine.metadata.kind.for_oc(),
        machine.name()
    ));
    stop.steps = vec![match machine.metadata.detail {
        Detail::Whole => intents::read_log(
            Component::MachineController,
            "Fix what the provider reports. The controller's log has more.",
        ),
        _ => Intent::look(
            "Read the provider's error in the Machine's status.",
            Component::MachineController,
            show,
        ),
    }];
    stop
}

/// The provider does not try a Failed Machine again. A master needs the procedure for an etcd member.
pub fn replace(machine: &Machine) -> Option<Intent> {
    let is_worker = machine.metadata.kind == Kind::CapiMachine
        || machine.role().is_some_and(|role| role != "master");
    let text =
        "A Failed Machine is not tried again. After the fix, delete it, so that a new one is made.";
    (machine.has_failed() && is_worker)
        .then(|| Intent::new(text, Task::DeleteMachine(machine.metadata.for_oc())))
}

fn providers_words(machine: &Machine) -> Vec<Statement> {
    let (meta, status) = (&machine.metadata, &machine.status);
    let mut statements = Vec::new();
    for (key, message) in [
        ("status.errorMessage", &status.error_message),
        ("status.failureMessage", &status.failure_message),
    ] {
        statements.extend(
            message.iter().map(|message| {
                Statement::in_field("The Machine".into(), meta, &key.into(), message)
            }),
        );
    }
    let has_failed =
        |condition: &Condition| condition.status == "False" && !condition.message.is_empty();
    // Older providers mark a failed creation by its reason alone.
    let of_provider = status
        .provider_status
        .conditions
        .iter()
        .filter(|condition| has_failed(condition) || condition.reason.ends_with("Failed"));
    let field = FieldPath::from("status.providerStatus.conditions");
    statements.extend(of_provider.map(|condition| {
        Statement::in_field("The provider".into(), meta, &field, &condition.message)
    }));
    let own = status
        .conditions
        .iter()
        .enumerate()
        .filter(|(_, condition)| {
            has_failed(condition)
                && ["InfrastructureReady", "InstanceExists", "BootstrapReady"]
                    .contains(&&*condition.kind)
        });
    statements
        .extend(own.map(|(index, condition)| Statement::in_condition(meta, index, condition)));
    statements
}

/// What the machine-config-server has logged about a Machine's addresses.
pub struct Ignition<'a> {
    served: Option<&'a Sighting>,
    refused: Option<&'a Sighting>,
}

impl<'a> Ignition<'a> {
    pub fn of(machine: &Machine, sightings: &'a Sightings) -> Self {
        let last = |signal| {
            let is_its = |sighting: &&Sighting| {
                let has_address = machine
                    .status
                    .addresses
                    .iter()
                    .any(|entry| sighting.captures.raw("address") == Some(&entry.address));
                // An earlier host may have had the address.
                let created = machine.metadata.creation_timestamp;
                has_address
                    && sighting
                        .last
                        .date(created)
                        .is_none_or(|logged| Some(logged) >= created)
            };
            sightings.with(signal).find(is_its)
        };
        Ignition {
            served: last(Signal::IgnitionServed),
            refused: last(Signal::IgnitionRefused),
        }
    }

    /// The host has an instance, and has sent no CSR.
    pub fn stop(&self, machine: &Machine) -> Stop {
        let source = || "The machine-config-server's log".into();
        let journal =
            Task::LookOnNode("sudo journalctl -u kubelet -u 'machine-config-daemon-*'".into());
        if let Some(served) = self.served {
            let mut stop = stop(&troubles::NO_CSR_AFTER_IGNITION, machine);
            stop.facts.push("The host has fetched its configuration, so the fault lies in its first boot or its kubelet.".into());
            stop.statements
                .push(Statement::in_line(source(), &served.last.quote));
            stop.steps.push(Intent::new(
                "Read why no kubelet asks. The first boot pulls an image.",
                journal,
            ));
            return stop;
        }
        let mut stop = stop(&troubles::NO_CSR, machine);
        stop.facts.push("The instance exists, but there is no Node and no CSR. So the fault lies before the approver.".into());
        stop.statements.extend(
            self.refused
                .map(|refused| Statement::in_line(source(), &refused.last.quote)),
        );
        stop.steps = vec![
            Intent::advise(
                "Read the host's console. Ignition must reach its server: api-int on port 22623, or a hosted cluster's ignition endpoint.",
            ),
            intents::read_log(
                Component::ConfigServer,
                "See whether the host asked for its configuration, and got it. The address there may be the load balancer's.",
            ),
            Intent::new("If it got it, read why no kubelet asks.", journal),
        ];
        stop
    }
}

/// The host has its client certificate, and no Node. The wait counts from the approval.
pub fn unregistered(machine: &Machine, approved: Option<Timestamp>) -> Stop {
    let mut stop = stop(&troubles::NO_NODE, machine);
    stop.since = stop.since.max(approved);
    stop.facts.push(
        "Its client certificate was issued, but the kubelet has not registered a Node.".into(),
    );
    stop.steps.push(Intent::collect(Need::Journal));
    stop
}

/// No object shows when a Node was deleted.
pub fn node_is_gone(machine: &Machine, node: &str) -> Stop {
    let meta = &machine.metadata;
    let mut stop = Stop::new(
        &troubles::NO_NODE,
        meta.cite("status.nodeRef.name", meta.title()),
        None,
    );
    stop.facts.push(text!(
        "Its nodeRef names {}, and there is no such Node.",
        node
    ));
    stop.steps = vec![
        Intent::advise(
            "Check that the host runs. A kubelet registers its Node again only when it restarts.",
        ),
        Intent::collect(Need::Journal),
    ];
    stop
}

/// The host has an instance and no Node, and the CSRs do not show why.
pub fn without_node(machine: &Machine, has_all_csrs: bool) -> Stop {
    let mut stop = stop(&troubles::NO_NODE, machine);
    if has_all_csrs {
        stop.facts
            .push("The instance exists, and no pending CSR is known to be its own.".into());
        stop.steps.push(Intent::advise(
            "Read the host's console, and its kubelet's journal.",
        ));
        stop.steps.push(Intent::collect(Need::Journal));
    } else {
        stop.facts.push("The instance exists. The CSRs would show whether it has stopped at Ignition or at its approval.".into());
        stop.steps.push(Intent::collect(Need::Csrs));
    }
    stop
}
