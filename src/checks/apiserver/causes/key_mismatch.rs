//! A serving certificate and its key do not belong together.

use super::*;

const PAGE: Page = Page {
    code: "key-mismatch",
    topic: Topic::Apiserver,
    title: "A serving certificate does not match its private key",
    meaning: "A Secret holds a certificate and a key of different pairs, or a chain whose first certificate is not \
              the leaf. A running server only logs the failed reload, so the crash comes at the next restart.",
    detection: "The server's fatal line. Dumps hold no keys, so this is never replayed.",
    confirm: &[
        "oc -n NAMESPACE get secret SECRET -o jsonpath='{.data.tls\\.crt}' | base64 -d | openssl x509 -noout -pubkey",
        "oc -n NAMESPACE get secret SECRET -o jsonpath='{.data.tls\\.key}' | base64 -d | openssl pkey -pubout",
    ],
    fix: "Replace the Secret with a matching pair, leaf first. Restart no other instance until then.",
};

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Crash(
        Fault::KeyMismatch,
        |message| {
            has_any(
                message,
                &[
                    "private key does not match public key",
                    "private key type does not match",
                ],
            )
        },
        explain,
    ),
};

fn explain(incident: &Incident) -> Explanation {
    let which = if incident.message().contains("SNI") {
        "a named (SNI) certificate"
    } else {
        "a serving certificate"
    };
    let list = match incident.plane.is_hosted() {
        true => format!("oc {} get secrets", incident.plane.in_namespace()),
        false => "oc get apiserver/cluster -o jsonpath='{.spec.servingCerts}'".into(),
    };
    let fix = "Replace the Secret that was changed last with a matching pair, leaf first; the message names no file. \
               Restart no other instance until then: each would crash too.";
    Explanation::new(
        format!("{which} does not match its private key."),
        Fix::new(fix, [list]),
    )
}
