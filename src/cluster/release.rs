//! OpenShift release numbers.

use std::fmt;
use std::str::FromStr;

/// `(4, 16)`.
pub type Minor = (u32, u32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Release {
    text: String,
    pub minor: Minor,
    pub patch: Patch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patch {
    Exactly(u32),
    /// A nightly or a release candidate: the number does not say which back-ports it has.
    Prerelease,
    Unstated,
}

impl Release {
    pub fn of_image(image: &str) -> Option<Release> {
        let (_, tag) = image.rsplit_once(':').filter(|_| !image.contains('@'))?;
        let architectures = ["-x86_64", "-multi", "-aarch64", "-ppc64le", "-s390x"];
        architectures
            .iter()
            .find_map(|suffix| tag.strip_suffix(suffix))
            .unwrap_or(tag)
            .parse()
            .ok()
    }
}

impl FromStr for Release {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim_start_matches('v');
        let (numbers, suffix) = text.split_once(['-', '+']).unwrap_or((text, ""));
        let numbers: Option<Vec<u32>> = numbers
            .split('.')
            .map(|number| number.parse().ok())
            .collect();
        let (minor, patch) = match numbers.as_deref() {
            Some(&[major @ 4..=99, minor @ ..=999]) => ((major, minor), Patch::Unstated),
            Some(&[major @ 4..=99, minor @ ..=999, 0]) if !suffix.is_empty() => {
                ((major, minor), Patch::Prerelease)
            }
            Some(&[major @ 4..=99, minor @ ..=999, patch]) => {
                ((major, minor), Patch::Exactly(patch))
            }
            _ => return Err("expected an OpenShift release such as 4.16 or 4.16.30".into()),
        };
        Ok(Release {
            text: text.into(),
            minor,
            patch,
        })
    }
}

impl fmt::Display for Release {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}
