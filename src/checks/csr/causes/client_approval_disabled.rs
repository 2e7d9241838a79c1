//! The approver's configuration turns the client flow off.

use super::*;
use crate::checks::csr::setup::{CONFIG_KEY, CONFIG_MAP};

const PAGE: Page = Page {
    code: "client-approval-disabled",
    topic: Topic::Csr,
    title: "Approval of client CSRs is turned off",
    meaning: "ConfigMap machine-approver-config sets nodeClientCert.disabled, so no new node is approved \
              automatically. The approver reads it only when it starts.",
    detection: "The approver's log, or failing that the ConfigMap, shows the setting.",
    confirm: &[
        "oc -n openshift-cluster-machine-approver get configmap machine-approver-config -o yaml",
    ],
    fix: "If it is deliberate, approve new nodes by hand. Otherwise delete the ConfigMap and restart the approver.",
};

pub static CAUSE: Cause = Cause {
    changes: |_| vec![Change::EnableClientFlow],
    ..Cause::new(
        PAGE,
        |case| case.refusal == Some(Refusal::ClientFlowDisabled),
        explain,
    )
};

fn explain(case: &Case) -> Explanation {
    let cluster = case.scene.cluster;
    let summary = format!(
        "The approver runs with nodeClientCert.disabled, so it refuses host {} like every new node.",
        case.host()
    );
    let delete = format!(
        "oc -n {} delete configmap {CONFIG_MAP}",
        shell::quote(&cluster.approver_namespace)
    );
    let config = cluster
        .snapshot
        .config_maps
        .get_in(&cluster.approver_namespace, CONFIG_MAP);
    Explanation::new(
        summary,
        Fix::new(
            PAGE.fix,
            [delete, case.scene.approver_command("rollout restart")],
        ),
    )
    .citing(config.map(|config| {
        config.old_cite_key(CONFIG_KEY, &["disabled: true"], "the client flow is off")
    }))
    .citing(cluster.logs.iter().find_map(|log| {
        Some(
            log.client_flow
                .as_ref()?
                .quote
                .old_cite("the setting in force"),
        )
    }))
    .assuming("the approver is restarted")
}
