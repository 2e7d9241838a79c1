//! An operator refuses the setting before it reaches the server.

use crate::checks::apiserver::control_plane::OperatorRefusal;
use crate::checks::apiserver::operator_conditions::Complaint;
use crate::checks::apiserver::server::Servers;
use crate::finding::{Cause, Draft, Intent, Page, Setting, text, words};

/// A condition about the OIDC setting that no other cause explains.
pub struct OidcSettingRefused<'a> {
    refusal: OperatorRefusal<'a>,
}

impl<'a> Cause<'a> for OidcSettingRefused<'a> {
    type Input = Servers<'a>;

    const PAGE: &'static Page = &Page {
        code: "oidc-setting-refused",
        title: "An operator refuses the OIDC setting",
        meaning: "Newer operators validate the setting first, and on a standalone cluster they \
                  also contact the issuer. A mistake then shows in a condition, and the server \
                  keeps its old configuration.",
        detection: "ValidConfiguration or ReconciliationSucceeded is False on the HostedCluster, \
                    or ExternalOIDCControllerDegraded or ConfigObservationDegraded is True on an \
                    operator, with a message about the setting. Without the operator's object, \
                    its ClusterOperator is read.",
        confirm: &[
            "oc -n NAMESPACE get hostedcluster NAME -o jsonpath='{.status.conditions}'",
            "oc get clusteroperator authentication kube-apiserver",
        ],
        fix: "Correct what the condition names, in the HostedCluster or the Authentication object.",
        ..Page::APISERVER
    };

    fn detect(servers: &'a Servers<'a>) -> Option<Self> {
        let plane = servers.plane;
        let observed = &plane.view.cluster.observed.config_maps;
        let lacks_config_map = plane
            .ca_config_maps()
            .any(|ca| observed.lookup_in(ca.namespace, ca.name).is_absent());
        let refusal = plane
            .refusals()
            .into_iter()
            .find(|refusal| match refusal.complaint {
                Complaint::MissingCaKey => false,
                Complaint::ConfigMap => !lacks_config_map,
                Complaint::Other => true,
            })?;
        Some(Self { refusal })
    }

    fn explain(&self) -> Draft {
        let condition = self.refusal.condition;
        Draft::new(
            "The operator refuses the OIDC setting",
            self.refusal.place(),
        )
        .why(text!(
            "The condition {} says: {}.",
            condition.kind,
            words::excerpt(&condition.message)
        ))
        .since(condition.last_transition_time)
        .step(Intent::edit(
            "Correct what the condition names.",
            Setting::Oidc,
        ))
    }
}
