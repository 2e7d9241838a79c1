//! JSON with `schemaVersion` 1, and its schema.

use super::text::is_active;
use crate::report::Report;
use schemars::generate::SchemaSettings;
use serde::Serialize;
use std::io;

pub fn pretty(value: &impl Serialize) -> io::Result<String> {
    Ok(finished(serde_json::to_string_pretty(value)?))
}

pub fn line(value: &impl Serialize) -> io::Result<String> {
    Ok(finished(serde_json::to_string(value)?))
}

pub fn schema() -> io::Result<String> {
    pretty(
        &SchemaSettings::draft2020_12()
            .for_serialize()
            .into_generator()
            .into_root_schema_for::<Report>(),
    )
}

/// JSON lets characters through that a terminal acts on. They occur only inside strings, where an escape means the same.
fn finished(mut json: String) -> String {
    let must_escape = |c: char| c > '~' && is_active(c);
    if !json.is_ascii() || json.contains('\x7f') {
        json = json
            .chars()
            .fold(String::with_capacity(json.len()), |mut escaped, c| {
                if must_escape(c) {
                    escaped.push_str(&format!("\\u{:04x}", u32::from(c)))
                } else {
                    escaped.push(c)
                }
                escaped
            });
    }
    json + "\n"
}
