//! OpenShift release numbers.

use std::fmt;
use std::str::FromStr;

/// The first two numbers of a release, such as `(4, 16)`.
pub type Minor = (u32, u32);

/// An OpenShift release, as precisely as the input names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Release {
    text: String,
    pub minor: Minor,
    pub patch: Patch,
}

/// The third number of a release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patch {
    Exactly(u32),
    /// A nightly or a release candidate: the number does not say which back-ports it has.
    Prerelease,
    Unstated,
}

impl Release {
    pub fn of_image(image: &str) -> Option<Release> {
        // A digest says nothing of the release.
        if image.contains('@') {
            return None;
        }
        let (_, tag) = image.rsplit_once(':')?;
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
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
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
            _ => return Err("expected an OpenShift release such as 4.16 or 4.16.30"),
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

#[cfg(test)]
mod tests {
    use super::{Patch, Release};

    #[test]
    fn a_nightly_has_no_patch_number() {
        let patch = |text: &str| text.parse::<Release>().unwrap().patch;
        assert_eq!(
            ["4.16", "v4.16.3", "4.16.0-0.nightly-2024-03-13-061822"].map(patch),
            [Patch::Unstated, Patch::Exactly(3), Patch::Prerelease]
        );
        assert!("1.29.4".parse::<Release>().is_err());
    }

    #[test]
    fn an_image_gives_its_release_by_tag_but_not_by_digest() {
        let release = |image| Release::of_image(image).map(|release| release.to_string());
        assert_eq!(
            release("example.com:5000/release:4.17.3-multi").as_deref(),
            Some("4.17.3")
        );
        assert_eq!(release("example.com/release@sha256:4.17"), None);
    }
}
