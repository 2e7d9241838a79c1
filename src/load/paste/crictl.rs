//! The rows of `crictl ps -a` that show kube-apiserver.

use super::pasted::Position;
use crate::cluster::names::APISERVER_CONTAINER;
use crate::cluster::{Detail, Kind, Pod};

/// The latest attempt of the container so far.
pub struct Attempt {
    number: u32,
    /// `None` while it runs.
    pub exited: Option<Pod>,
}

/// `CONTAINER IMAGE CREATED STATE NAME ATTEMPT POD-ID [POD [NAMESPACE]]`. The age has spaces in it.
pub fn read_row(line: &str, position: Position, latest: &mut Option<Attempt>) {
    let Some((_, rest)) = line.split_once(" ago ") else {
        return;
    };
    let words: Vec<&str> = rest.split_whitespace().collect();
    let [
        state @ ("Exited" | "Running"),
        APISERVER_CONTAINER,
        number,
        _,
        ref pod @ ..,
    ] = words[..]
    else {
        return;
    };
    let Ok(number) = number.parse() else {
        return;
    };
    // A new revision is a new pod, and counts from 0 again. So one that runs outweighs any other.
    let is_outdated =
        |known: &Attempt| known.exited.is_none() || (state == "Exited" && known.number >= number);
    if latest.as_ref().is_some_and(is_outdated) {
        return;
    }
    let name = pod.first().copied();
    let mut meta = position.meta(Kind::Pod, name.unwrap_or(Pod::UNNAMED), Detail::Row, line);
    meta.is_from_node = true;
    // A first run that has exited may have been stopped on purpose.
    let exited = (state == "Exited" && number > 0).then(|| Pod::backing_off(meta, number));
    if exited.is_some() || state == "Running" {
        *latest = Some(Attempt { number, exited });
    }
}
