//! Why kube-apiserver does not start: the vocabulary that its log and the replay share.

use std::mem::discriminant;

use crate::catalogue::Hit;
use crate::cluster::Kind;
use crate::finding::FieldPath;

/// One failed start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub fault: Fault,
    /// As the server, or the kubelet, words it. It is only ever shown.
    pub message: String,
    /// The complaints about single fields of the authentication configuration.
    pub errors: Vec<FieldError>,
}

/// The stage of start-up that failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The kubelet does not start the container.
    VolumeSourceMissing {
        volume: String,
        source: MissingSource,
    },
    FileNotMounted {
        path: String,
    },

    FlagsConflict,
    /// `is_strict` if the file would decode without its unknown and repeated fields.
    ConfigUnreadable {
        is_strict: bool,
    },
    /// Validation refuses the CA of this `jwt` entry. The message is the same for a path and for
    /// bad PEM.
    BadCa {
        provider: usize,
    },
    ConfigInvalid,
    /// A cause of the catalogue.
    Listed(Hit),
    OomKilled,
    Unrecognised,
    /// The message ends before it says which of these it is.
    CutOff,
}

/// What a volume needs and the namespace lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MissingSource {
    Object { kind: Kind, name: String },
    Key(String),
}

/// A complaint about one field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldError {
    pub field: FieldPath,
    pub problem: Problem,
    /// As the server words it.
    pub message: String,
}

/// What is wrong with a field, as far as that decides the remedy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    BadCa,
    Duplicate,
    Required,
    MissingPrefix,
    WrongAudiencePolicy,
    /// The field must not be set beside another field or flag.
    NotAllowed,
    /// Unknown, or repeated within one map.
    Undecodable,
    Other,
}

impl Failure {
    pub fn new(fault: Fault, message: impl Into<String>) -> Self {
        Failure {
            fault,
            message: message.into(),
            errors: Vec::new(),
        }
    }

    /// A failed validation. A bad CA among the errors names the whole.
    pub fn invalid(message: String, errors: Vec<FieldError>) -> Self {
        let bad_ca = errors.iter().find(|error| error.problem == Problem::BadCa);
        let fault = match bad_ca {
            Some(error) => Fault::BadCa {
                provider: error.field.first_index().unwrap_or(0),
            },
            None => Fault::ConfigInvalid,
        };
        Failure {
            fault,
            message,
            errors,
        }
    }

    /// Whether both may stop at the same stage. `other` is the one from the log.
    pub fn is_like(&self, other: &Failure) -> bool {
        discriminant(&self.fault) == discriminant(&other.fault) || other.fault == Fault::CutOff
    }

    /// What tells this failure from another of the same cause.
    pub fn subject(&self) -> Option<String> {
        match &self.fault {
            Fault::FileNotMounted { path } => Some(path.clone()),
            Fault::VolumeSourceMissing { volume, .. } => Some(volume.clone()),
            Fault::Listed(hit) => hit.captures.get(hit.rule.per.as_ref()?),
            Fault::Unrecognised => Some(self.message.clone()),
            _ => None,
        }
    }
}

impl Fault {
    /// The authentication configuration, or the flags that stand for one, are at fault.
    pub fn is_in_auth_config(&self) -> bool {
        matches!(
            self,
            Fault::ConfigUnreadable { .. } | Fault::BadCa { .. } | Fault::ConfigInvalid
        )
    }

    /// The replay finds this fault whenever it has the objects.
    pub fn is_replayable(&self) -> bool {
        self.is_in_auth_config()
            || matches!(
                self,
                Fault::FlagsConflict
                    | Fault::VolumeSourceMissing { .. }
                    | Fault::FileNotMounted { .. }
            )
    }
}
