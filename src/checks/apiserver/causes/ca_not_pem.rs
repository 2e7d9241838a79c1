//! The issuer's CA is not PEM that Go accepts.

use super::*;
use crate::checks::apiserver::replay::{BAD_CA, CONFIG_FLAG, ca, refused_ca};
use crate::cluster::Certificate;
use crate::report::bridge::CA_BUNDLE_KEY;

const PAGE: Page = Page {
    code: "ca-not-pem",
    topic: Topic::Apiserver,
    title: "The issuer's CA is not valid PEM",
    meaning: "The CA is base64 of PEM, has escaped or lost line breaks, is a key, or is cut short. Despite the \
              server's wording, the key type does not matter. One certificate that does not parse spoils a whole \
              bundle.",
    detection: "The replay refuses jwt[N].issuer.certificateAuthority, or the file that --oidc-ca-file names, and \
                says what the value is. From a log alone it may also be ca-is-path.",
    confirm: &[
        "oc -n NAMESPACE get configmap CA_CONFIGMAP -o jsonpath='{.data.ca-bundle\\.crt}' | openssl x509 \
                -noout -subject",
    ],
    fix: "Put the plain PEM certificates under ca-bundle.crt in the CA ConfigMap.",
};

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Crash(Fault::CaNotPem, recognises, explain),
};

/// A bad client CA ends in the same words, and has nothing to do with OIDC.
fn recognises(message: &str) -> bool {
    message.contains("issuer.certificateAuthority: ")
        && (message.contains(BAD_CA) || message.contains("x509: "))
}

fn explain(incident: &Incident) -> Explanation {
    let (plane, instance) = (incident.plane, incident.instance);
    let index = incident
        .failure()
        .and_then(|failure| refused_ca(&failure.errors))
        .unwrap_or(0);
    let field = format!("jwt[{index}].issuer.certificateAuthority");
    let config = instance
        .startup
        .config
        .as_ref()
        .filter(|_| incident.replayed.is_some());
    let Some(value) = config
        .and_then(|config| config.jwt.get(index))
        .map(|jwt| &jwt.issuer.certificate_authority)
    else {
        let summary = format!(
            "{field} holds no PEM certificate. The input does not show what it held; a file path there (ca-is-path) \
             gives the same message."
        );
        let fix = "Look at the field in ConfigMap auth-config. If it is a path, see `mgwhy explain ca-is-path`; \
                   otherwise put plain PEM under ca-bundle.crt in the CA ConfigMap.";
        return Explanation::new(
            summary,
            Fix::new(
                fix,
                [format!(
                    "oc {} get configmap auth-config -o yaml",
                    plane.in_namespace()
                )],
            ),
        );
    };

    let legacy_file = instance
        .launch
        .flags
        .last("oidc-ca-file")
        .filter(|_| instance.launch.flags.last(CONFIG_FLAG).is_none());
    let place = legacy_file.map_or(field.clone(), |path| {
        format!("the file {path}, which --oidc-ca-file names,")
    });
    let source = plane
        .ca_config_map(index)
        .and_then(|(_, config_map)| config_map.found())
        .filter(|_| !instance.is_on_trial());
    let sound_source = source
        .and_then(|source| source.text(CA_BUNDLE_KEY))
        .filter(|pem| Certificate::bundle(pem).is_ok())
        .map(String::from);
    let fix = match (source, &sound_source) {
        (Some(source), Some(_)) if legacy_file.is_none() => Fix::new(
            format!(
                "ConfigMap {} is sound, so auth-config was edited or is out of date. Delete it, and the operator \
                 writes it anew.",
                source.metadata.name
            ),
            [format!(
                "oc {} delete configmap/auth-config",
                plane.in_namespace()
            )],
        ),
        _ if instance.is_on_trial() => at_the_source(incident, "Give the CA as plain PEM"),
        _ => Fix::new(
            format!(
                "Put the plain PEM certificates under {CA_BUNDLE_KEY} in the CA ConfigMap; the operator copies them \
                 from there."
            ),
            [set_ca_command(plane, index)],
        ),
    };
    let in_source = source.filter(|_| sound_source.is_none()).map(|source| {
        source.old_cite_key(CA_BUNDLE_KEY, &[], format!("holds {}", ca::describe(value)))
    });
    let in_file = legacy_file
        .and_then(|path| instance.launch.files.resolve(path).source)
        .map(|(holder, key)| holder.old_cite_key(&key, &[], "the CA file"));
    let edit = sound_source
        .or_else(|| ca::repair(value))
        .map(|pem| match legacy_file {
            Some(path) => Edit::SetFile(path.into(), pem),
            None => Edit::SetField(field.clone(), pem),
        });
    Explanation::new(format!("{place} holds {}.", ca::describe(value)), fix)
        .citing(in_source)
        .citing(in_file.or_else(|| instance.cite_config(&field, "not PEM")))
        .trying(edit, "the same certificates are given as plain PEM")
}
