//! The issuer's certificate does not verify.

use super::*;

const PAGE: Page = Page {
    code: "issuer-untrusted",
    topic: Topic::Apiserver,
    title: "The server does not trust the issuer's certificate",
    meaning: "The configured CA is valid PEM, but not the one that signed the issuer's certificate; or that \
              certificate is for another host name. The server runs, and no login works.",
    detection: "The log's `oidc authenticator: initializing plugin` lines have an x509 error, up to its end.",
    confirm: &["openssl s_client -connect ISSUER_HOST:443 -showcerts"],
    fix: "Put the CA that signed the issuer's certificate under ca-bundle.crt in the CA ConfigMap, or use the host \
          name that the certificate has.",
};

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Standing(detect),
};

fn detect(plane: &Plane, _: &[Instance]) -> Option<Finding> {
    let (issuer, quote) = issuer_failure::find(plane, |message| {
        message.contains("x509: ") && !issuer_ca_expired::is_expiry(message)
    })?;
    let lead = format!("kube-apiserver does not trust issuer {issuer}.");
    Some(issuer_failure::finding(
        &PAGE,
        &lead,
        quote,
        [set_ca_command(
            plane,
            issuer_failure::provider(plane, &issuer),
        )],
    ))
}
