//! The pod needs a ConfigMap, a Secret or a key that is not there.

use super::*;

const PAGE: Page = Page {
    code: "volume-source-missing",
    topic: Topic::Apiserver,
    title: "A ConfigMap, Secret or key that the pod mounts is absent",
    meaning: "The kubelet starts no container until every required volume can be mounted. The pod stays Pending, with \
              a FailedMount event and no log.",
    detection: "A volume that is not optional names an object or a key that the namespace's collected list lacks, or \
                a Pending pod has a FailedMount event.",
    confirm: &["oc -n NAMESPACE get events --field-selector reason=FailedMount"],
    fix: "Restore the object. If an operator generates it, find out why that has stopped reconciling.",
};

/// The server never runs, so it has no message.
pub static CAUSE: Cause = Cause {
    page: PAGE,
    detection: Detection::Crash(Fault::VolumeSourceMissing, |_| false, explain),
};

fn explain(incident: &Incident) -> Explanation {
    let volume = incident.message().split('"').nth(1).unwrap_or_default();
    let index = incident
        .instance
        .launch
        .files
        .pod
        .and_then(|(spec, _)| spec.volumes.iter().position(|known| known.name == volume));
    let spec = if incident.instance.pod.is_some() {
        "spec"
    } else {
        "spec.template.spec"
    };
    let place = incident.instance.object.zip(index).map(|(object, index)| {
        object.old_cite(
            &format!("{spec}.volumes[{index}].name"),
            "this volume cannot be mounted",
        )
    });
    let fix = "Restore the object. The control-plane operator writes most of them anew, so see whether it runs, is \
               paused, or logs an error.";
    let commands = [format!(
        "oc {} logs deployment/control-plane-operator --tail=50",
        incident.plane.in_namespace()
    )];
    Explanation::new(
        format!("what its volume {volume} mounts is not there, so no container is started."),
        Fix::new(fix, commands),
    )
    .citing(place)
}
