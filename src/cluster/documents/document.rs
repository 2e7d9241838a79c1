//! One object's text, and the objects of one file.

use std::borrow::Cow;

use serde::de::DeserializeOwned;

use super::abridge;
use super::type_meta::TypeMeta;
use crate::cluster::kind::Kind;
use crate::cluster::yaml::{self, YamlError};

/// The notation of a document.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    Json,
    Yaml,
}

/// One object's text.
pub struct Document<'a> {
    pub text: Cow<'a, str>,
    /// The file's line on which the text begins.
    pub line: usize,
    notation: Notation,
    /// The kind that a typed List implies for its items.
    implied: Option<Kind>,
}

/// The objects of one file.
#[derive(Default)]
pub struct Documents<'a> {
    pub objects: Vec<Document<'a>>,
    /// The text is a List, perhaps an empty one.
    pub is_list: bool,
    /// The kinds of its typed Lists, as the API server gives those. Such a List is whole, even when it is empty.
    pub typed_lists: Vec<Kind>,
    /// Why there may have been more.
    pub damage: Option<DocumentError>,
}

/// Why a document, or the rest of a file, was not read.
#[derive(Clone, Debug, thiserror::Error)]
pub enum DocumentError {
    #[error(transparent)]
    Yaml(#[from] YamlError),
    /// In the parser's words.
    #[error("{0}")]
    Json(String),
    #[error("it is not valid JSON at line {0}")]
    JsonAtLine(usize),
    #[error("the JSON is cut off")]
    JsonCutOff,
    #[error("the List is cut off")]
    ListCutOff,
    #[error("it is one page of a longer List")]
    OnePage,
    #[error("it is indented with tabs, which YAML forbids")]
    Tabs,
    #[error("it has no metadata.name")]
    NoName,
}

impl From<serde_json::Error> for DocumentError {
    fn from(error: serde_json::Error) -> Self {
        DocumentError::Json(yaml::without_value(error))
    }
}

impl Document<'_> {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, DocumentError> {
        match self.notation {
            _ if self.text.len() > yaml::SIZE_LIMIT => Err(YamlError::TooLarge.into()),
            Notation::Json => Ok(serde_json::from_str(&self.text)?),
            Notation::Yaml => Ok(yaml::parse(&self.text)?),
        }
    }

    /// The same, perhaps with these fields of the second level left empty.
    pub fn without(&self, keys: &[&str]) -> Document<'_> {
        Document {
            text: abridge::without(&self.text, keys),
            ..*self
        }
    }

    /// A long value that can be had without the YAML parser, which takes most of its time for those.
    pub fn base64_at(&self, key: &str) -> Option<&str> {
        if super::is_json(&self.text) {
            return None;
        }
        abridge::base64_at(&self.text, key)
    }

    pub fn type_meta(&self) -> TypeMeta {
        if self.notation == Notation::Json {
            serde_json::from_str(&self.text).unwrap_or_default()
        } else if self.text.trim_start().starts_with('{') {
            self.parse().unwrap_or_default()
        } else {
            TypeMeta::of_block(&self.text)
        }
    }

    /// The kind that the object states, else the one that its List or its place implies.
    pub fn kind(&self, expected: Option<Kind>) -> Option<Kind> {
        let stated = self.type_meta();
        if stated.kind.is_empty() {
            self.implied.or(expected)
        } else if stated.api_version.is_empty() {
            let mut candidates = expected.into_iter().chain(Kind::ALL.iter().copied());
            candidates.find(|kind| kind.name() == stated.kind)
        } else {
            Kind::of(&stated.api_version, &stated.kind)
        }
    }
}

/// Gives the lines of successive parts of one text.
pub(super) struct LineCounter<'a> {
    pub text: &'a str,
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str, first_line: usize) -> Self {
        LineCounter {
            text,
            offset: 0,
            line: first_line,
        }
    }

    pub fn document(
        &mut self,
        part: &'a str,
        notation: Notation,
        implied: Option<Kind>,
    ) -> Document<'a> {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.line += memchr::memchr_iter(b'\n', &self.text.as_bytes()[self.offset..offset]).count();
        self.offset = offset;
        Document {
            text: part.into(),
            line: self.line,
            notation,
            implied,
        }
    }
}
