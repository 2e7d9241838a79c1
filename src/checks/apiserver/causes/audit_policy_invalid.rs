//! The audit policy is refused.

use super::*;

const PAGE: Page = Page {
    code: "audit-policy-invalid",
    topic: Topic::Apiserver,
    title: "The audit policy is refused",
    meaning: "The file that --audit-policy-file names has no rules, a level that does not exist, or an API version \
              that was removed.",
    detection: "The server's fatal line.",
    confirm: &["oc -n NAMESPACE logs POD -c kube-apiserver --previous --tail=5"],
    fix: "Correct the policy at its source, and use audit.k8s.io/v1.",
};

pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Crash(
        Fault::AuditPolicyInvalid,
        |message| message.contains("loading audit policy file"),
        explain,
    ),
};

fn explain(incident: &Incident) -> Explanation {
    let launch = &incident.instance.launch;
    let source = launch
        .flags
        .last("audit-policy-file")
        .and_then(|path| launch.files.resolve(path).source)
        .filter(|(holder, key)| holder.text(key).is_some());
    let command = if incident.plane.is_hosted() {
        format!("oc edit {}", incident.plane.editable().1)
    } else {
        "oc edit apiserver/cluster".into()
    };
    let value = incident.message().split('"').nth(1).unwrap_or_default();
    Explanation::new(
        "its audit policy is refused.",
        Fix::new(PAGE.fix, [command]),
    )
    .citing(source.map(|(holder, key)| holder.old_cite_key(&key, &[value], "the policy")))
}
