//! What the causes in the OIDC setting want done.

use super::control_plane::{CaConfigMap, ControlPlane};
use super::server::Server;
use crate::advice::intents::{self, CA_FILE};
use crate::cluster::names::{CA_BUNDLE_KEY, CONFIG_NAMESPACE};
use crate::finding::{Clusters, Command, Component, Draft, Intent, Setting, Task, Text, text};
use crate::replay::startup::CONFIG_FLAG;

/// Makes a change where the authentication configuration comes from. `change` is a sentence without
/// its end.
pub fn at_the_source(server: &Server, change: Text) -> Intent {
    if server.is_on_trial() {
        Intent::advise(text!("{} in the file before you apply it.", change))
    } else if is_overridden(server) {
        Intent::edit(text!("{}.", change), Setting::Flags)
    } else if server.plane.target().is_openshift() {
        let text = text!(
            "{} in the OIDC provider. Do not edit auth-config: the operator overwrites it.",
            change
        );
        Intent::edit(text, Setting::Oidc)
    } else {
        Intent::edit(
            text!(
                "{} in the file of --{}, or in the --oidc-* flags.",
                change,
                CONFIG_FLAG
            ),
            Setting::Oidc,
        )
    }
}

/// For a fault in the generated configuration, where the CA ConfigMap behind it is valid.
pub fn blame_auth_config(draft: Draft, config_map: &str) -> Draft {
    draft
        .why(text!(
            "ConfigMap {} is valid, so auth-config was edited or is out of date.",
            config_map
        ))
        .step(ask_the_operator())
}

pub fn ask_the_operator() -> Intent {
    intents::read_log(
        Component::ApiserverOperator,
        "Find out why the operator does not rewrite auth-config. Do not delete that ConfigMap: the pods mount it.",
    )
}

/// Whether a person set the OIDC flags, past the operator.
pub fn is_overridden(server: &Server) -> bool {
    let mut flags = server.spec.flags.oidc_names().chain([CONFIG_FLAG]);
    flags.any(|flag| server.plane.overriding(flag).is_some())
}

/// `-n NAMESPACE configmap/NAME`, for a provider's CA.
fn ca_config_map(plane: &ControlPlane, ca: Option<CaConfigMap>) -> Command {
    let usual = (!plane.is_hosted()).then_some(CONFIG_NAMESPACE);
    Command::new("-n")
        .value_or(ca.map(|ca| ca.namespace).or(usual), "NAMESPACE")
        .value_or(
            ca.map(|ca| text!("configmap/{}", ca.name)),
            "configmap/NAME",
        )
}

/// Saves one key of a CA ConfigMap in `CA_FILE`. `filter` is a pipe that changes it, or empty.
pub fn save_ca(plane: &ControlPlane, ca: CaConfigMap, key: &str, filter: &'static str) -> Intent {
    let extract = Command::new("extract")
        .then(ca_config_map(plane, Some(ca)))
        .words("--keys")
        .value(key);
    let words = extract
        .words("--to=-")
        .words(filter)
        .words(">")
        .words(CA_FILE);
    Intent::look(
        text!("Save the CA from the key {}.", key),
        Component::Management,
        words,
    )
}

/// Stores `CA_FILE` under a key of a provider's CA ConfigMap, unless the file is empty.
pub fn store_ca_as(plane: &ControlPlane, provider: usize, key: &str) -> Intent {
    let task = Task::StoreCa(
        ca_config_map(plane, plane.ca_config_map(provider)),
        key.into(),
    );
    Intent::new(text!("Store it under the key {}.", key), task).only_on(Clusters::OpenShift)
}

pub fn store_ca(plane: &ControlPlane, provider: usize) -> Intent {
    store_ca_as(plane, provider, CA_BUNDLE_KEY)
}

/// Gives the server the issuer's CA, which the reader must get.
pub fn replace_ca(plane: &ControlPlane, provider: usize) -> [Intent; 3] {
    let by_flag = "Mount it in the server's container and name it in --oidc-ca-file, or put its \
                   text in certificateAuthority. The container may not have the host's CAs.";
    [
        intents::obtain_ca(),
        store_ca(plane, provider),
        Intent::edit(by_flag, Setting::Oidc).only_on(Clusters::Other),
    ]
}
