//! Which program wrote a log line. The same words mean different things from different programs.

use super::line::Line;

/// The author of a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    Approver,
    Apiserver,
    ControlPlaneOperator,
    Kubelet,
    /// One process that holds the kubelet, the server and more.
    AllInOne,
    Other,
}

/// The names of containers and of systemd units.
const NAMES: &[(&str, Program)] = &[
    ("control-plane-operator", Program::ControlPlaneOperator),
    ("hyperkube", Program::Kubelet),
    ("k0s", Program::AllInOne),
    ("k3s", Program::AllInOne),
    ("kube-apiserver", Program::Apiserver),
    ("kubelet", Program::Kubelet),
    ("kubenswrapper", Program::Kubelet),
    ("machine-approver", Program::Approver),
    ("machine-approver-controller", Program::Approver),
    ("microshift", Program::AllInOne),
    ("microk8s.daemon-kubelite", Program::AllInOne),
];

/// Source files that only one program has. Those of client-go and of the generic server prove
/// nothing.
const SOURCE_FILES: &[(&str, Program)] = &[
    ("apiaccess_count_controller.go", Program::Apiserver),
    ("autoregister_controller.go", Program::Apiserver),
    ("csr_check.go", Program::Approver),
    ("eviction_manager.go", Program::Kubelet),
    ("garbagecollector.go", Program::Other),
    ("controllermanager.go", Program::Other),
    ("instance.go", Program::Apiserver),
    ("kubelet.go", Program::Kubelet),
    ("kubelet_node_status.go", Program::Kubelet),
    ("pod_workers.go", Program::Kubelet),
    ("replica_set.go", Program::Other),
    ("schedule_one.go", Program::Other),
    ("storage_scheduling.go", Program::Apiserver),
];

fn look_up(table: &[(&str, Program)], name: &str) -> Option<Program> {
    let (_, program) = table.iter().find(|(known, _)| *known == name)?;
    Some(*program)
}

impl Program {
    pub fn named(name: &str) -> Program {
        look_up(NAMES, name).unwrap_or(Program::Other)
    }

    /// By the journal's unit, and else by the source file. `None` if the line does not tell.
    pub fn of(line: &Line) -> Option<Program> {
        match line.journal().map(|prefix| Program::named(prefix.unit)) {
            None | Some(Program::AllInOne)
                if line.message.contains("finished without leader elect") =>
            {
                Some(Program::Other)
            }
            None | Some(Program::AllInOne) => look_up(SOURCE_FILES, line.source_file),
            by_unit => by_unit,
        }
    }
}
