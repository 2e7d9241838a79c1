//! The completion scripts and the man page, made from the flags.

use super::flags::{Cli, EXAMPLES};
use crate::checks::registry;
use clap::CommandFactory;

pub fn completions(shell: clap_complete::Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "mgwhy", &mut script);
    // clap completes a positional argument's values in bash and zsh only.
    let codes: Vec<&str> = registry::pages().iter().map(|page| page.code).collect();
    let script = String::from_utf8_lossy(&script);
    match shell {
        clap_complete::Shell::Fish => format!(
            "{script}complete -c mgwhy -n \"__fish_mgwhy_using_subcommand explain\" -f -a \"{}\"\n",
            codes.join(" ")
        ),
        clap_complete::Shell::PowerShell => {
            let results: String = codes
                .iter()
                .map(|code| {
                    format!(
                        "\n            [CompletionResult]::new('{code}', '{code}', \
                         [CompletionResultType]::ParameterValue, '{code}')"
                    )
                })
                .collect();
            script.replace("'mgwhy;explain' {", &format!("'mgwhy;explain' {{{results}"))
        }
        _ => script.into(),
    }
    .into_bytes()
}

/// One page: the program, then each command's own arguments.
pub fn man_page() -> Vec<u8> {
    let mut page = Vec::new();
    let command = Cli::command().disable_help_subcommand(true);
    let mut render = || -> std::io::Result<()> {
        let man = clap_mangen::Man::new(command.clone());
        man.render_title(&mut page)?;
        man.render_name_section(&mut page)?;
        man.render_synopsis_section(&mut page)?;
        man.render_options_section(&mut page)?;
        for subcommand in command.get_subcommands() {
            let mut options = Vec::new();
            clap_mangen::Man::new(subcommand.clone().disable_help_flag(true))
                .render_options_section(&mut options)?;
            let options = String::from_utf8_lossy(&options);
            let (name, about) = (
                subcommand.get_name(),
                subcommand.get_about().unwrap_or_default(),
            );
            page.extend(
                format!(
                    ".SH \"mgwhy {name}\"\n{about}.\n{}",
                    options
                        .split_once(".SH OPTIONS\n")
                        .map_or("", |(_, rest)| rest)
                )
                .bytes(),
            );
        }
        page.extend(
            format!(
                ".SH EXAMPLES\n.nf\n{}\n.fi\n",
                EXAMPLES
                    .trim_start_matches("Examples:\n")
                    .replace('-', "\\-")
            )
            .bytes(),
        );
        Ok(())
    };
    // Writing to memory cannot fail.
    render().map(|()| page).unwrap_or_default()
}
