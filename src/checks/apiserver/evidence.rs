//! Cites an instance's configuration and flags, wherever they lie.

use super::given::Given;
use super::instance::Instance;
use super::replay::{CONFIG_FLAG, Launch};
use crate::cluster::{File, Origin};
use crate::report::Evidence;

impl Instance<'_> {
    /// Cites a field of the authentication configuration, wherever that lies.
    pub fn cite_config(&self, field: &str, note: &str) -> Option<Evidence> {
        let path = self.launch.flags.last(CONFIG_FLAG)?;
        let (holder, key) = match self.given {
            Some(Given::OnTrial(config) | Given::Pasted(config)) => {
                return Some(cite_field(config, field, note));
            }
            Some(Given::Presumed(config, key)) => (config, key.to_owned()),
            None => self.launch.files.resolve(path).source?,
        };
        let inner = cite_field(
            &Origin::new(&File::default(), 1, &holder.text(&key)?),
            field,
            "",
        );
        let just_the_key = inner.text.split_inclusive(':').next().unwrap_or_default();
        Some(holder.old_cite_key(&key, &[&inner.text, just_the_key], note))
    }

    /// Cites where a flag is set: OpenShift's file, or else the pod.
    pub fn cite_flag(&self, flag: &str, note: &str) -> Option<Evidence> {
        let Launch { flags, files, .. } = &self.launch;
        let name = format!("\"{flag}\"");
        let with_value = format!("{name}:[\"{}\"]", flags.last(flag)?);
        let file = flags
            .last(super::flags::OPENSHIFT_CONFIG)
            .and_then(|path| files.resolve(path).source);
        match file.filter(|(holder, key)| holder.text(key).is_some_and(|text| text.contains(flag)))
        {
            Some((holder, key)) => {
                Some(holder.old_cite_key(&key, &[&with_value, &name, flag], note))
            }
            None => files.pod.and(self.object).map(|object| {
                object
                    .origin
                    .old_cite_within(&["spec"], &[&format!("--{flag}")], note)
            }),
        }
    }
}

/// A CA's value is quoted only if it is a path: anything else there may be a key.
fn cite_field(config: &Origin, field: &str, note: &str) -> Evidence {
    let mut evidence = config.old_cite(field, note);
    if let Some((key, value)) = evidence.text.split_once(':')
        && key.contains("certificateAuthority")
        && !super::replay::ca::is_path(value.trim().trim_matches(['"', '\'']))
    {
        evidence.text = format!("{key}:");
    }
    evidence
}
