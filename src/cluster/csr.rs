//! CertificateSigningRequest.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_plain::derive_display_from_serialize;

use super::certificate::{Certificate, Identity, RequestError, San, decode_base64};
use super::documents::{Document, DocumentError};
use super::meta::{Condition, Meta, or_default};
use super::names::{BOOTSTRAPPER, CLIENT_SIGNER, NODE_PREFIX, SERVING_SIGNER};
use super::yaml::YamlError;
use crate::finding::Purpose;

/// How far a CSR has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CsrState {
    #[default]
    Pending,
    Approved,
    Issued,
    Denied,
    Failed,
}

derive_display_from_serialize!(CsrState);

impl CsrState {
    /// `has` says whether the CSR has a condition of a type.
    pub fn of(has: impl Fn(&str) -> bool, has_certificate: bool) -> Self {
        if has("Denied") {
            CsrState::Denied
        } else if has("Failed") {
            CsrState::Failed
        } else if !has("Approved") {
            CsrState::Pending
        } else if has_certificate {
            CsrState::Issued
        } else {
            CsrState::Approved
        }
    }
}

/// A CertificateSigningRequest. A field is `None` where the input does not show it, as in a table.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Wire")]
pub struct Csr {
    pub metadata: Meta,
    pub signer: Option<String>,
    pub username: Option<String>,
    pub groups: Option<Box<[String]>>,
    pub usages: Option<Box<[String]>>,
    pub request: Request,
    pub state: CsrState,
    pub conditions: Vec<Condition>,
    pub certificate: Option<Box<Certificate>>,
}

/// The PEM request in `spec.request`.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Request {
    Parsed(Identity),
    Unparsable(RequestError),
    /// Not shown, or not comparable with the rest of a masked dump.
    #[default]
    Hidden,
}

impl Csr {
    pub fn name(&self) -> &str {
        &self.metadata.name
    }

    pub fn identity(&self) -> Option<&Identity> {
        match &self.request {
            Request::Parsed(identity) => Some(identity),
            _ => None,
        }
    }

    pub fn sans(&self) -> &[San] {
        self.identity().map_or(&[], |identity| &identity.sans)
    }

    pub fn is_from_bootstrapper(&self) -> bool {
        self.username.as_deref() == Some(BOOTSTRAPPER)
    }

    pub fn requesting_node(&self) -> Option<&str> {
        self.username
            .as_deref()?
            .strip_prefix(NODE_PREFIX)
            .filter(|node| !node.is_empty())
    }

    pub fn node_in_subject(&self) -> Option<&str> {
        self.identity()?
            .common_name
            .strip_prefix(NODE_PREFIX)
            .filter(|node| !node.is_empty())
    }

    pub fn node(&self) -> Option<&str> {
        self.requesting_node().or_else(|| self.node_in_subject())
    }

    pub fn purpose(&self) -> Option<Purpose> {
        let is_for_clients = || {
            self.usages
                .iter()
                .flatten()
                .any(|usage| usage == "client auth")
        };
        match self.signer.as_deref() {
            Some(SERVING_SIGNER) => Some(Purpose::Serving),
            Some(CLIENT_SIGNER) => Some(Purpose::Client),
            Some(_) => None,
            // Before 4.5 a CSR has no signer.
            None if self.is_from_bootstrapper() => Some(Purpose::Client),
            None if self.requesting_node().is_none() => None,
            None if is_for_clients() => Some(Purpose::Client),
            None => Some(Purpose::Serving),
        }
    }

    /// Before 4.5 a table has no signer, and `purpose` then takes a node's own CSR for a serving
    /// one.
    pub fn shows_purpose(&self) -> bool {
        self.signer.is_some() || self.usages.is_some() || self.identity().is_some()
    }

    pub fn condition(&self, kind: &str) -> Option<&Condition> {
        self.conditions
            .iter()
            .find(|condition| condition.kind == kind)
    }

    /// A denied CSR is not: the approver goes on counting and judging it.
    pub fn is_approved(&self) -> bool {
        self.condition("Approved").is_some()
            || matches!(self.state, CsrState::Approved | CsrState::Issued)
    }

    pub fn approved_at(&self) -> Option<Timestamp> {
        let approval = self.condition("Approved")?;
        approval.last_transition_time.or(approval.last_update_time)
    }
}

/// A CSR as the API server writes it.
#[derive(Deserialize)]
struct Wire {
    metadata: Meta,
    spec: Spec,
    #[serde(default, deserialize_with = "or_default")]
    status: Status,
}

/// A CSR's `spec`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Spec {
    request: String,
    signer_name: Option<String>,
    /// The last key that `oc` writes here, so a file that was cut short lacks it.
    username: String,
    #[serde(default, deserialize_with = "or_default")]
    groups: Box<[String]>,
    #[serde(default, deserialize_with = "or_default")]
    usages: Box<[String]>,
}

/// A CSR's `status`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Status {
    #[serde(deserialize_with = "or_default")]
    conditions: Vec<Condition>,
    certificate: Option<String>,
}

impl Csr {
    pub(super) fn decode(document: &Document) -> Result<Self, DocumentError> {
        let Some(request) = document.base64_at("request") else {
            return document.parse();
        };
        let mut wire: Wire = document.without(&["request"]).parse()?;
        wire.spec.request = request.into();
        Csr::try_from(wire).map_err(|why| YamlError::Invalid(why.into()).into())
    }
}

impl TryFrom<Wire> for Csr {
    type Error = &'static str;

    fn try_from(
        Wire {
            metadata,
            spec,
            status,
        }: Wire,
    ) -> Result<Self, Self::Error> {
        // The API server stores only base64 here, so anything else is a person's abridgement.
        let request = match decode_base64(&spec.request)
            .filter(|pem| pem.starts_with(b"-----") || pem.len() > 64)
        {
            Some(pem) => {
                Identity::from_request(&pem).map_or_else(Request::Unparsable, Request::Parsed)
            }
            None if spec.request.is_empty() => return Err("spec.request is empty"),
            None => Request::Hidden,
        };
        let issued = status.certificate.filter(|text| !text.is_empty());
        let pem = issued
            .as_deref()
            .and_then(decode_base64)
            .unwrap_or_default();
        let chain = Certificate::bundle(&String::from_utf8_lossy(&pem)).unwrap_or_default();
        Ok(Csr {
            metadata,
            signer: spec.signer_name,
            username: Some(spec.username),
            groups: Some(spec.groups),
            usages: Some(spec.usages),
            request,
            state: CsrState::of(
                |kind| status.conditions.iter().any(|found| found.kind == kind),
                issued.is_some(),
            ),
            conditions: status.conditions,
            certificate: chain.into_iter().next().map(Box::new),
        })
    }
}
