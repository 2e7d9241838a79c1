//! Reads a file that only its content can explain. A log in it is streamed, however long it is.

use std::io::{self, Read};
use std::sync::mpsc;
use std::thread;

use super::layout;
use super::objects::ObjectFile;
use super::paste::{self, Reader};
use super::tree::{Listing, Mark, Tree};
use crate::catalogue::{self, Source};
use crate::cluster::{Distribution, File, Kind};
use crate::finding::{Gap, text};
use crate::input::{self, Entry, limits};
use crate::logs::Speaker;

/// Text is held until there is this much, and is then read up to its last log line.
const BATCH_BYTES: usize = 2 << 20;

/// How far a file is searched for the marks of a distribution.
const MARKED_BYTES: usize = 256 << 10;

/// Says whether the file holds anything that a check can use.
pub fn read(file: &File, entry: Entry, tree: &mut Tree) -> bool {
    let objects = ObjectFile {
        file,
        kind: layout::kind_named_by(&file.path),
        namespace: None,
    };
    let mut reader = Reader::new(file);

    let mut is_first_batch = true;
    let mut read_batch = |batch: String| {
        if std::mem::take(&mut is_first_batch) {
            tree.distribution =
                Distribution::shown_by(&batch[..batch.floor_char_boundary(MARKED_BYTES)]);
        }
        objects.read_loose(&reader.read(&batch), tree);
    };
    // A folder's files already use all cores.
    let ending = if entry.is_whole_input {
        let (made, coming) = mpsc::sync_channel(1);
        thread::scope(|scope| {
            scope.spawn(|| coming.into_iter().for_each(read_batch));
            for_each_batch(entry.content, move |batch| _ = made.send(batch))
        })
    } else {
        for_each_batch(entry.content, &mut read_batch)
    };
    if let Err(error) = ending {
        tree.lose_file(&file.path, text!("{}", error));
    }

    let pasted = reader.finish();
    if let Some((kind, line)) = pasted.cut_object {
        let why = text!(
            "the {} at line {} is cut, wrapped or behind a prefix",
            kind.name(),
            line
        );
        objects.lose(Some(kind), why, tree);
    }
    if pasted.has_refused_list && objects.kind.is_some() {
        objects.lose(objects.kind, "the API refused the list".into(), tree);
    }
    if let Some(line) = pasted.cut_line {
        let what = text!("Line {} is cut at the edge of a terminal.", line);
        let effect = "A message may be lost. Run the command again with --no-pager --full.";
        tree.gaps.push(Gap::new(what, effect).about(&file.path));
    }
    if pasted.is_ticket() {
        tree.mark(Mark::Text);
        tree.mentions = pasted.mentions;
    }
    for kind in pasted.whole_tables {
        match kind {
            Kind::Csr => tree.mark(Mark::CsrTable),
            Kind::Pod if pasted.lists_servers => tree.mark(Mark::PodList),
            Kind::Pod => {}
            _ => _ = tree.listed.insert(Listing::everywhere(kind)),
        }
    }
    tree.objects.extend(pasted.partial);
    tree.add_logs(pasted.logs, &Speaker::default());
    tree.auth_configs = pasted.auth_configs;
    tree.release = pasted.release;
    entry.is_whole_input
        || tree.has(Mark::Text)
        || tree.has(Mark::Objects)
        || tree.release.is_some()
}

/// Passes the text without its markup, cut only where a log line begins.
fn for_each_batch(content: impl Read, mut visit: impl FnMut(String)) -> io::Result<()> {
    let mut held = String::new();
    let ending = input::text::for_each_piece(content, |piece| {
        let piece = paste::without_markup(piece);
        if let Err(error) = limits::check_file_size(held.len() + piece.len()) {
            held = String::new();
            return Err(error);
        }
        match (held.len() + piece.len() > BATCH_BYTES)
            .then(|| paste::last_log_line(&piece))
            .flatten()
        {
            Some(cut) => {
                held += &piece[..cut];
                visit(std::mem::replace(&mut held, piece[cut..].into()));
            }
            None => held += &piece,
        }
        Ok(())
    });
    visit(held);
    ending
}

/// Why a file with these first bytes cannot be a ticket or a file of objects.
pub fn complaint(head: &[u8]) -> Option<&'static str> {
    let (text, _) = input::text::read(head);
    let start = text.trim_start();
    let first_line = start.lines().next().unwrap_or_default();
    let is_error = first_line.starts_with("Error from server (")
        || first_line.starts_with("error: You must be logged in");
    // An error that names its own subject, such as a kubelet, is a symptom.
    let is_failed_oc =
        is_error && catalogue::find(first_line, |rule| rule.is_from(Source::Anyone)).is_none();
    if start.is_empty() && head.len() < 1024 {
        Some(super::damage::Damage::EMPTY)
    } else if is_media(head) {
        Some("it is a PDF, a picture or a program; give the text itself")
    } else if start.starts_with("<?xml") && text.contains("wordprocessingml/2006/main") {
        Some("it is a Word file; save it as plain text")
    } else if ["quoted-printable", "base64"]
        .iter()
        .any(|name| text.contains(&format!("\nContent-Transfer-Encoding: {name}")))
    {
        Some(
            "it is a saved mail in quoted-printable or base64 encoding; copy the text from a mail program",
        )
    } else if text.matches('\0').count() * 200 > text.len() {
        Some("it is neither an archive nor text (UTF-16 needs its byte-order mark)")
    } else if start.starts_with("<!") || start.starts_with("<html") {
        Some("it is a web page; a download may have ended at a login")
    } else if is_failed_oc && start.lines().count() <= 3 {
        Some("it has only an error of oc")
    } else {
        None
    }
}

/// A picture, a recording, a program or the like.
pub fn is_media(head: &[u8]) -> bool {
    infer::is_image(head)
        || infer::is_video(head)
        || infer::archive::is_pdf(head)
        || infer::app::is_elf(head)
}
