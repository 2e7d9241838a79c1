//! The ways in which a stage can be held up, and for how long each is normal.

use jiff::SignedDuration;

use super::pages;
use super::row::StageName::{
    self, Ignition, Installer, Instance, Node, Operator, Pod, Ready, Sidecars, Start,
};
use crate::finding::Page;

/// One way in which a stage has not passed.
#[derive(Debug)]
pub struct Trouble {
    pub stage: StageName,
    /// The cause, unless the catalogue knows the cluster's words.
    pub page: &'static Page,
    /// Up to this time it is no problem.
    pub normal: SignedDuration,
    /// Such a host takes longer to boot.
    pub normal_on_bare_metal: SignedDuration,
    /// After this time it is an error. `None` stays a warning.
    pub error: Option<SignedDuration>,
    /// The cluster causes it on purpose, so an operator's complaint does not shorten its normal time.
    pub is_expected: bool,
    /// The end of a headline about one subject, and about several.
    pub one: &'static str,
    pub several: &'static str,
}

const fn minutes(count: i64) -> SignedDuration {
    SignedDuration::from_mins(count)
}

/// An error as soon as it is not normal. The subject is kube-apiserver, so the words are the same for any
/// number of pods.
const fn of_server(
    stage: StageName,
    page: &'static Page,
    normal: i64,
    words: &'static str,
) -> Trouble {
    Trouble {
        stage,
        page,
        normal: minutes(normal),
        normal_on_bare_metal: minutes(normal),
        error: Some(minutes(0)),
        is_expected: false,
        one: words,
        several: words,
    }
}

/// A healthy host joins within 10 minutes. The alert MachineWithoutValidNode fires after an hour.
const fn of_machine(
    stage: StageName,
    page: &'static Page,
    one: &'static str,
    several: &'static str,
) -> Trouble {
    Trouble {
        stage,
        page,
        normal: minutes(20),
        normal_on_bare_metal: minutes(60),
        error: Some(minutes(60)),
        is_expected: false,
        one,
        several,
    }
}

pub const MASTER_DOWN: Trouble = Trouble {
    several: "are not ready",
    ..of_server(Node, &pages::MASTER_NOT_READY, 5, "is not ready")
};
pub const MASTER_BOOTS: Trouble = Trouble {
    normal: minutes(30),
    normal_on_bare_metal: minutes(60),
    is_expected: true,
    ..MASTER_DOWN
};

/// An installer first waits for others on its node, and the operator retries one that fails.
pub const INSTALLER_HELD: Trouble = of_server(
    Installer,
    &pages::ROLLOUT_STUCK,
    15,
    "does not get its new revision",
);
pub const NO_POD: Trouble = of_server(Installer, &pages::ROLLOUT_STUCK, 10, "has no pod");
pub const NO_REPLICA: Trouble = of_server(Installer, &pages::ROLLOUT_STUCK, 5, "lacks a pod");

/// An old server takes up to 4 minutes to end, and a new one up to 3 minutes to become ready.
pub const POD_WAITS: Trouble = of_server(Pod, &pages::POD_NOT_STARTING, 10, "does not start");
pub const NOT_READY: Trouble = of_server(
    Ready,
    &pages::APISERVER_NOT_READY,
    10,
    "runs but is not ready",
);
pub const SIDECAR_FAILS: Trouble = of_server(
    Sidecars,
    &pages::SIDECAR_NOT_READY,
    10,
    "has a sidecar that is not ready",
);

pub const KILLED_BY_PROBE: Trouble = of_server(
    Start,
    &pages::APISERVER_RESTARTS,
    0,
    "keeps being restarted",
);
pub const RESTARTS: Trouble = Trouble {
    error: None,
    ..KILLED_BY_PROBE
};
/// After this time without another restart, the restarts have ended.
pub const RESTARTS_END: SignedDuration = minutes(15);

/// A ClusterOperator turns Degraded only after minutes. The conditions behind it change at once.
pub const OPERATOR_REPORTS: Trouble = of_server(
    Operator,
    &pages::OPERATOR_DEGRADED,
    10,
    "has a fault that its operator reports",
);
pub const OPERATOR_REPORTS_MASTER: Trouble = of_server(
    Node,
    &pages::MASTER_NOT_READY,
    10,
    "has a master that is not ready",
);
pub const OPERATOR_REPORTS_ROLLOUT: Trouble = of_server(
    Installer,
    &pages::ROLLOUT_STUCK,
    10,
    "does not get its new revision",
);
pub const OPERATOR_REPORTS_POD: Trouble =
    of_server(Pod, &pages::OPERATOR_DEGRADED, 10, "has a pod that fails");

pub const OPERATOR_REPORTS_NO_SERVER: Trouble = of_server(
    Pod,
    &pages::OPERATOR_DEGRADED,
    10,
    "is reported as not available",
);

pub const NO_INSTANCE: Trouble = of_machine(
    Instance,
    &pages::MACHINE_HAS_NO_INSTANCE,
    "has no instance",
    "have no instance",
);
/// Failed is a final phase.
pub const MACHINE_FAILED: Trouble = Trouble {
    error: Some(minutes(0)),
    one: "has failed",
    several: "have failed",
    ..NO_INSTANCE
};
pub const NO_CSR: Trouble = of_machine(
    Ignition,
    &pages::MACHINE_FILES_NO_CSR,
    "has sent no CSR",
    "have sent no CSR",
);
pub const NO_CSR_AFTER_IGNITION: Trouble = Trouble {
    stage: StageName::ClientCsr,
    ..NO_CSR
};
pub const NO_NODE: Trouble = of_machine(
    Ready,
    &pages::MACHINE_HAS_NO_NODE,
    "has no Node",
    "have no Node",
);
pub const POOL_LACKS_NODES: Trouble = of_machine(
    Instance,
    &pages::NODE_POOL_LACKS_NODES,
    "does not get its nodes",
    "do not get their nodes",
);

pub const NODE_DOWN: Trouble = Trouble {
    stage: Ready,
    page: &pages::NODE_NOT_READY,
    error: None,
    ..MASTER_DOWN
};
pub const NODE_BOOTS: Trouble = Trouble {
    stage: Ready,
    page: &pages::NODE_NOT_READY,
    error: None,
    ..MASTER_BOOTS
};

/// A kubelet reports every 5 minutes. Its Node stays Ready if kube-controller-manager has lost the API too.
pub const NODE_SILENT: Trouble = Trouble {
    normal: minutes(20),
    normal_on_bare_metal: minutes(20),
    one: "has stopped reporting",
    several: "have stopped reporting",
    ..NODE_DOWN
};

/// For this long after its start, an installation that has not ended may show any of these.
pub const INSTALLATION: SignedDuration = minutes(60);
