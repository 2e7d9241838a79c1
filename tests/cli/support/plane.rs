//! Builds a hosted control plane with external OIDC.

use super::dump::{Dump, certificate, crashing, log, object, patched, pod, ready};
use serde_json::{Value, json};

pub const PLANE: &str = "clusters-demo";
pub const POD: &str = "kube-apiserver-5d75b5b848-c9c8r";
pub const ISSUER: &str = "https://sso.example.com";

pub fn ca(until: i32) -> String {
    certificate("ca", &[], until)
}

pub fn config_map(name: &str, key: &str, value: &str) -> Value {
    object("v1", "ConfigMap", name, json!({"data": {key: value}}))
}

/// A valid configuration, with a patch on its one `jwt` entry.
pub fn auth_config(patch: Value) -> String {
    let jwt = json!({"issuer": {"url": ISSUER, "audiences": ["console"], "certificateAuthority": ca(2030)}, "claimMappings": {"username": {"claim": "sub", "prefix": ""}}});
    json!({"apiVersion": "apiserver.config.k8s.io/v1alpha1", "kind": "AuthenticationConfiguration", "jwt": [patched(jwt, patch)]}).to_string()
}

pub fn server(name: &str, status: Value) -> Value {
    let mount = |name: &str, path: &str| json!({"name": name, "mountPath": format!("/etc/kubernetes/{path}")});
    let container = json!({"name": "kube-apiserver", "command": ["hyperkube"], "args": ["kube-apiserver", "--openshift-config=/etc/kubernetes/config/config.json"],
        "volumeMounts": [mount("kas-config", "config"), mount("auth-config", "auth")]});
    let volumes = ["kas-config", "auth-config"]
        .map(|name| json!({"name": name, "configMap": {"name": name}}));
    patched(
        pod(&format!("{PLANE}/{name}"), "kube-apiserver", status),
        json!({"spec": {"containers": [container], "volumes": volumes}}),
    )
}

impl Dump {
    /// A healthy hosted control plane with one pod.
    pub fn plane(release: &str) -> Dump {
        let provider = json!({"issuer": {"issuerURL": ISSUER, "issuerCertificateAuthority": {"name": "sso-ca"}}});
        let spec = json!({"clusterID": "guest", "platform": {"type": "AWS"}, "configuration": {"authentication": {"type": "OIDC", "oidcProviders": [provider]}}});
        Dump::default()
            .with(object(
                "hypershift.openshift.io/v1beta1",
                "HostedCluster",
                "clusters/demo",
                json!({"spec": spec, "status": {"version": {"desired": {"version": release}}}}),
            ))
            .with(config_map("clusters/sso-ca", "ca-bundle.crt", &ca(2030)))
            .with(server(POD, ready()))
            .auth(json!({}))
            .flags(json!({}))
    }

    pub fn auth(self, patch: Value) -> Dump {
        self.with(config_map(
            &format!("{PLANE}/auth-config"),
            "auth.json",
            &auth_config(patch),
        ))
    }

    pub fn flags(self, patch: Value) -> Dump {
        let flags = json!({"authentication-config": ["/etc/kubernetes/auth/auth.json"], "feature-gates": ["StructuredAuthenticationConfiguration=true"], "anonymous-auth": ["true"]});
        self.with(config_map(
            &format!("{PLANE}/kas-config"),
            "config.json",
            &json!({"apiServerArguments": patched(flags, patch)}).to_string(),
        ))
    }

    pub fn crashing(self) -> Dump {
        self.with(server(POD, crashing()))
    }

    pub fn server_log(self, lines: &[(i64, &str)]) -> Dump {
        self.file(
            &format!("namespaces/{PLANE}/core/pods/logs/{POD}-kube-apiserver.log"),
            &log(lines),
        )
    }

    pub fn dying_of(self, error: &str) -> Dump {
        self.crashing()
            .server_log(&[(1, &format!("E \"command failed\" err={error:?}"))])
    }
}
