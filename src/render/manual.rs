//! The causes' manual pages, for a terminal and as Markdown.

use super::markdown::{code_block, escaped};
use super::table::BOLD;
use super::text::wrap;
use crate::report::{Page, Topic};

const CONFIRM: &str = "Confirm on a live cluster";

fn topics<'a>(pages: &'a [&Page]) -> impl Iterator<Item = (&'static str, &'a [&'a Page])> {
    let heading = |topic| {
        if topic == Topic::Csr {
            "Pending CSRs"
        } else {
            "kube-apiserver"
        }
    };
    pages
        .chunk_by(|a, b| a.topic == b.topic)
        .map(move |pages| (heading(pages[0].topic), pages))
}

pub fn list(pages: &[&Page]) -> String {
    let width = pages.iter().map(|page| page.code.len()).max().unwrap_or(0);
    let mut text = String::new();
    for (heading, pages) in topics(pages) {
        text += &format!("{BOLD}{heading}{BOLD:#}\n");
        text.extend(pages.iter().map(|page| {
            wrap(
                page.title,
                &format!("  {:width$}  ", page.code),
                &" ".repeat(width + 4),
            )
        }));
        text.push('\n');
    }
    text + "`mgwhy explain CODE` shows one in full.\n"
}

pub fn page(page: &Page) -> String {
    let section = |heading: &str, body: String| format!("\n{BOLD}{heading}{BOLD:#}\n{body}");
    let prose = |text| wrap(text, "  ", "  ");
    [
        format!("{BOLD}{}{BOLD:#}\n{}", page.code, prose(page.title)),
        section("What it means", prose(page.meaning)),
        section("How it is detected", prose(page.detection)),
        section(
            CONFIRM,
            page.confirm
                .iter()
                .flat_map(|command| command.lines())
                .map(|line| format!("  {line}\n"))
                .collect(),
        ),
        section("Fix", prose(page.fix)),
    ]
    .concat()
}

pub fn markdown_page(page: &Page) -> String {
    let [title, meaning, detection, fix] =
        [page.title, page.meaning, page.detection, page.fix].map(escaped);
    let confirm = code_block(page.confirm.iter().copied());
    format!(
        "### {}\n\n**{title}.** {meaning}\n\n**Detection.** {detection}\n\n**Fix.** {fix}\n\n{CONFIRM}:\n\n{confirm}",
        page.code
    )
}

pub fn markdown_book(pages: &[&Page]) -> String {
    let mut book = String::from(
        "# Causes\n\nThe output of `mgwhy explain -o markdown`. In commands, words in capitals are placeholders.\n\n",
    );
    for (heading, pages) in topics(pages) {
        book += &format!("## {heading}\n\n| Code | Situation |\n| --- | --- |\n");
        book.extend(
            pages
                .iter()
                .map(|page| format!("| [`{0}`](#{0}) | {1} |\n", page.code, escaped(page.title))),
        );
        book.push('\n');
        book.extend(pages.iter().map(|page| markdown_page(page)));
    }
    book.trim_end().to_owned() + "\n"
}
