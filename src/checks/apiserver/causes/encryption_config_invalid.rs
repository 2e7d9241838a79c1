//! The configuration for encryption at rest is refused.

use super::*;

const PAGE: Page = Page {
    code: "encryption-config-invalid",
    topic: Topic::Apiserver,
    title: "The encryption configuration is refused",
    meaning: "The file that --encryption-provider-config names does not parse, or has a key of the wrong length. A \
              key that was stored with a final newline is one byte too long.",
    detection: "The server's fatal line. The file is a Secret, so this is never replayed.",
    confirm: &["oc -n NAMESPACE logs POD -c kube-apiserver --previous --tail=5"],
    fix: "Restore the configuration or correct the key. Never discard an old key: data written with it could not be \
          read again.",
};

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Crash(Fault::EncryptionConfigInvalid, recognises, explain),
};

fn recognises(message: &str) -> bool {
    has_any(
        message,
        &[
            "encryption provider configuration",
            "EncryptionConfiguration",
        ],
    ) || (message.contains("error while parsing")
        && has_any(message, &["resources[", "resources:", "ncryption"]))
}

fn explain(incident: &Incident) -> Explanation {
    let command = match incident.plane.is_hosted() {
        true => format!(
            "oc get {} -o jsonpath='{{.spec.secretEncryption}}'",
            incident.plane.editable().1
        ),
        false => "oc get apiserver/cluster -o jsonpath='{.spec.encryption}'".into(),
    };
    Explanation::new(
        "its configuration for encryption at rest is refused.",
        Fix::new(PAGE.fix, [command]),
    )
}
