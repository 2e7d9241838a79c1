//! The CA ConfigMap keeps the CA under another key.

use crate::advice::intents;
use crate::catalogue::Signal;
use crate::checks::apiserver::control_plane::{CaConfigMap, ControlPlane};
use crate::checks::apiserver::oidc_intents;
use crate::checks::apiserver::operator_conditions::Complaint;
use crate::checks::apiserver::server::Servers;
use crate::cluster::names::CA_BUNDLE_KEY;
use crate::cluster::{Certificate, Data};
use crate::finding::{Basis, Cause, Draft, Exhibit, Link, Page, Place, text, words};
use crate::replay::startup::CA_FILE_FLAG;

const HEADLINE: &str = "The OIDC issuer's CA is not under the key ca-bundle.crt";

/// A CA ConfigMap without its key.
pub struct CaConfigMapWrongKey<'a> {
    plane: &'a ControlPlane<'a>,
    sign: Sign<'a>,
}

/// What shows the missing key.
enum Sign<'a> {
    ConfigMap(CaConfigMap<'a>, &'a Data, Option<Report>),
    /// The ConfigMap was not collected.
    Operator(Report),
}

/// The operator's complaint about the key.
struct Report {
    place: Place,
    basis: Basis,
}

impl<'a> Cause<'a> for CaConfigMapWrongKey<'a> {
    type Input = Servers<'a>;

    const PAGE: &'static Page = &Page {
        code: "ca-configmap-wrong-key",
        title: "The CA ConfigMap has no key ca-bundle.crt",
        meaning: "The operator reads the issuer's CA only from that key. Without it, the operator \
                  stops before it writes the server's configuration. Nothing crashes, and the \
                  setting never takes effect. With an older HyperShift operator, only the \
                  control-plane operator's log shows this.",
        detection: "The ConfigMap that the OIDC provider names lacks the key. Without the \
                    ConfigMap, an operator's log or condition says so.",
        confirm: &["oc -n NAMESPACE describe configmap CA_CONFIGMAP"],
        fix: "Add the CA under the key ca-bundle.crt.",
        messages: &["does not contain key ca-bundle.crt"],
        ..Page::APISERVER
    };

    fn detect(servers: &'a Servers<'a>) -> Option<Self> {
        // Before February 2024 the whole ConfigMap was mounted, and a flag named the key.
        if servers
            .all
            .iter()
            .any(|server| server.spec.flags.last(CA_FILE_FLAG).is_some())
        {
            return None;
        }
        let plane = servers.plane;
        let collected: Vec<_> = plane
            .ca_config_maps()
            .filter_map(|ca| Some((ca, ca.object.found()?)))
            .collect();
        // HyperShift takes an empty value for no CA. The standalone operator refuses it.
        let lacks_key = |object: &Data| {
            object
                .plain_text(CA_BUNDLE_KEY)
                .is_none_or(|pem| pem.is_empty() && !plane.is_hosted())
        };
        let sign = match collected.iter().find(|(_, object)| lacks_key(object)) {
            Some((ca, object)) => Sign::ConfigMap(*ca, object, report(plane)),
            None if collected.is_empty() => Sign::Operator(report(plane)?),
            None => return None,
        };
        Some(Self { plane, sign })
    }

    fn explain(&self) -> Draft {
        match &self.sign {
            Sign::Operator(report) => Draft::new(HEADLINE, report.place.clone())
                .why(
                    "The operator finds no such key in the CA ConfigMap, and does not apply the \
                     OIDC setting.",
                )
                .basis(report.basis)
                .steps(oidc_intents::replace_ca(self.plane, 0)),
            Sign::ConfigMap(ca, object, report) => {
                let is_logged = report
                    .as_ref()
                    .is_some_and(|report| report.basis == Basis::Log);
                self.explain_config_map(*ca, object)
                    .also(report.as_ref().map(|report| report.place.clone()))
                    .basis(if is_logged {
                        Basis::ReplayAndLog
                    } else {
                        Basis::Replay
                    })
            }
        }
    }
}

impl CaConfigMapWrongKey<'_> {
    fn explain_config_map(&self, ca: CaConfigMap, object: &Data) -> Draft {
        let plane = self.plane;
        let with_pem = object.keys().find(|key| {
            object
                .text(key)
                .is_some_and(|text| Certificate::bundle(&text).is_ok())
        });
        let save = match with_pem {
            Some(key) => oidc_intents::save_ca(plane, ca, key, ""),
            None => intents::obtain_ca(),
        };
        let holds = if object.has(CA_BUNDLE_KEY) && object.plain_text(CA_BUNDLE_KEY).is_none() {
            text!(
                "{} under binaryData, as a DER file would be, and not under data",
                CA_BUNDLE_KEY
            )
        } else if object.has(CA_BUNDLE_KEY) {
            text!("an empty {}", CA_BUNDLE_KEY)
        } else {
            text!("only {}", words::list(object.keys()))
        };
        let key = with_pem.or(object.keys().next()).unwrap_or(CA_BUNDLE_KEY);
        let mut draft = Draft::new(
            HEADLINE,
            object.cite_key(key, &[], text!("ConfigMap {}", ca.name)),
        )
        .why(text!(
            "ConfigMap {}/{} has {}. So the operator finds no CA, and does not apply the OIDC \
             setting.",
            ca.namespace,
            ca.name,
            holds
        ))
        .steps([save, oidc_intents::store_ca(plane, ca.provider)]);
        draft.subjects.push(object.metadata.subject());
        draft.exhibit = Some(Exhibit::Chain(vec![
            Link {
                object: plane.setting_title(),
                holds: text!("names the CA ConfigMap {}", ca.name),
                is_broken: false,
            },
            Link {
                object: object.metadata.title(),
                holds,
                is_broken: true,
            },
            Link {
                object: "ConfigMap auth-config".into(),
                holds: "not updated".into(),
                is_broken: false,
            },
        ]));
        draft
    }
}

fn report(plane: &ControlPlane) -> Option<Report> {
    if let Some(logged) = plane
        .logs
        .iter()
        .find_map(|log| log.sightings.with(Signal::MissingCaKey).next())
    {
        return Some(Report {
            place: logged.last.cite("The operator's log"),
            basis: Basis::Log,
        });
    }
    let refusal = plane
        .refusals()
        .into_iter()
        .find(|refusal| refusal.complaint == Complaint::MissingCaKey)?;
    Some(Report {
        place: refusal.place(),
        basis: Basis::Status,
    })
}
