//! A file path stands where the PEM text belongs.

use super::*;
use crate::checks::apiserver::files::Content;
use crate::checks::apiserver::replay::refused_ca;

use crate::report::bridge::CA_BUNDLE_KEY;

const PAGE: Page = Page {
    code: "ca-is-path",
    topic: Topic::Apiserver,
    title: "certificateAuthority holds a file path, not the certificate",
    meaning: "In an authentication configuration, certificateAuthority takes the PEM text itself. The server never \
              opens a path there, so no file name works. HyperShift builds of February and March 2024 wrote a path \
              whenever issuerCertificateAuthority was set.",
    detection: "The replay refuses jwt[N].issuer.certificateAuthority, and its value is a path. The log alone cannot \
                tell this from ca-not-pem.",
    confirm: &["oc -n CONTROL_PLANE_NAMESPACE get configmap auth-config -o yaml"],
    fix: "On HyperShift, update the hosted cluster to a release with the fix of March 2024, which inlines \
          ca-bundle.crt. In a file written by hand, put the PEM text in the field.",
};

/// Its message is that of `ca-not-pem`.
pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Crash(Fault::CaIsPath, |_| false, explain),
};

fn explain(incident: &Incident) -> Explanation {
    let (plane, instance) = (incident.plane, incident.instance);
    let index = incident
        .replayed
        .and_then(|failure| refused_ca(&failure.errors))
        .unwrap_or(0);
    let field = format!("jwt[{index}].issuer.certificateAuthority");
    let path = instance
        .startup
        .config
        .as_ref()
        .and_then(|config| config.jwt.get(index))
        .map_or("", |jwt| jwt.issuer.certificate_authority.trim());
    let file = instance.launch.files.resolve(path);
    let about_the_file = match (&file.content, &file.siblings[..]) {
        (Content::Text(_), _) => {
            "That file is in the mount, and the server still crashes: it never opens it.".into()
        }
        (Content::Missing, []) => {
            "No mount has that file either, but adding it will not help: the server never opens it."
                .into()
        }
        (Content::Missing, others) => format!(
            "That file is not in the mount either (it has {}), but correcting the path will not help: the server \
             never opens it.",
            words::list(others)
        ),
        _ => "Correcting the path will not help: the server never opens it.".into(),
    };
    let summary = format!(
        "{field} holds the path {path} where the PEM text itself belongs. {about_the_file}"
    );

    let bundle = plane
        .ca_config_map(index)
        .and_then(|(_, config_map)| config_map.found()?.text(CA_BUNDLE_KEY))
        .map(String::from);
    let pem = bundle.or(if let Content::Text(text) = file.content {
        Some(text)
    } else {
        None
    });
    // Only HyperShift's own path, on a release that can have that bug, is blamed on it.
    let is_old_enough = plane
        .release
        .as_ref()
        .is_none_or(|release| release.minor <= (4, 16));
    let is_hypershifts = path.starts_with("/etc/kubernetes/certs/oidc-ca/")
        && is_old_enough
        && !instance.is_on_trial();
    let mut explanation = match is_hypershifts {
        true => {
            let (object, for_oc) = if plane.is_hosted() {
                plane.editable()
            } else {
                (
                    "the HostedCluster".into(),
                    "-n NAMESPACE hostedcluster/NAME".into(),
                )
            };
            let fix = format!(
                "Update {object} (spec.release.image) to a 4.16 built after 19 March 2024, or a 4.15 built after 25 \
                 March: those inline {CA_BUNDLE_KEY}. Until then, drop issuerCertificateAuthority and use a publicly \
                 trusted issuer."
            );
            Explanation {
                references: vec![
                    "OCPBUGS-30991 (4.16; inferred, not confirmed)".into(),
                    "OCPBUGS-31116 (4.15; inferred, not confirmed)".into(),
                ],
                ..Explanation::new(summary, Fix::new(fix, [format!("oc edit {for_oc}")]))
            }
        }
        false if plane.ca_config_map(index).is_some() && instance.given.is_none() => {
            Explanation::new(
                summary,
                Fix::new(
                    format!(
                        "Put the PEM text itself, not a path, under {CA_BUNDLE_KEY} in the CA ConfigMap."
                    ),
                    [set_ca_command(plane, index)],
                ),
            )
        }
        false => Explanation::new(
            summary,
            at_the_source(incident, "Give the CA's PEM text in place of the path"),
        ),
    };
    explanation
        .evidence
        .extend(instance.cite_config(&field, "a path, not PEM"));
    explanation.trying(
        pem.map(|pem| Edit::SetField(field, pem)),
        "the certificate's text is inlined",
    )
}
