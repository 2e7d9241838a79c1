//! The path of a field in an object or a configuration file.

use std::fmt;

/// A path such as `jwt[0].issuer.url`. The empty path is the whole document.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldPath(Vec<Segment>);

/// One level of a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Segment {
    Key(String),
    Index(usize),
}

impl FieldPath {
    /// Reads the notation that Kubernetes prints.
    pub fn parse(path: &str) -> Self {
        let parts = path.split(['.', '[']).filter(|part| !part.is_empty());
        let segments = parts.map(|part| match part.strip_suffix(']').map(str::parse) {
            Some(Ok(index)) => Segment::Index(index),
            _ => Segment::Key(part.into()),
        });
        FieldPath(segments.collect())
    }

    /// The path of a key below this field. The key may have dots in it.
    pub fn key(&self, key: &str) -> Self {
        self.with(Segment::Key(key.into()))
    }

    /// The path of an item of this list.
    pub fn index(&self, index: usize) -> Self {
        self.with(Segment::Index(index))
    }

    /// The path of a field below this one, given in Kubernetes' notation.
    pub fn below(&self, path: &'static str) -> Self {
        FieldPath([&self.0[..], &FieldPath::parse(path).0[..]].concat())
    }

    fn with(&self, segment: Segment) -> Self {
        let mut path = self.clone();
        path.0.push(segment);
        path
    }

    pub fn segments(&self) -> &[Segment] {
        &self.0
    }

    pub fn parent(&self) -> Option<FieldPath> {
        let (_, above) = self.0.split_last()?;
        Some(FieldPath(above.to_vec()))
    }

    pub fn has_key(&self, wanted: &str) -> bool {
        self.0
            .iter()
            .any(|segment| matches!(segment, Segment::Key(key) if key == wanted))
    }

    /// The first index: for `jwt[2].issuer`, the provider 2.
    pub fn first_index(&self) -> Option<usize> {
        self.0.iter().find_map(|segment| match segment {
            Segment::Index(index) => Some(*index),
            Segment::Key(_) => None,
        })
    }
}

impl From<&'static str> for FieldPath {
    fn from(path: &'static str) -> Self {
        FieldPath::parse(path)
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (position, segment) in self.0.iter().enumerate() {
            match segment {
                Segment::Key(key) if position == 0 => write!(formatter, "{key}")?,
                Segment::Key(key) => write!(formatter, ".{key}")?,
                Segment::Index(index) => write!(formatter, "[{index}]")?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::FieldPath;

    #[test]
    fn a_parsed_path_equals_a_built_one_and_prints_the_same() {
        let parsed = FieldPath::parse("jwt[12].issuer.audiences[0]");
        assert_eq!(
            parsed,
            FieldPath::from("jwt")
                .index(12)
                .below("issuer.audiences")
                .index(0)
        );
        assert_eq!(parsed.to_string(), "jwt[12].issuer.audiences[0]");
        assert_eq!(parsed.first_index(), Some(12));
    }

    #[test]
    fn a_key_with_a_dot_stays_one_segment() {
        assert_eq!(
            FieldPath::from("data")
                .key("ca-bundle.crt")
                .segments()
                .len(),
            2
        );
    }
}
