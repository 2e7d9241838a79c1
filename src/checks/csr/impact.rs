//! What a CSR without a certificate breaks, and when.

use super::case::Case;
use super::replay::Live;

use crate::report::bridge::Purpose;
use crate::report::{Impact, words};

const KUBELET_TRAFFIC: &str = "oc logs, oc exec and metrics";

pub fn of(cases: &[Case]) -> Impact {
    let expiry = |case: &Case| {
        let issued = case.scene.newest_issued.get(&(
            case.node_name?,
            case.purpose()
                .filter(|purpose| *purpose == Purpose::Serving)?,
        ))?;
        let certificate = issued.certificate.as_ref()?;
        // The kubelet may serve another one than the last that the input shows.
        matches!(case.live()?, Live::Certificate(live) if live.sans == certificate.identity.sans)
            .then_some(certificate.not_after)
    };
    let deadline = cases.iter().filter_map(expiry).min();
    let summary = match cases
        .first()
        .map(|case| (case, case.purpose(), case.live()))
    {
        Some((case, Some(Purpose::Client), _)) if case.node.found().is_some() => {
            "The kubelet cannot talk to the API, so its pods are not managed.".into()
        }
        Some((_, Some(Purpose::Client), _)) => "The host cannot join the cluster.".into(),
        Some((_, Some(Purpose::Serving), Some(Live::Certificate(_) | Live::Unread))) => {
            match deadline {
                Some(deadline) => {
                    format!(
                        "{KUBELET_TRAFFIC} work until the current certificate expires on {}.",
                        words::time(deadline)
                    )
                }
                None => format!(
                    "{KUBELET_TRAFFIC} work until the node's current certificate expires. The input does not show when; \
                 they last about 30 days."
                ),
            }
        }
        Some((_, Some(Purpose::Serving), Some(Live::Nothing(why))))
            if !why.contains("kubelet CA") =>
        {
            format!(
                "The kubelet shows no usable certificate ({why}), so expect {KUBELET_TRAFFIC} to fail for its pods now."
            )
        }
        Some((_, Some(Purpose::Serving), _)) => format!(
            "{KUBELET_TRAFFIC} fail for the node's pods if it has no valid certificate, or once that expires. The \
             input does not show which."
        ),
        _ => "The requester gets no certificate.".into(),
    };
    Impact { summary, deadline }
}
