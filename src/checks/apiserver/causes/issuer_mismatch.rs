//! The issuer calls itself by another URL.

use super::*;

const PAGE: Page = Page {
    code: "issuer-mismatch",
    topic: Topic::Apiserver,
    title: "The issuer reports another URL than the configured one",
    meaning: "The discovery document must name exactly the configured URL; a final slash is enough to differ. The \
              server runs, and no login works.",
    detection: "The log's `oidc authenticator: initializing plugin` lines say that the issuer did not match, up to \
                its end.",
    confirm: &["curl ISSUER_URL/.well-known/openid-configuration"],
    fix: "Set issuerURL to exactly what the issuer reports.",
};

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Standing(detect),
};

pub fn is_mismatch(message: &str) -> bool {
    message.contains("did not match the issuer")
}

fn detect(plane: &Plane, _: &[Instance]) -> Option<Finding> {
    let (issuer, quote) = issuer_failure::find(plane, is_mismatch)?;
    let lead = format!("Issuer {issuer} reports another URL for itself.");
    Some(issuer_failure::finding(
        &PAGE,
        &lead,
        quote,
        [format!("oc edit {}", plane.editable().1)],
    ))
}
