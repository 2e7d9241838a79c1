//! A file path stands where the PEM text belongs.

use crate::checks::apiserver::config_edit::Edit;
use crate::checks::apiserver::oidc_intents;
use crate::checks::apiserver::start_failure::StartFailure;
use crate::cluster::names::CA_BUNDLE_KEY;
use crate::cluster::{Certificate, Patch, Release};
use crate::finding::{Bug, Cause, Command, Component, Draft, Intent, Page, Setting, text};
use crate::logs::server::Fault;
use crate::replay::startup::{CONFIG_FLAG, Content, Resolved, ca, ca_field};

const FIXED_IN_4_16: Bug = Bug::Jira(30991);
const FIXED_IN_4_15: Bug = Bug::Jira(31116);
/// Where the HyperShift builds with that bug mounted the CA.
const HYPERSHIFTS_FOLDER: &str = "/etc/kubernetes/certs/oidc-ca/";

/// A refused CA whose value is a path.
pub struct CaIsPath<'a> {
    start: &'a StartFailure<'a>,
    provider: usize,
    path: &'a str,
    file: Resolved<'a>,
    /// The valid PEM in the provider's CA ConfigMap.
    bundle: Option<String>,
}

impl<'a> Cause<'a> for CaIsPath<'a> {
    type Input = StartFailure<'a>;

    const PAGE: &'static Page = &Page {
        code: "ca-is-path",
        title: "certificateAuthority holds a file path, not the certificate",
        meaning: "In an authentication configuration, certificateAuthority takes the PEM text \
                  itself. The server never opens a path there, so no file name works. HyperShift \
                  builds of February and March 2024 wrote a path whenever \
                  issuerCertificateAuthority was set.",
        detection: "The replay refuses jwt[N].issuer.certificateAuthority, and its value is a \
                    path. The log alone cannot tell this from ca-not-pem.",
        confirm: &["oc -n CONTROL_PLANE_NAMESPACE get configmap auth-config -o yaml"],
        fix: "On HyperShift, update the hosted cluster to 4.16.0 or later, or to about 4.15.6 or \
              later. Until then, remove issuerCertificateAuthority and use a publicly trusted \
              issuer. In a file that you wrote, put the PEM text in the field.",
        messages: &[
            "jwt[0].issuer.certificateAuthority: Invalid value: \"<omitted>\": data does not \
             contain any valid RSA or ECDSA certificates",
        ],
        bugs: &[FIXED_IN_4_16, FIXED_IN_4_15],
        ..Page::APISERVER
    };

    fn detect(start: &'a StartFailure<'a>) -> Option<Self> {
        let Fault::BadCa { provider } = start.replayed?.fault else {
            return None;
        };
        let server = start.server;
        // The file behind --oidc-ca-file is another matter: that flag does take a path.
        server.spec.flags.path(CONFIG_FLAG)?;
        let path = server.issuers().nth(provider)?.certificate_authority.trim();
        if !ca::is_path(path) {
            return None;
        }
        let source = start
            .plane()
            .ca_config_map(provider)
            .and_then(|ca| ca.object.found()?.text(CA_BUNDLE_KEY));
        let bundle = source
            .filter(|pem| Certificate::bundle(pem).is_ok())
            .map(String::from);
        Some(Self {
            start,
            provider,
            path,
            file: server.spec.files.resolve(path),
            bundle,
        })
    }

    fn changes(&self) -> Vec<Edit> {
        match (&self.bundle, &self.file.content) {
            (Some(pem), _) | (None, Content::Text(pem)) => {
                vec![Edit::SetField(ca_field(self.provider), pem.clone())]
            }
            _ => Vec::new(),
        }
    }

    fn explain(&self) -> Draft {
        let server = self.start.server;
        let plane = server.plane;
        let field = ca_field(self.provider);
        let draft = self
            .start
            .draft(
                "its OIDC CA is a file path, not PEM",
                server.cite_config(&field, "The authentication configuration"),
            )
            .why(text!(
                "{} holds {}, but takes the certificate itself.",
                field,
                self.path
            ))
            .why(match self.file.content {
                Content::Text(_) => "That file exists, but the server never opens it.",
                _ => "No other path or key name helps.",
            })
            .assuming("the certificate's text replaces the path");
        let may_have_bug = plane
            .release
            .as_ref()
            .is_none_or(|release| !has_the_fix(release));
        if server.is_on_trial() || oidc_intents::is_overridden(server) {
            draft.step(oidc_intents::at_the_source(
                server,
                "Replace the path with the CA's PEM text".into(),
            ))
        } else if !plane.target().is_openshift() && !self.path.starts_with(HYPERSHIFTS_FOLDER) {
            draft.step(Intent::edit(
                "Replace the path with the CA's PEM text.",
                Setting::Oidc,
            ))
        } else if may_have_bug && self.path.starts_with(HYPERSHIFTS_FOLDER) {
            self.blame_hypershift(draft)
        } else if self.bundle.is_some()
            && let Some(source) = plane.ca_config_map(self.provider)
        {
            oidc_intents::blame_auth_config(draft, source.name)
        } else {
            draft.steps(oidc_intents::replace_ca(plane, self.provider))
        }
    }
}

/// A nightly or a release candidate of 4.16.0 may lack it.
fn has_the_fix(release: &Release) -> bool {
    match (release.minor, release.patch) {
        ((4, 15), Patch::Exactly(patch)) => patch >= 6,
        ((4, 16), patch) => matches!(patch, Patch::Exactly(_)),
        (minor, _) => minor > (4, 16),
    }
}

impl CaIsPath<'_> {
    fn blame_hypershift(&self, draft: Draft) -> Draft {
        let plane = self.start.plane();
        let draft = match (plane.ca_config_map(self.provider), &self.bundle) {
            (Some(ca), Some(_)) => draft.why(text!(
                "This is a product bug; ConfigMap {} is valid.",
                ca.name
            )),
            _ => draft.why("This is a product bug in HyperShift."),
        };
        let is_4_15 = plane
            .release
            .as_ref()
            .is_some_and(|release| release.minor < (4, 16));
        let (release, bug) = if is_4_15 {
            ("4.15.6", FIXED_IN_4_15)
        } else {
            ("4.16.0", FIXED_IN_4_16)
        };
        let has_own_release = plane
            .hosted_object()
            .is_some_and(|object| object.has_control_plane_release());
        let field = if has_own_release {
            "spec.controlPlaneRelease.image"
        } else {
            "spec.release.image"
        };
        let edit =
            Command::new("edit").then(plane.target().hosting.unwrap_or_default().hosted_cluster());
        draft
            .step(Intent::run(
                text!("Update {} to {} or later.", field, release),
                Component::Management,
                edit,
            ))
            .bugs(&[bug])
    }
}
