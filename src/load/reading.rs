//! Reads one file according to its role.

use super::insights;
use super::layout::{self, Program, Role};
use super::objects::ObjectFile;
use super::paste;
use super::tree::{Mark, PodLog, Tree};
use crate::cluster::{APPROVER_NAMESPACE, EVERYWHERE, File, Kind};
use crate::input::{Entry, NESTING, text};
use crate::logs::{ServerLog, approver};
use crate::report::shell;
use jiff::Timestamp;

pub fn read(role: Role, input: usize, entry: Entry, tree: &mut Tree) {
    let file = File {
        input,
        path: entry.path.into(),
    };
    if let Role::Log {
        program,
        namespace,
        pod,
        is_previous,
    } = role
    {
        let mut server = ServerLog::new(namespace, pod, is_previous);
        let mut fold = approver::Fold::default();
        let ending = text::for_each_line(entry.content, |number, line| match program {
            Program::Approver => fold.push_line(&file, number, line),
            Program::Apiserver => server.push_line(&file, number, line),
            Program::ControlPlaneOperator => server.push_operator_line(&file, number, line),
        });
        match program {
            Program::Approver => tree.approver_logs.push(PodLog {
                namespace: namespace.into(),
                pod: pod.into(),
                log: fold.finish(),
            }),
            _ => tree.server_logs.push(server),
        }
        return ending.unwrap_or_else(|why| lose(role, &file, &why.to_string(), tree));
    }

    let (text, ending) = text::read(entry.content);
    let text = text::with_unix_line_ends(text);
    match role {
        Role::Objects {
            kind,
            namespace,
            is_listing,
        } => {
            let scope = if kind == Some(Kind::Machine) {
                EVERYWHERE
            } else {
                namespace
            };
            tree.listed
                .extend(kind.filter(|_| is_listing).map(|kind| (kind, scope.into())));
            ObjectFile {
                file: &file,
                kind,
                namespace,
            }
            .read_collected(&text, ending, tree);
        }
        Role::InsightsCsr => match insights::csr(&file, &text) {
            Ok(csr) => tree.objects.push(csr),
            Err(why) => lose(role, &file, &why.to_string(), tree),
        },
        Role::InsightsId => tree.id = Some(text.trim().to_owned()).filter(|id| !id.is_empty()),
        Role::InsightsSummary => tree
            .marks
            .extend(insights::is_obfuscated(&text).then_some(Mark::Obfuscated)),
        Role::Timestamp => tree.started = text.lines().filter_map(go_time).min(),
        Role::Version => _ = tree.marks.insert(Mark::VersionFile),
        Role::Watermark => _ = tree.marks.insert(Mark::Cleaned),
        Role::Loose | Role::Log { .. } => {
            read_loose(&file, &text, tree);
            ending.unwrap_or_else(|why| lose(Role::Loose, &file, &why.to_string(), tree));
        }
    }
}

pub fn lose(role: Role, file: &File, why: &str, tree: &mut Tree) {
    match role {
        Role::Objects {
            kind, namespace, ..
        } => ObjectFile {
            file,
            kind,
            namespace,
        }
        .lose(kind, why, tree),
        Role::InsightsCsr => ObjectFile {
            file,
            kind: None,
            namespace: EVERYWHERE,
        }
        .lose(Some(Kind::Csr), why, tree),
        Role::Log { namespace, pod, .. } => {
            let collect = format!(
                "oc -n {} logs {} --all-containers",
                shell::quote(namespace),
                shell::quote(&format!("pod/{pod}"))
            );
            tree.note_damage(
                &file.path,
                role.topics(),
                namespace,
                why,
                "The log's other lines were used.",
                collect,
            );
        }
        _ => ObjectFile {
            file,
            kind: None,
            namespace: EVERYWHERE,
        }
        .lose(None, why, tree),
    }
}

fn read_loose(file: &File, text: &str, tree: &mut Tree) {
    let text = paste::without_markup(text);
    let pasted = paste::read(file, &text);
    let kind = layout::kind_named_by(innermost(&file.path));
    ObjectFile {
        file,
        kind,
        namespace: EVERYWHERE,
    }
    .read_loose(&pasted.blocks, tree);

    let has_logs = pasted.approver.says_anything() || !pasted.servers.is_empty();
    let is_on_topic = pasted.blocks.is_empty()
        && (pasted.mentions.csrs || pasted.mentions.apiserver || pasted.mentions.something_stuck);
    if has_logs
        || is_on_topic
        || pasted.has_no_machines
        || !pasted.partial.is_empty()
        || !pasted.auth_configs.is_empty()
    {
        tree.marks.insert(Mark::Text);
        tree.mentions = pasted.mentions;
    }
    tree.objects.extend(pasted.partial);
    tree.listed.extend(
        pasted
            .has_no_machines
            .then(|| (Kind::Machine, EVERYWHERE.into())),
    );
    tree.approver_logs.push(PodLog {
        namespace: APPROVER_NAMESPACE.into(),
        pod: String::new(),
        log: pasted.approver,
    });
    (tree.server_logs, tree.auth_configs, tree.release) =
        (pasted.servers, pasted.auth_configs, pasted.release);
}

pub fn innermost(path: &str) -> &str {
    path.rsplit(['/', NESTING]).next().unwrap_or(path)
}

/// `2021-08-03 12:11:56.91501602 +0200 CEST m=+1.651641915`, to the second.
fn go_time(line: &str) -> Option<Timestamp> {
    let [date, time, offset, ..] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    Timestamp::strptime(
        "%Y-%m-%d %H:%M:%S %z",
        format!("{date} {} {offset}", time.split('.').next()?),
    )
    .ok()
}
