//! The CA ConfigMap that the setting names does not exist.

use super::*;

const PAGE: Page = Page {
    code: "ca-configmap-missing",
    topic: Topic::Apiserver,
    title: "The CA ConfigMap does not exist",
    meaning: "issuerCertificateAuthority names a ConfigMap that must be in the HostedCluster's namespace, or in \
              openshift-config on a standalone cluster. Without it the operator does not apply the setting.",
    detection: "That namespace's ConfigMaps were collected, and it is not among them.",
    confirm: &["oc -n NAMESPACE get configmap CA_CONFIGMAP"],
    fix: "Create the ConfigMap there, with the CA under the key ca-bundle.crt.",
};

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Standing(detect),
};

pub fn absent<'a>(plane: &Plane<'a>) -> Option<(usize, &'a str)> {
    (0..plane.setting()?.providers.len()).find_map(|index| {
        plane
            .ca_config_map(index)
            .filter(|(_, found)| found.is_absent())
            .map(|(name, _)| (index, name))
    })
}

fn detect(plane: &Plane, _: &[Instance]) -> Option<Finding> {
    let ((index, name), setting) = absent(plane).zip(plane.setting())?;
    let summary = format!(
        "{} names the CA ConfigMap {name}, which is not in namespace {}.",
        plane.editable().0,
        setting.ca_namespace
    );
    let place = setting.object.old_cite(
        &format!(
            "{}[{index}].issuer.issuerCertificateAuthority.name",
            setting.field
        ),
        "no such ConfigMap",
    );
    let create = format!(
        "oc -n {} create configmap {} \\\n  --from-file=ca-bundle.crt=issuer-ca.pem",
        shell::quote(setting.ca_namespace),
        shell::quote(name)
    );
    Some(standing_finding(
        &PAGE,
        Basis::Replay,
        summary,
        place,
        "The operator applies no further change to the OIDC setting.",
        Fix::new(PAGE.fix, [create]),
    ))
}
