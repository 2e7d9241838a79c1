//! Folds a log as it passes, to what it says of each CSR.

use super::event::{Event, Trouble};
use super::kubelets::{Kubelet, Kubelets, push_bounded};
use super::log::{ApproverLog, ClientFlow, Health, History, Outage};
use super::quoted;
use super::refusal::{Refusal, Worded};
use crate::logs::line::Line;
use crate::logs::quote::{Quote, RawLine};

/// The state of reading one log.
#[derive(Default)]
pub struct Fold {
    log: ApproverLog,
    kubelets: Kubelets,
    /// CSRs whose attempt has begun and not ended.
    attempts: Vec<String>,
    /// A refusal came with its CSR's name, so a bare reason only repeats it.
    has_named_refusal: bool,
    open_list: Option<OpenList>,
}

/// A refusal whose line ends before the Machine's list. The list is empty, or a mailer has wrapped it.
struct OpenList {
    number: usize,
    csr: Option<String>,
    why: String,
}

impl Fold {
    /// Takes a line that is known to be the approver's.
    pub fn push_own(&mut self, seen: RawLine, message: &str) {
        self.note_span(seen);
        if !self.push(seen, message) {
            self.push_bare_reason(seen, message);
        }
    }

    /// Takes a line whose author is not known, and says whether it is the approver's. People also
    /// quote a message on its own, in the middle of a sentence.
    pub fn push_pasted(&mut self, seen: RawLine, line: &Line) -> bool {
        if !line.has_header() && self.complete_list(seen).is_some() {
            return true;
        }
        let mut take = |seen: RawLine, message: &str| {
            let is_its = self.push(seen, message) || self.push_bare_reason(seen, message);
            if is_its {
                self.note_span(seen);
            }
            is_its
        };
        if line.has_header() {
            return take(seen, line.message);
        }
        quoted::messages(seen.raw).any(|raw| take(RawLine { raw, ..seen }, raw))
    }

    /// Takes a line that has the list of the refusal above it.
    fn complete_list(&mut self, seen: RawLine) -> Option<()> {
        let open = self
            .open_list
            .take()
            .filter(|open| open.number + 1 == seen.number)?;
        let whole = Refusal::parse(&format!("{} {}", open.why, seen.raw))?.refusal;
        if !matches!(&whole, Refusal::NotOnMachine { listed, .. } if !listed.is_empty()) {
            return None;
        }
        let history = match &open.csr {
            Some(name) => self.log.csrs.get_mut(name)?,
            None => self.log.nameless.get_mut(&None)?,
        };
        history.refusals.last_mut()?.refusal = whole;
        Some(())
    }

    fn note_span(&mut self, seen: RawLine) {
        self.log.first.get_or_insert_with(|| Quote::new(seen));
        Quote::keep_latest(&mut self.log.last, seen);
    }

    /// Says whether the message was the approver's.
    fn push(&mut self, seen: RawLine, message: &str) -> bool {
        let Some(event) = Event::parse(message) else {
            return false;
        };
        match event {
            Event::Attempt { csr, is_alone } => self.begin(csr, is_alone, seen),
            Event::Approved(csr) => {
                self.history(csr)
                    .approval
                    .get_or_insert_with(|| Quote::new(seen).into());
                self.note_approval(csr, seen);
                self.end(csr);
            }
            Event::Remark { csr, why } => return self.refuse(csr, why, seen),
            Event::Echo { csr, why } => {
                if self
                    .log
                    .csrs
                    .get(csr)
                    .is_none_or(|history| history.refusals.is_empty())
                {
                    return self.refuse(Some(csr), &why, seen);
                }
            }
            Event::AttemptEnded(csr) => self.end(csr),
            Event::Dropped(csr) => self.history(csr).dropped = Some(Quote::new(seen).into()),
            Event::Dialling { node, ip } => self.kubelets.start_dial(node, ip),
            Event::DialFailed(why) => self.kubelets.fail_dial(why, seen),
            Event::NoKubeletCa => self.kubelets.note_missing_ca(seen),
            Event::FoundCertificate(node) => self.kubelets.find_certificate(node, seen),
            Event::Sans { current, requested } => {
                self.kubelets.compare_sans(current, requested, seen)
            }
            Event::TryingMachine(node) => self.kubelets.try_machine(node, seen),
            Event::ClientFlowDisabled(is_disabled) => {
                self.log.client_flow = Some(ClientFlow {
                    is_disabled,
                    quote: Quote::new(seen),
                })
            }
            Event::Leading => self.log.health = Some(Health::Working),
            Event::Stuck(trouble) => self.note_trouble(trouble, seen),
        }
        true
    }

    fn note_trouble(&mut self, trouble: Trouble, seen: RawLine) {
        if let Some(Health::Stuck(outage)) = &mut self.log.health {
            outage.last.advance(seen);
            outage.trouble = trouble;
        } else {
            self.log.health = Some(Health::Stuck(Outage {
                first: Quote::new(seen),
                last: Quote::new(seen),
                trouble,
            }));
        }
    }

    /// Takes a reason that was pasted without the line that names its CSR, unless such a line came
    /// before.
    fn push_bare_reason(&mut self, seen: RawLine, message: &str) -> bool {
        !self.has_named_refusal
            && quoted::bare_reason(message).is_some_and(|why| self.refuse(None, why, seen))
    }

    pub fn finish(mut self) -> ApproverLog {
        for history in self.log.csrs.values_mut() {
            let renewed_at = history
                .node
                .as_ref()
                .map_or(0, |name| self.kubelets.renewed_at(name));
            let refused_at = history
                .refusals
                .last()
                .map_or(0, |refusal| refusal.last.number);
            history.passes_at_last =
                refused_at < history.last_attempt && renewed_at > history.last_attempt;
        }
        self.log.dials = self.kubelets.into_dials();
        self.log
    }

    fn history(&mut self, csr: &str) -> &mut History {
        let new = || {
            Box::new(History {
                csr: Some(csr.into()),
                ..History::default()
            })
        };
        self.log.csrs.entry(csr.to_owned()).or_insert_with(new)
    }

    fn begin(&mut self, csr: &str, is_alone: bool, seen: RawLine) {
        if is_alone {
            self.attempts.clear();
            self.kubelets.forget_stages();
        }
        if self.attempts.iter().any(|attempt| attempt == csr) {
            self.history(csr).last_attempt = seen.number;
        } else {
            push_bounded(&mut self.attempts, csr.to_owned());
            let history = self.history(csr);
            history
                .first_attempt
                .get_or_insert_with(|| Quote::new(seen));
            history.dropped = None;
            history.last_attempt = seen.number;
        }
    }

    fn end(&mut self, csr: &str) {
        self.log.health = Some(Health::Working);
        self.attempts.retain(|attempt| attempt != csr);
        if self.attempts.is_empty() {
            self.kubelets.forget_stages();
        }
    }

    /// Ties the approver's own approval of a serving CSR to its node.
    fn note_approval(&mut self, csr: &str, seen: RawLine) {
        let Some(history) = self.log.csrs.get(csr) else {
            return;
        };
        let is_alone = self.attempts.len() == 1;
        if let Some(node) = self
            .kubelets
            .approve(history.node.as_deref(), is_alone, seen)
            && let Some(first) = &history.first_attempt
        {
            self.log.served.insert(node.into(), first.clone());
        }
    }

    fn refuse(&mut self, csr: Option<&str>, why: &str, seen: RawLine) -> bool {
        if let Some(history) = csr
            .and_then(|csr| self.log.csrs.get_mut(csr))
            .filter(|history| history.node.is_some())
            && history.count_repeat(why, seen)
        {
            self.log.health = Some(Health::Working);
            return true;
        }
        let Some(Worded {
            refusal,
            node: named,
        }) = Refusal::parse(why)
        else {
            return false;
        };
        self.has_named_refusal |= csr.is_some() || !self.attempts.is_empty();
        if refusal == Refusal::ClientFlowDisabled {
            self.log.client_flow = Some(ClientFlow {
                is_disabled: true,
                quote: Quote::new(seen),
            });
        }
        self.log.counts_egress_ips |= why.contains("or egress IPs");
        self.log.health = Some(Health::Working);

        let kubelet = self.kubelets.refused(&refusal, named);
        let node = named
            .or(kubelet.map(|kubelet| &*kubelet.name))
            .map(String::from);
        let requested = kubelet
            .map(Kubelet::requested)
            .filter(|requested| match &refusal {
                Refusal::NotOnMachine { san, .. } => requested.contains(san),
                _ => !requested.is_empty(),
            });
        let sole_attempt = if let [sole] = &self.attempts[..] {
            Some(sole.clone())
        } else {
            None
        };
        let csr = csr.map(String::from).or(sole_attempt);
        if matches!(&refusal, Refusal::NotOnMachine { listed, .. } if listed.is_empty()) {
            self.open_list = Some(OpenList {
                number: seen.number,
                csr: csr.clone(),
                why: why.into(),
            });
        }
        let history = match csr {
            Some(name) => {
                if matches!(
                    refusal,
                    Refusal::TooManyPending { .. } | Refusal::Unparsable
                ) {
                    self.end(&name);
                }
                self.history(&name)
            }
            None => self
                .log
                .nameless
                .entry(named.map(String::from))
                .or_default(),
        };
        history.node = node.or(history.node.take());
        history.requested = requested.unwrap_or(std::mem::take(&mut history.requested));
        history.note_refusal(refusal, why, seen);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::{ApproverLog, Fold, RawLine, Refusal};
    use crate::cluster::{File, San};
    use crate::logs::approver::{DialFailure, Served};

    fn fold(messages: &[&str]) -> ApproverLog {
        let mut fold = Fold::default();
        for (index, message) in messages.iter().enumerate() {
            fold.push_own(RawLine::new(&File::default(), index + 1, message), message);
        }
        fold.finish()
    }

    #[test]
    fn an_approval_ends_the_failed_dial_of_a_first_boot() {
        let attempt = [
            "Reconciling CSR: csr-a",
            "retrieving serving cert from one (10.0.0.1:10250)",
            "Failed to retrieve current serving cert: remote error: tls: internal error",
            "Falling back to machine-api authorization for one",
            "CSR csr-a approved",
        ];
        assert!(matches!(
            fold(&attempt[..4]).dials["one"].served,
            Served::Nothing(_)
        ));
        assert!(matches!(
            fold(&attempt).dials["one"].served,
            Served::Valid { .. }
        ));
    }

    #[test]
    fn interleaved_lines_are_tied_by_what_they_say() {
        let log = fold(&[
            "Reconciling CSR: csr-a",
            "Reconciling CSR: csr-b",
            "retrieving serving cert from one (10.0.0.1:10250)",
            "retrieving serving cert from two (10.0.0.2:10250)",
            "Failed to retrieve current serving cert: dial tcp 10.0.0.1:10250: i/o timeout",
            "Found existing serving cert for two",
            "Falling back to machine-api authorization for one",
            "Current SAN Values: [two 10.0.0.2], CSR SAN Values: [two 10.0.0.2 10.9.9.2]",
            "Falling back to machine-api authorization for two",
            "csr-a: IP address '10.9.9.1' not in machine addresses: 10.0.0.1",
            "csr-b: IP address '10.9.9.2' not in machine addresses: 10.0.0.2",
        ]);
        assert_eq!(log.history("csr-a").unwrap().node.as_deref(), Some("one"));
        assert_eq!(log.history("csr-b").unwrap().node.as_deref(), Some("two"));
        assert_eq!(
            log.dials["one"].served,
            Served::Nothing(DialFailure::Unreachable)
        );
        assert_eq!(
            log.dials["two"].served,
            Served::Valid {
                sans: Some(vec![San::guess("two"), San::guess("10.0.0.2")]),
                has_other_subject: false
            }
        );
    }

    #[test]
    fn repeats_keep_the_first_and_the_last_line() {
        let refusal = "CSR csr-a not authorized: node one already exists";
        let log = fold(&[
            "CSR csr-a added",
            refusal,
            "CSR csr-a added",
            refusal,
            "CSR csr-a added",
            refusal,
        ]);
        let [only] = &log.history("csr-a").unwrap().refusals[..] else {
            panic!()
        };
        assert_eq!((only.first.number, only.last.number, only.count), (2, 6, 3));
    }

    #[test]
    fn a_garbled_refusal_among_several_attempts_is_filed_by_node() {
        let garbled = "&ObjectReference{Kind:Node,Namespace:,Name:one,UID:1,}: machine for node \
                       %!v(MISSING) already has node ref, cannot approve";
        let log = fold(&["Reconciling CSR: csr-a", "Reconciling CSR: csr-b", garbled]);
        assert_eq!(
            log.nameless_history("one").unwrap().refusals[0].refusal,
            Refusal::MachineHasNode
        );
        assert!(log.history("csr-b").unwrap().refusals.is_empty());
    }
}
