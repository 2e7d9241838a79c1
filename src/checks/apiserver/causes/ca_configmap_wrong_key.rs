//! The CA ConfigMap keeps the CA under another key.

use super::*;

use crate::report::Link;
use crate::report::bridge::CA_BUNDLE_KEY;

const PAGE: Page = Page {
    code: "ca-configmap-wrong-key",
    topic: Topic::Apiserver,
    title: "The CA ConfigMap has no key ca-bundle.crt",
    meaning: "The operator reads the issuer's CA only from that key. Without it, it stops before it writes the \
              server's configuration: nothing crashes, and the setting never takes effect. On HyperShift up to 4.18 \
              only the control-plane operator's log shows it.",
    detection: "The ConfigMap that the OIDC provider names lacks the key; or, without the ConfigMap, an operator's \
                log or condition says so.",
    confirm: &["oc -n NAMESPACE describe configmap CA_CONFIGMAP"],
    fix: "Add the CA under the key ca-bundle.crt.",
};

const IMPACT: &str = "Nothing crashes, but the OIDC setting does not take effect.";

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Standing(detect),
};

fn detect(plane: &Plane, instances: &[Instance]) -> Option<Finding> {
    // Before February 2024 the whole ConfigMap was mounted, and a flag named the key.
    if instances
        .iter()
        .any(|instance| instance.launch.flags.last("oidc-ca-file").is_some())
    {
        return None;
    }
    let logged = plane.logs.iter().find_map(|log| {
        Some(
            log.missing_ca_key
                .as_ref()?
                .old_cite("the operator stops here"),
        )
    });
    let reported = oidc_setting_refused::complaints(plane)
        .into_iter()
        .find(|(message, _)| crate::logs::operator::missing_ca_key(message).is_some());
    let basis = if logged.is_some() {
        Basis::Log
    } else {
        Basis::Status
    };
    let complaint = logged.or(reported.map(|(_, place)| place));

    let providers = plane.setting().map_or(0, |setting| setting.providers.len());
    let known: Vec<_> = (0..providers)
        .filter_map(|index| Some((index, plane.ca_config_map(index)?.1.found()?)))
        .collect();
    let Some((index, config_map)) = known.iter().find(|(_, config_map)| {
        config_map
            .text(CA_BUNDLE_KEY)
            .is_none_or(|pem| pem.is_empty())
    }) else {
        let summary = format!(
            "The operator finds no key {CA_BUNDLE_KEY} in the issuer's CA ConfigMap, so it does not apply the OIDC \
             setting."
        );
        return complaint.filter(|_| known.is_empty()).map(|place| {
            standing_finding(
                &PAGE,
                basis,
                summary,
                place,
                IMPACT,
                Fix::new(PAGE.fix, [set_ca_command(plane, 0)]),
            )
        });
    };

    let (meta, keys) = (&config_map.metadata, words::list(config_map.keys()));
    let summary = format!(
        "ConfigMap {}/{} has {keys}, but the operator reads the issuer's CA only from {CA_BUNDLE_KEY}. It stops \
         there, so the OIDC setting is not applied.",
        meta.ns(),
        meta.name
    );
    let place = config_map.old_cite_key(
        config_map.keys().next().unwrap_or_default(),
        &[],
        format!("must be {CA_BUNDLE_KEY}"),
    );
    let basis = if basis == Basis::Log {
        Basis::ReplayAndLog
    } else {
        Basis::Replay
    };
    let mut finding = standing_finding(
        &PAGE,
        basis,
        summary,
        place,
        IMPACT,
        Fix::new(PAGE.fix, [set_ca_command(plane, *index)]),
    );
    finding.cite(complaint);
    finding.subjects.push(meta.old_subject());
    finding.chain = vec![
        Link {
            object: plane.editable().0,
            holds: format!("names the CA ConfigMap {}", meta.name),
            broken: false,
        },
        Link {
            object: format!("ConfigMap {}", meta.name),
            holds: format!("only {keys}"),
            broken: true,
        },
        Link {
            object: "ConfigMap auth-config".into(),
            holds: "not written anew".into(),
            broken: false,
        },
    ];
    Some(finding)
}
