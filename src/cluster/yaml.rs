//! The only door to serde_yaml, with the guards that it lacks.

use saphyr_parser::{Event, Parser};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use std::collections::HashMap;

const DEPTH_LIMIT: usize = 100;
/// Bytes that the aliases of one document may stand for.
const ALIAS_LIMIT: usize = 1 << 20;
/// Below this many open brackets, serde_yaml's quadratic scan cannot take long.
const HARMLESS_BRACKETS: usize = 1000;

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    check_limits(text)?;
    serde_yaml::from_str(text).map_err(|error| error.to_string())
}

/// What libyaml, from which Go's parser descends, has against the syntax of the first document.
pub fn syntax_error(text: &str) -> Option<String> {
    let first = serde_yaml::Deserializer::from_str(text).next()?;
    IgnoredAny::deserialize(first)
        .err()
        .map(|error| error.to_string())
}

/// Refuses text that would take serde_yaml minutes or gigabytes. `oc` writes no such text.
pub fn check_limits(text: &str) -> Result<(), String> {
    let bytes = text.as_bytes();
    let next = |at: usize| bytes.get(at + 1).copied().unwrap_or_default();
    let brackets = memchr::memchr2_iter(b'[', b'{', bytes)
        .filter(|&at| !matches!(next(at), b']' | b'}'))
        .count();
    let may_have_anchors =
        memchr::memchr(b'&', bytes).is_some() && memchr::memchr(b'*', bytes).is_some();
    if brackets < HARMLESS_BRACKETS && !may_have_anchors {
        return Ok(());
    }

    let too_deep = || format!("it is past the limit of {DEPTH_LIMIT} levels of YAML nesting");
    let mut anchors = HashMap::new();
    let mut open = Vec::new();
    let (mut size, mut aliased) = (0, 0);
    for event in Parser::new_from_str(text) {
        match event {
            Ok((Event::MappingStart(anchor, _) | Event::SequenceStart(anchor, _), _)) => {
                open.push((anchor, size));
                size += 1;
            }
            Ok((Event::MappingEnd | Event::SequenceEnd, _)) => {
                anchors.extend(open.pop().map(|(anchor, start)| (anchor, size - start)));
            }
            Ok((Event::Scalar(value, _, anchor, _), _)) => {
                size += value.len() + 1;
                anchors.insert(anchor, value.len() + 1);
            }
            Ok((Event::Alias(anchor), _)) => {
                // An anchor that is still open contains itself.
                let expansion = anchors.get(&anchor).copied().unwrap_or(ALIAS_LIMIT + 1);
                (size, aliased) = (size + expansion, aliased + expansion);
            }
            Ok(_) => {}
            Err(error) if error.info().contains("recursion") => return Err(too_deep()),
            Err(error) => return Err(error.to_string()),
        }
        if open.len() > DEPTH_LIMIT {
            return Err(too_deep());
        } else if aliased > ALIAS_LIMIT {
            return Err(format!(
                "it is past the limit of {} MiB of YAML aliases",
                ALIAS_LIMIT >> 20
            ));
        }
    }
    Ok(())
}
