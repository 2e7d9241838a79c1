//! The issuer's CA, or its own certificate, is out of date.

use super::*;
use crate::checks::apiserver::replay::CONFIG_FLAG;
use crate::cluster::Certificate;

const PAGE: Page = Page {
    code: "issuer-ca-expired",
    topic: Topic::Apiserver,
    title: "The issuer's CA has expired",
    meaning: "The server does not look at dates when it starts, so it runs. But it cannot verify the issuer, and no \
              login works.",
    detection: "Every certificate in the configured CA had expired when the dump was collected, or the log says that \
                a certificate has expired.",
    confirm: &[
        "oc -n NAMESPACE get configmap CA_CONFIGMAP -o jsonpath='{.data.ca-bundle\\.crt}' | openssl x509 \
                -noout -enddate",
    ],
    fix: "Put the issuer's current CA under ca-bundle.crt in the CA ConfigMap. If the CA is in date, renew the \
          issuer's own certificate.",
};

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Standing(detect),
};

pub fn is_expiry(message: &str) -> bool {
    message.contains("certificate has expired")
}

fn detect(plane: &Plane, instances: &[Instance]) -> Option<Finding> {
    let logged = issuer_failure::find(plane, is_expiry)
        .filter(|_| !instances.iter().any(Instance::is_what_if));
    let replayed = instances.iter().find_map(|instance| {
        instance
            .startup
            .config
            .as_ref()?
            .jwt
            .iter()
            .enumerate()
            .find_map(|(index, jwt)| {
                let end = Certificate::bundle(&jwt.issuer.certificate_authority)
                    .ok()?
                    .iter()
                    .map(|certificate| certificate.not_after)
                    .max()?;
                let place = match instance.launch.flags.last(CONFIG_FLAG) {
                    Some(_) => instance.cite_config(
                        &format!("jwt[{index}].issuer.certificateAuthority"),
                        "this CA has expired",
                    ),
                    None => instance.cite_flag("oidc-ca-file", "this CA has expired"),
                };
                (end < plane.now?).then_some((index, &jwt.issuer.url, end, place?))
            })
    });

    match (replayed, logged) {
        (Some((index, issuer, end, place)), logged) => {
            let summary = format!(
                "The CA for issuer {} expired on {}, so kube-apiserver cannot verify it.",
                crate::report::secrets::withheld(issuer),
                words::time(end)
            );
            let basis = if logged.is_some() { Basis::ReplayAndLog } else { Basis::Replay };
            let mut finding = standing_finding(
                &PAGE,
                basis,
                summary,
                place,
                issuer_failure::LOGINS_FAIL,
                Fix::new(PAGE.fix, [set_ca_command(plane, index)]),
            );
            finding.cite(logged.map(|(_, quote)| quote.old_cite("the server cannot verify the issuer")));
            finding.impact.deadline = Some(end);
            Some(finding)
        }
        (None, logged) => logged.map(|(issuer, quote)| {
            let lead =
                format!("kube-apiserver cannot verify issuer {issuer}: its CA or its own certificate is out of date.");
            issuer_failure::finding(
                &PAGE,
                &lead,
                quote,
                [set_ca_command(plane, issuer_failure::provider(plane, &issuer))],
            )
        }),
    }
}
