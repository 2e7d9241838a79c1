//! An instance's row in the report.

use super::instances::Instance;
use crate::checks::stages::{Clock, InstanceRow, Passage, StageName, StageRow, StageState, Walk};
use crate::finding::Untrusted;

/// `code` is that of the finding on its own stop.
pub fn of(
    instance: &Instance,
    code: Option<&'static str>,
    operator: &Passage,
    clock: &Clock,
) -> InstanceRow {
    let passages = &instance.passages;
    let mut start = passages.start.row(StageName::Start, clock);
    let stop = code.and(instance.first_stop(clock));
    let has_crashed = instance.is_crashing && code.is_some() && passages.node.stop().is_none();
    if has_crashed {
        start = StageRow {
            state: StageState::Stopped,
            ..start
        };
    }
    let stages = vec![
        passages.node.row(StageName::Node, clock),
        passages.installer.row(StageName::Installer, clock),
        passages.pod.row(StageName::Pod, clock),
        start,
        passages.ready.row(StageName::Ready, clock),
        passages.sidecars.row(StageName::Sidecars, clock),
        operator.row(StageName::Operator, clock),
    ];
    let stops_at = if has_crashed {
        Some(StageName::Start)
    } else {
        stop.map(|stop| stop.trouble.stage)
    };
    InstanceRow {
        node: instance.node.map(Untrusted::new),
        pod: instance.pod.and_then(|pod| pod.name()).map(Untrusted::new),
        walk: Walk {
            stages,
            stops_at,
            code,
        },
    }
}
