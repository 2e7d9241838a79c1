//! HyperShift's objects.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::config::VersionStatus;
use super::meta::{Condition, Meta, or_default};
use super::oidc_provider::AuthenticationSpec;
use super::release::Release;

/// A HostedCluster, or the HostedControlPlane that copies it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Hosted {
    pub metadata: Meta,
    pub spec: HostedSpec,
    #[serde(deserialize_with = "or_default")]
    pub status: HostedStatus,
}

/// The `spec` of both kinds. A HostedCluster has a release as an object, a HostedControlPlane as a
/// string.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct HostedSpec {
    #[serde(rename = "clusterID")]
    pub cluster_id: Option<String>,
    #[serde(deserialize_with = "or_default")]
    pub configuration: HostedConfiguration,
    /// The issuer of the guest's service-account tokens.
    #[serde(rename = "issuerURL")]
    pub issuer_url: String,
    pub platform: Platform,
    release: Image,
    release_image: String,
    /// If set, this decides the release of the control plane.
    control_plane_release: Option<Image>,
    control_plane_release_image: Option<String>,
    /// `true`, or a time.
    paused_until: Option<String>,
    /// Present when Karpenter makes nodes.
    pub auto_node: Option<BTreeMap<String, IgnoredAny>>,
}

/// The guest cluster's settings.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct HostedConfiguration {
    #[serde(deserialize_with = "or_default")]
    pub authentication: AuthenticationSpec,
}

/// The platform of the guest cluster.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Platform {
    #[serde(rename = "type")]
    pub kind: Option<String>,
}

/// A release image.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Image {
    image: String,
}

/// The `status` of both kinds.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct HostedStatus {
    #[serde(deserialize_with = "or_default")]
    pub conditions: Vec<Condition>,
    version: Option<StatusVersion>,
    version_status: Option<VersionStatus>,
    /// Newer operators report the release of the control plane apart from that of the guest.
    control_plane_version: Option<VersionStatus>,
}

/// A HostedCluster has an object here, a HostedControlPlane a string.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged)]
enum StatusVersion {
    Plain(String),
    Detailed(VersionStatus),
}

impl Hosted {
    pub fn is_paused(&self, now: Option<Timestamp>) -> bool {
        let Some(until) = &self.spec.paused_until else {
            return false;
        };
        until == "true"
            || until
                .parse::<Timestamp>()
                .is_ok_and(|until| now.is_some_and(|now| now < until))
    }

    /// When it was made, unless its installation has ended. A cluster without workers never ends that.
    pub fn installing_since(&self) -> Option<Timestamp> {
        let has_completed = match &self.status.version {
            Some(StatusVersion::Detailed(status)) => status.has_completed(),
            _ => self
                .status
                .version_status
                .as_ref()
                .is_some_and(VersionStatus::has_completed),
        };
        if has_completed {
            None
        } else {
            self.metadata.creation_timestamp
        }
    }

    /// Whether the control plane runs a release of its own.
    pub fn has_control_plane_release(&self) -> bool {
        self.control_plane_image().is_some()
    }

    fn control_plane_image(&self) -> Option<&String> {
        let spec = &self.spec;
        let of_cluster = spec
            .control_plane_release
            .as_ref()
            .map(|release| &release.image);
        of_cluster.or(spec.control_plane_release_image.as_ref())
    }

    /// The release of kube-apiserver and the approver.
    pub fn release(&self) -> Option<Release> {
        let reported = self.status.control_plane_version.as_ref();
        if let Some(version) = reported.and_then(VersionStatus::version) {
            return version.parse().ok();
        }
        // `status.version` is then the guest's, which says nothing of the control plane.
        if let Some(image) = self.control_plane_image() {
            return Release::of_image(image);
        }
        let stated = match &self.status.version {
            Some(StatusVersion::Plain(version)) => Some(version.as_str()),
            Some(StatusVersion::Detailed(status)) => status.version(),
            None => None,
        };
        let stated = self
            .status
            .version_status
            .as_ref()
            .and_then(VersionStatus::version)
            .or(stated);
        let tagged = || {
            [&self.spec.release.image, &self.spec.release_image]
                .into_iter()
                .find_map(|image| Release::of_image(image))
        };
        stated
            .and_then(|version| version.parse().ok())
            .or_else(tagged)
    }
}
