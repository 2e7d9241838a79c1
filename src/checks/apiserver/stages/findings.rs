//! Makes one finding of each fault that the stages show, unless a known cause explains it.

use std::collections::BTreeMap;

use super::complaints::{self, Complaint};
use super::instances::{self, Instance};
use super::rows;
use super::wording::Wording;
use crate::advice::Api;
use crate::checks::apiserver::causes;
use crate::checks::apiserver::control_plane::ControlPlane;
use crate::checks::apiserver::server::Server;
use crate::checks::outcome::{Drafted, Outcome};
use crate::checks::stages::{Clock, InstanceRow, Passage, StageName, Stop, Wait};
use crate::finding::{Area, Basis, Severity, Untrusted, text};

/// One control plane, while its stops become findings.
struct Plane<'a> {
    plane: &'a ControlPlane<'a>,
    clock: Clock,
    instances: &'a [Instance<'a>],
    /// What the causes have found in this control plane, and then what the stages add.
    outcome: &'a mut Outcome,
}

/// `outcome` is that of this control plane alone.
pub fn check<'a>(
    plane: &'a ControlPlane<'a>,
    running: &[Server],
    outcome: &mut Outcome,
) -> Vec<InstanceRow> {
    let clock = Clock::new(plane.view.cluster, plane.hosted_object());
    let mut instances = instances::all(plane, running, &clock);
    let reported = complaints::of(plane);
    let is_operator_known = reported.is_some();
    let mut complaints = reported.unwrap_or_default();
    let has_complaints = !complaints.is_empty();
    complaints.retain(|complaint| !attach(complaint, &mut instances, &clock));

    let mut all = Plane {
        plane,
        clock,
        instances: &instances,
        outcome,
    };
    let codes = all.report_instances();
    let is_any_stopped =
        codes.iter().any(Option::is_some) || running.iter().any(Server::is_crashing);
    let of_operator = all.report_complaints(&complaints, is_any_stopped);
    let is_held = instances
        .iter()
        .any(|instance| instance.first_stop(&clock).is_some());
    if clock.is_installing && (is_held || has_complaints) {
        outcome.miss(Clock::installation_gap());
    }

    let operator = match &of_operator {
        Some(fault) => fault.stop.clone().into(),
        None => Passage::passed_if(is_operator_known && !has_complaints),
    };
    let rows = instances.iter().zip(codes).map(|(instance, code)| {
        let mut row = rows::of(instance, code, &operator, &clock);
        if let (None, Some(code)) = (
            row.walk.stops_at,
            of_operator.as_ref().and_then(|fault| fault.code),
        ) {
            (row.walk.stops_at, row.walk.code) = (Some(StageName::Operator), Some(code));
        }
        row
    });
    rows.collect()
}

/// Gives a complaint to the instances that it is about, and says whether there are any.
fn attach(complaint: &Complaint, instances: &mut [Instance], clock: &Clock) -> bool {
    let names_a_master = instances
        .iter()
        .filter_map(|instance| instance.node)
        .any(|node| complaint.names(node));
    let mut is_attached = false;
    for instance in instances {
        is_attached |= instance.attach_dependency(complaint, clock)
            || instance.attach_complaint(complaint, names_a_master, clock);
    }
    is_attached
}

/// A complaint that no instance explains.
struct OperatorFault<'a> {
    stop: &'a Stop,
    /// `None` while it is within its normal time.
    code: Option<&'static str>,
}

impl Plane<'_> {
    /// Gives the code of each instance's finding.
    fn report_instances(&mut self) -> Vec<Option<&'static str>> {
        let instances = self.instances;
        let mut codes = vec![None; instances.len()];
        let mut by_fault = BTreeMap::new();
        for (index, instance) in instances.iter().enumerate() {
            let stop = instance
                .first_stop(&self.clock)
                .filter(|stop| stop.wait(&self.clock) != Wait::Normal);
            let has_node_stop = stop.is_some_and(|stop| stop.trouble.stage == StageName::Node);
            let failed_start = if has_node_stop {
                None
            } else {
                self.failed_start(instance)
            };
            match (stop, failed_start) {
                // A probe's kill leaves no fatal error.
                (Some(stop), Some(known))
                    if known.page.code == causes::CRASH_CAUSE_UNKNOWN.code =>
                {
                    by_fault
                        .entry(stop.key())
                        .or_insert_with(Vec::new)
                        .push((index, stop));
                }
                (_, Some(known)) => codes[index] = Some(known.page.code),
                (Some(stop), None) => by_fault
                    .entry(stop.key())
                    .or_insert_with(Vec::new)
                    .push((index, stop)),
                (None, None) => {}
            }
        }
        for mut group in by_fault.into_values() {
            group.sort_by_key(|(_, stop)| stop.wait(&self.clock));
            let stops: Vec<&Stop> = group.iter().map(|(_, stop)| *stop).collect();
            let stopped: Vec<&Instance> =
                group.iter().map(|(index, _)| &instances[*index]).collect();
            let code = self.report(&stops, &stopped);
            for (index, _) in group {
                codes[index] = Some(code);
            }
        }
        codes
    }

    fn failed_start(&self, instance: &Instance) -> Option<&Drafted> {
        let failures = || {
            self.outcome
                .findings
                .iter()
                .filter(|finding| finding.draft.stops_the_server)
        };
        let has_stopped = instance.is_crashing || instance.passages.pod.stop().is_some();
        let own = failures().find(|finding| has_stopped && is_about(finding, instance));
        own.or(failures().find(|_| instance.is_crashing))
    }

    fn report_complaints<'c>(
        &mut self,
        complaints: &'c [Complaint],
        is_any_stopped: bool,
    ) -> Option<OperatorFault<'c>> {
        let mut faults = Vec::new();
        for complaint in complaints {
            let stop = &complaint.stop;
            let stage = stop.trouble.stage;
            let is_echo = is_any_stopped && matches!(stage, StageName::Installer | StageName::Pod);
            let error = self
                .outcome
                .findings
                .iter_mut()
                .find(|finding| finding.severity == Severity::Error);
            let may_follow = stage != StageName::Node && stop.known_area().is_none();
            match (stop.wait(&self.clock), error) {
                (_, Some(error)) if is_echo || may_follow => {
                    error.draft.cite(complaint.statement().place.clone());
                    if !is_echo {
                        error.draft.remarks.push(complaint.statement().sentence());
                    }
                }
                // The fault is one that a proposal cures.
                _ if is_echo && self.plane.view.has_proposal() => {}
                (Wait::Normal, _) => {
                    self.outcome.is_open = true;
                    faults.push(OperatorFault { stop, code: None });
                }
                _ => faults.push(OperatorFault {
                    stop,
                    code: Some(self.report(&[stop], &[])),
                }),
            }
        }
        faults.into_iter().min_by_key(|fault| fault.code.is_none())
    }

    /// Adds the stops to the finding that explains them, or else makes one. Gives its code.
    fn report(&mut self, stops: &[&Stop], stopped: &[&Instance]) -> &'static str {
        let first = stops[0];
        let wait = first.wait(&self.clock);
        let severity = wait.severity().unwrap_or(Severity::Warning);
        self.outcome.is_collected = true;
        self.outcome.is_open |= wait == Wait::Undated;
        let wording = Wording {
            plane: self.plane,
            clock: self.clock,
            instances: self.instances,
        };
        let who = wording.who(first, stopped);
        let mut draft = Stop::draft(stops, &who, &self.clock);
        wording.complete(&mut draft, first, stopped);

        let findings = &mut self.outcome.findings;
        if let Some(cause) = findings
            .iter_mut()
            .find(|finding| explains(finding, first, stopped))
        {
            cause.severity = cause.severity.min(severity);
            if !stopped.is_empty() {
                cause
                    .draft
                    .details
                    .insert(0, text!("{}.", first.clause(&who, stops.len())));
            }
            cause.draft.remarks.extend(draft.details);
            cause
                .draft
                .related
                .extend([draft.primary].into_iter().chain(draft.related));
            cause.draft.since = cause.draft.since.into_iter().chain(draft.since).min();
            if !cause.draft.stops_the_server {
                cause.draft.impact = draft.impact;
            }
            cause.draft.is_api_down |= draft.is_api_down;
            return cause.page.code;
        }
        if first.trouble.stage == StageName::Start {
            let is_replaced = |finding: &mut Drafted| {
                [
                    causes::CRASH_CAUSE_UNKNOWN.code,
                    causes::RECOVERED_PAGE.code,
                ]
                .contains(&finding.page.code)
                    && stopped.iter().any(|instance| is_about(finding, instance))
            };
            for replaced in findings.extract_if(.., is_replaced).collect::<Vec<_>>() {
                draft.cite(replaced.draft.primary);
                if !replaced.draft.stops_the_server {
                    draft.details.extend(replaced.draft.details);
                }
            }
        }
        let mut target = self.plane.target();
        if draft.is_api_down {
            target.api = Api::Down;
        }
        let page = first.page();
        self.outcome.findings.push(Drafted {
            page,
            severity,
            draft,
            target,
        });
        page.code
    }
}

fn is_about(finding: &Drafted, instance: &Instance) -> bool {
    let name = instance.pod.map(|pod| Untrusted::new(&pod.metadata.name));
    finding
        .draft
        .subjects
        .iter()
        .any(|subject| Some(&subject.name) == name.as_ref())
}

/// Whether what a server logs is the cause of a stop.
fn explains(finding: &Drafted, stop: &Stop, stopped: &[&Instance]) -> bool {
    let draft = &finding.draft;
    if !finding.is_problem() || draft.basis != Some(Basis::Log) {
        return false;
    }
    let area = draft.area.unwrap_or(finding.page.area);
    let is_its_log = stopped.iter().any(|instance| is_about(finding, instance));
    match stop.known_area() {
        Some(known @ (Area::Admission | Area::Etcd | Area::Encryption)) if known == area => true,
        _ => stop.trouble.stage == StageName::Ready && is_its_log && draft.can_keep_unready,
    }
}
