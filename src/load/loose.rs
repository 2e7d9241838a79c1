//! Reads a file that only its content can explain. A log in it is streamed, however long it is.

use super::layout;
use super::objects::ObjectFile;
use super::paste::{self, Reader};
use super::tree::{Listing, Mark, PodLog, Tree};
use crate::cluster::names::APPROVER_NAMESPACE;
use crate::cluster::{Distribution, File, Kind};
use crate::finding::text;
use crate::input::{self, Entry, limits};
use crate::logs::journal;
use regex::Regex;
use std::sync::LazyLock;

/// Text is held until there is this much, and is then read up to its last log line.
const BATCH_BYTES: usize = 2 << 20;

/// A longer stretch of a journal holds no tables or objects.
const LONG_JOURNAL_BYTES: usize = 256 << 10;
/// How far a file is searched for the marks of a distribution.
const MARKED_BYTES: usize = 256 << 10;

/// Inside a folder or an archive, text is passed over until one of these words occurs.
fn may_matter(text: &str) -> bool {
    static SIGNS: LazyLock<Regex> = LazyLock::new(|| {
        let signs = r#"apiVersion|"items"|csr|CSR|apiserver|approver|command failed|NAME |kubelet|kubenswrapper|:10250|:6443|x509: |oidc|tls: "#;
        Regex::new(signs).expect("valid pattern")
    });
    SIGNS.is_match(text)
}

/// Says whether the file may matter.
pub fn read(file: &File, entry: Entry, tree: &mut Tree) -> bool {
    let objects = ObjectFile {
        file,
        kind: layout::kind_named_by(&file.path),
        namespace: None,
    };
    let mut reader = Reader::new(file);
    let mut matters = entry.is_whole_input;
    let mut held = String::new();
    let mut is_first_piece = true;
    let ending = input::text::for_each_piece(entry.content, |piece| {
        matters = matters || may_matter(piece);
        if !matters {
            reader.skip(piece);
            return Ok(());
        }
        if std::mem::take(&mut is_first_piece) {
            tree.distribution =
                Distribution::shown_by(&piece[..piece.floor_char_boundary(MARKED_BYTES)]);
        }
        if piece.len() > LONG_JOURNAL_BYTES && journal::is_journal(piece) {
            objects.read_loose(&reader.read(&held), tree);
            held.clear();
            reader.read_journal(piece);
            return Ok(());
        }
        let piece = paste::without_markup(piece);
        let start = held.len();
        if let Err(error) = limits::check_file_size(start + piece.len()) {
            held = String::new();
            return Err(error);
        }
        held.push_str(&piece);
        if held.len() > BATCH_BYTES
            && let Some(cut) = paste::last_log_line(&piece)
        {
            objects.read_loose(&reader.read(&held[..start + cut]), tree);
            held.drain(..start + cut);
        }
        Ok(())
    });
    objects.read_loose(&reader.read(&held), tree);
    if let Err(error) = ending {
        tree.lose_file(&file.path, text!("{}", error));
    }

    let pasted = reader.finish();
    if let Some(line) = pasted.cut_csr {
        let why = text!(
            "the CSR at line {} is cut, wrapped or behind a prefix",
            line
        );
        objects.lose(Some(Kind::Csr), why, tree);
    }
    if pasted.is_ticket() {
        tree.mark(Mark::Text);
        tree.mentions = pasted.mentions;
    }
    for kind in pasted.whole_tables {
        match kind {
            Kind::Csr => tree.mark(Mark::CsrTable),
            Kind::Pod => tree.mark(Mark::PodList),
            _ => _ = tree.listed.insert(Listing::everywhere(kind)),
        }
    }
    tree.objects.extend(pasted.partial);
    tree.approver_logs.push(PodLog {
        namespace: APPROVER_NAMESPACE.into(),
        pod: None,
        log: pasted.approver,
    });
    tree.server_logs = pasted.servers;
    tree.auth_configs = pasted.auth_configs;
    tree.signs = pasted.signs;
    tree.release = pasted.release;
    matters
}

/// Reads a host's journal. Its containers' own logs say more of them, so only its signs are kept.
pub fn read_journal(file: &File, entry: Entry, tree: &mut Tree) {
    let mut reader = Reader::new(file);
    let ending = input::text::for_each_piece(entry.content, |piece| {
        reader.read_journal(piece);
        Ok(())
    });
    tree.signs = reader.finish().signs;
    if let Err(error) = ending {
        tree.lose_file(&file.path, text!("{}", error));
    }
}

/// Why a file with these first bytes cannot be a ticket or a file of objects.
pub fn complaint(head: &[u8]) -> Option<&'static str> {
    let (text, _) = input::text::read(head);
    let start = text.trim_start();
    let first_line = start.lines().next().unwrap_or_default();
    let is_failed_oc = first_line.starts_with("Error from server (")
        || first_line.starts_with("error: You must be logged in");
    if start.is_empty() && head.len() < 1024 {
        Some("it is empty")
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
