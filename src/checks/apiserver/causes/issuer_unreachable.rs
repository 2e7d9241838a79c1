//! The server cannot fetch the issuer's discovery document.

use super::*;

const PAGE: Page = Page {
    code: "issuer-unreachable",
    topic: Topic::Apiserver,
    title: "The server cannot reach the issuer",
    meaning: "The issuer's name does not resolve, the connection fails, or it answers with an error. The server \
              contacts it in the background, so it runs, and no login works.",
    detection: "The log's `oidc authenticator: initializing plugin` lines have any other error, up to its end.",
    confirm: &["curl ISSUER_URL/.well-known/openid-configuration"],
    fix: "Check the URL, and DNS, routes and proxies from the control plane to the issuer. The server retries on its \
          own.",
};

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Standing(detect),
};

fn detect(plane: &Plane, _: &[Instance]) -> Option<Finding> {
    let (issuer, quote) = issuer_failure::find(plane, |message| {
        !message.contains("x509: ") && !issuer_mismatch::is_mismatch(message)
    })?;
    let lead = format!("kube-apiserver cannot reach issuer {issuer}.");
    Some(issuer_failure::finding(&PAGE, &lead, quote, []))
}
