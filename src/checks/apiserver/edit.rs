//! Fixes as data, and their trial on a copy of what the server starts with.

use super::given::Given;
use super::instance::Instance;
use super::replay::{CONFIG_FLAG, Stop};
use crate::report::{Fix, words};
use serde_json::Value;

pub enum Edit {
    /// Sets a field of the authentication configuration, such as `jwt[0].issuer.url`.
    SetField(String, String),
    RemoveField(String),
    /// Writes the configuration anew, with only the fields that the release knows, each once.
    DropUnknownFields,
    DropFlag(String),
    SetFile(String, String),
}

/// The parent of a field, and the field's last step.
fn parent<'a, 'f>(document: &'a mut Value, field: &'f str) -> Option<(&'a mut Value, &'f str)> {
    let steps: Vec<&str> = field
        .split(['.', '[', ']'])
        .filter(|step| !step.is_empty())
        .collect();
    let (last, above) = steps.split_last()?;
    Some((
        document.pointer_mut(
            &above
                .iter()
                .map(|step| format!("/{step}"))
                .collect::<String>(),
        )?,
        last,
    ))
}

/// Applies the edits, starts again, and writes what came of it into the fix.
pub fn try_out(edits: Vec<Edit>, instance: &Instance, fix: &mut Fix) {
    // What is pasted may be abridged, and has no flags around it.
    if edits.is_empty() || matches!(instance.given, Some(Given::Pasted(_) | Given::Presumed(..))) {
        fix.assumes = None;
        return;
    }
    let mut launch = instance.launch.clone();
    let mut document = instance.startup.document.clone().unwrap_or_default();
    let touches_document = edits.iter().any(|edit| {
        matches!(
            edit,
            Edit::SetField(..) | Edit::RemoveField(_) | Edit::DropUnknownFields
        )
    });
    for edit in edits {
        match edit {
            Edit::SetField(field, value) => {
                if let Some((Value::Object(fields), key)) = parent(&mut document, &field) {
                    fields.insert(key.into(), value.into());
                }
            }
            Edit::RemoveField(field) => match parent(&mut document, &field) {
                Some((Value::Object(fields), key)) => _ = fields.remove(key),
                Some((Value::Array(items), index)) => {
                    _ = index
                        .parse()
                        .ok()
                        .filter(|index| *index < items.len())
                        .map(|index| items.remove(index))
                }
                _ => {}
            },
            Edit::DropUnknownFields => {}
            Edit::DropFlag(name) => launch.flags.remove(&name),
            Edit::SetFile(path, text) => _ = launch.files.overlay.insert(path, text),
        }
    }
    if let Some(path) = launch.flags.last(CONFIG_FLAG).filter(|_| touches_document) {
        launch
            .files
            .overlay
            .insert(path.into(), document.to_string());
    }
    let outcome = launch.start().outcome;
    fix.replayed = outcome.is_ok();
    fix.outcome = Some(match outcome {
        Ok(()) => "the server then starts".into(),
        Err(Stop::Refused(next)) => format!(
            "the server then stops at: {}",
            words::shortened(&next.message)
        ),
        Err(Stop::Unknown(why)) => format!("this error is then gone, but {why}"),
    });
}
