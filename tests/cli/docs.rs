//! Generated files are current, and the examples in the docs print what the docs say.

use crate::support::{assert_current, stdout};

#[test]
fn generated_files_are_current() {
    for (shell, file) in [
        ("bash", "mgwhy.bash"),
        ("zsh", "_mgwhy"),
        ("fish", "mgwhy.fish"),
        ("powershell", "_mgwhy.ps1"),
    ] {
        let script = stdout(&[&"completions", &shell]);
        assert!(
            script.contains("external-ip-not-on-machine"),
            "{shell} does not complete the causes"
        );
        assert_current(&format!("completions/{file}"), &script);
    }
    assert_current("docs/mgwhy.1", &stdout(&[&"man"]));
    assert_current("docs/report.schema.json", &stdout(&[&"schema"]));
    assert_current("docs/causes.md", &stdout(&[&"explain", &"-o", &"markdown"]));
}

#[cfg(unix)]
fn path_with_mgwhy() -> String {
    let binaries = std::path::Path::new(env!("CARGO_BIN_EXE_mgwhy"))
        .parent()
        .unwrap();
    format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap())
}

#[cfg(unix)]
#[test]
fn the_prow_step_writes_both_files_and_never_fails_the_job() {
    use crate::support::GCP;
    use crate::support::archive::{files_of, folder, gzip, tar};
    let page = std::fs::read_to_string("docs/ci.md").unwrap();
    let step = page
        .split("```bash\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let gathered = |archive| vec![("must-gather.tar.gz".to_owned(), archive)];
    for (files, in_junit, in_page) in [
        (
            gathered(gzip(&tar(&files_of(GCP)))),
            "<failure",
            "external-ip-not-on-machine",
        ),
        (gathered(Vec::new()), "<error", "There is no diagnosis."),
        (Vec::new(), "<error", "There is no diagnosis."),
    ] {
        let artifacts = folder(&files);
        let ran = std::process::Command::new("bash")
            .args(["-euo", "pipefail", "-c", step])
            .env("PATH", path_with_mgwhy())
            .env("ARTIFACT_DIR", artifacts.path())
            .output()
            .unwrap();
        assert!(ran.status.success(), "{ran:?}");
        let written = |name| std::fs::read_to_string(artifacts.path().join(name)).unwrap();
        assert!(written("junit_mgwhy.xml").contains(in_junit));
        assert!(written("mgwhy-summary.html").contains(in_page));
    }
}

/// Runs each `console` block: a command after `$ `, which may go on in indented lines, then its
/// output.
#[cfg(unix)]
#[test]
fn examples_print_what_the_docs_say() {
    use std::process::Command;
    // CI installs these; elsewhere an example that needs a missing one is left as it is.
    let is_missing = |tool: &str| {
        std::env::var_os("CI").is_none() && Command::new(tool).arg("--version").output().is_err()
    };
    let mut examples = 0;
    for file in ["README.md", "SKILL.md", "docs/output.md", "docs/ci.md"] {
        let page = std::fs::read_to_string(file).unwrap();
        let mut pieces = page.split("```console\n$ ");
        let mut wanted = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let (block, rest) = piece.split_once("```\n").unwrap();
            let end = block
                .match_indices('\n')
                .find(|(at, _)| !block[..*at].ends_with(['|', '\\']))
                .unwrap()
                .0
                + 1;
            let (command, mut output) = (&block[..end], block[end..].to_owned());
            if !["jq", "parallel"]
                .iter()
                .any(|tool| command.contains(tool) && is_missing(tool))
            {
                let ran = Command::new("sh")
                    .args(["-c", &command.replace("cargo run -q --", "mgwhy")])
                    .env("PATH", path_with_mgwhy())
                    .output()
                    .unwrap();
                output = String::from_utf8(ran.stdout).unwrap();
                assert!(
                    !output.is_empty(),
                    "{command}: {}",
                    String::from_utf8_lossy(&ran.stderr)
                );
                examples += 1;
            }
            wanted += &format!("```console\n$ {command}{output}```\n{rest}");
        }
        assert_current(file, &wanted);
    }
    assert!(examples > 0);
}
