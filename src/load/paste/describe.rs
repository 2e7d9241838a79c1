//! The output of `oc describe` for a CSR, a Node, a Machine or a pod.

use std::borrow::Cow;
use std::sync::Arc;

use jiff::Timestamp;

use super::command::is_command;
use super::pasted::Position;
use super::table::{csr_state, readiness};
use crate::cluster::documents::indent;
use crate::cluster::names::{
    APISERVER_CONTAINER, is_apiserver_pod, is_approver_container, is_approver_pod,
};
use crate::cluster::{
    Address, ContainerState, ContainerStatus, Csr, Detail, Identity, Kind, Machine, MachineStatus,
    Meta, Named, Node, NodeStatus, Object, Pod, PodStatus, Request, San, SanKind, StateDetail,
};
use crate::finding::Purpose;

const MOST_LINES: usize = 1000;

/// `Label:  value`, or a further value of the label above.
struct Field<'a> {
    indent: usize,
    label: &'a str,
    value: Cow<'a, str>,
    has_own_label: bool,
}

/// Reads the description that begins on the first line of `text`, if one does, and gives its
/// length.
pub fn read(text: &str, position: Position, objects: &mut Vec<Object>) -> usize {
    let first = field(text.lines().next().unwrap_or_default(), "");
    let name = match (first.label, position.context.apiserver_pod()) {
        // A selection with the mouse often misses the first letter.
        ("Name" | "ame", _) if !first.value.is_empty() && !first.value.contains(' ') => {
            &*first.value
        }
        // `grep` has taken the pod's name away, but the command had it.
        ("State" | "Last State", Some(pod)) => pod,
        _ => return 0,
    };
    let mut fields: Vec<Field> = Vec::new();
    let mut length = 0;
    let mut wrapped = Vec::new();
    for line in text.split_inclusive('\n').take(MOST_LINES) {
        let next = field(line, fields.last().map_or("", |field| field.label));
        if length > 0
            && (is_command(line)
                || (line.trim_start().starts_with("Name:") && next.indent <= first.indent))
        {
            break;
        }
        length += line.len();
        // A further value is indented, so a word at the margin is the rest of a wrapped line.
        // Without a field after it, it may be prose.
        if (next.has_own_label || next.indent > first.indent)
            && let Some(last) = fields.last_mut()
        {
            for rest in wrapped.drain(..) {
                last.value += rest;
            }
        }
        if next.label == "Events" {
            break;
        } else if !next.has_own_label && next.indent <= first.indent && !next.value.contains(' ') {
            wrapped.push(next.value);
        } else if !line.trim().is_empty() {
            fields.push(next);
        }
    }

    let description = Description(&fields);
    let meta = |kind| {
        let created = description
            .value("CreationTimestamp")
            .or(description.value("Creation Timestamp"));
        let creation_timestamp = created.and_then(|text| {
            text.parse()
                .ok()
                .or(Timestamp::strptime("%a, %d %b %Y %H:%M:%S %z", text).ok())
        });
        let mut meta = position.meta(kind, name, Detail::Described, &text[..length]);
        meta.creation_timestamp = creation_timestamp;
        if !is_approver_pod(name)
            && let Some(namespace) = description.value("Namespace")
        {
            meta.namespace = Some(namespace.into());
        }
        meta
    };
    let object = if description.value("Requesting User").is_some() {
        Object::Csr(Arc::new(description.csr(meta(Kind::Csr))))
    } else if description.value("Kind") == Some("Machine") {
        Object::Machine(Arc::new(description.machine(meta(Kind::Machine))))
    } else if description.value("Roles").is_some() {
        Object::Node(Arc::new(description.node(meta(Kind::Node))))
    } else if (is_apiserver_pod(name) || is_approver_pod(name))
        && let Some(pod) = description.pod(meta(Kind::Pod))
    {
        Object::Pod(Arc::new(pod))
    } else {
        return 0;
    };
    objects.push(object);
    length
}

fn field<'a>(line: &'a str, above: &'a str) -> Field<'a> {
    let content = line.trim();
    let labelled = content
        .split_once(": ")
        .or(content.split_once(":\t"))
        .or(content.strip_suffix(':').map(|label| (label, "")));
    let labelled = labelled.filter(|(label, _)| !label.contains(':'));
    let (label, value) = labelled.unwrap_or((above, content));
    Field {
        indent: indent(line),
        label,
        value: value.trim().into(),
        has_own_label: labelled.is_some(),
    }
}

/// The lines of one description, or of a part of it.
#[derive(Clone, Copy)]
struct Description<'a>(&'a [Field<'a>]);

impl<'a> Description<'a> {
    fn values(self, label: &str) -> impl Iterator<Item = &'a str> {
        self.0
            .iter()
            .filter(move |field| field.label == label)
            .map(|field| &*field.value)
    }

    fn value(self, label: &str) -> Option<&'a str> {
        self.values(label).next()
    }

    /// The fields that are indented under a label.
    fn under(self, label: &str) -> Description<'a> {
        let start = self
            .0
            .iter()
            .position(|field| field.label == label)
            .map_or(self.0.len(), |at| at + 1);
        let length = self.0[start..]
            .iter()
            .take_while(|field| field.indent > self.0[start - 1].indent)
            .count();
        Description(&self.0[start..start + length])
    }

    fn csr(self, metadata: Meta) -> Csr {
        let labels = [
            ("DNS Names", SanKind::Dns),
            ("Email Addresses", SanKind::Email),
            ("IP Addresses", SanKind::Ip),
            ("URIs", SanKind::Uri),
        ];
        let sans = labels.into_iter().flat_map(|(label, kind)| {
            self.values(label)
                .filter(|value| !value.contains(' '))
                .map(move |value| San::new(kind, value))
        });
        let identity = self
            .value("Common Name")
            .zip(self.value("Organization"))
            .map(|(name, _)| Identity {
                common_name: name.into(),
                organizations: self.values("Organization").map(String::from).collect(),
                sans: sans.collect(),
            });
        let csr = Csr {
            metadata,
            signer: self.value("Signer").map(String::from),
            username: self
                .value("Requesting User")
                .filter(|user| !user.is_empty())
                .map(String::from),
            request: identity.map_or(Request::Hidden, Request::Parsed),
            state: csr_state(self.value("Status").unwrap_or_default()),
            ..Csr::default()
        };
        // A kubelet always asks for names, so the paste has stopped short of them.
        if csr.purpose() == Some(Purpose::Serving) && csr.sans().is_empty() {
            Csr {
                request: Request::Hidden,
                ..csr
            }
        } else {
            csr
        }
    }

    fn node(self, mut metadata: Meta) -> Node {
        let addresses: Vec<Address> = self
            .under("Addresses")
            .0
            .iter()
            .map(|field| Address::new(field.label, &field.value))
            .collect();
        let ready = self
            .under("Conditions")
            .0
            .iter()
            .find_map(|field| field.value.strip_prefix("Ready "));
        let conditions = ready
            .map(|rest| readiness(rest.trim_start().starts_with("True")))
            .unwrap_or_default();
        if addresses.is_empty() {
            metadata.detail = Detail::Row;
        }
        Node {
            metadata,
            status: NodeStatus {
                addresses,
                conditions,
            },
            ..Node::default()
        }
    }

    fn machine(self, mut metadata: Meta) -> Machine {
        let status = self
            .0
            .iter()
            .position(|field| field.label == "Status" && field.indent == self.0[0].indent);
        let status = Description(&self.0[status.unwrap_or(self.0.len())..]).under("Status");
        let list = status.under("Addresses");
        let addresses = list
            .values("Type")
            .zip(list.values("Address"))
            .map(|(kind, address)| Address::new(kind, address))
            .collect();
        let node_ref = status
            .under("Node Ref")
            .value("Name")
            .map(|name| Named { name: name.into() });
        // The phase comes after the addresses and the nodeRef, so with it those are whole.
        let phase = status.value("Phase").map(String::from);
        if phase.is_none() {
            metadata.detail = Detail::Row;
        }
        Machine {
            metadata,
            status: MachineStatus {
                addresses,
                node_ref,
                phase,
                error_message: status.value("Error Message").map(String::from),
                ..MachineStatus::default()
            },
            ..Machine::default()
        }
    }

    fn pod(self, metadata: Meta) -> Option<Pod> {
        let containers = self.under("Containers");
        let name = if is_approver_pod(&metadata.name) {
            let mut labels = containers.0.iter().map(|field| field.label);
            labels.find(|label| is_approver_container(label))?
        } else {
            APISERVER_CONTAINER
        };
        let container = if self.0.first()?.label == "Name" {
            containers.under(name)
        } else {
            self
        };
        let state = |label| {
            let detail = container.under(label);
            let exit_code = detail
                .value("Exit Code")
                .and_then(|code| code.parse().ok())
                .unwrap_or_default();
            let detail = Some(StateDetail {
                reason: detail.value("Reason").unwrap_or_default().into(),
                exit_code,
                ..StateDetail::default()
            });
            match container.value(label) {
                Some("Waiting") => ContainerState {
                    waiting: detail,
                    ..ContainerState::default()
                },
                Some("Terminated") => ContainerState {
                    terminated: detail,
                    ..ContainerState::default()
                },
                _ => ContainerState::default(),
            }
        };
        container.value("State").or(container.value("Last State"))?;
        let status = ContainerStatus {
            name: name.into(),
            ready: container.value("Ready") == Some("True"),
            restart_count: container
                .value("Restart Count")
                .and_then(|count| count.parse().ok())
                .unwrap_or_default(),
            state: state("State"),
            last_state: state("Last State"),
        };
        let phase = self.value("Status").unwrap_or_default().into();
        Some(Pod {
            metadata,
            status: PodStatus {
                container_statuses: vec![status],
                phase,
                ..PodStatus::default()
            },
            ..Pod::default()
        })
    }
}
