use super::Arguments;
use clap::error::ErrorKind;
use clap::{Command, CommandFactory, Parser};
use std::path::Path;

/// The words up to a comment, pipe or redirection.
#[track_caller]
fn assert_parses(line: &str) {
    let words = shlex::split(line).unwrap_or_else(|| panic!("badly quoted: {line}"));
    let parsed = Arguments::try_parse_from(words.iter().take_while(|word| ![">", ">>", "|", "&&"].contains(&&***word)));
    if let Err(error) = parsed {
        assert!(matches!(error.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion), "{line}\n{error}");
    }
}

fn assert_explained(command: &Command, path: &str) {
    for argument in command.get_arguments() {
        assert!(argument.get_help().is_some(), "`{path}` does not explain {}", argument.get_id());
    }
    let after = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let examples: Vec<_> = after.lines().filter(|line| line.starts_with("  opengame ")).map(str::trim).collect();
    assert!(command.has_subcommands() || examples.iter().any(|line| line.starts_with(path)), "`{path}` has no example");
    examples.into_iter().for_each(assert_parses);
    let shown = command.get_subcommands().filter(|inner| !inner.is_hide_set());
    shown.for_each(|inner| assert_explained(inner, &format!("{path} {}", inner.get_name())));
}

#[test]
fn every_command_explains_its_arguments_and_has_an_example_that_parses() {
    assert_explained(&Arguments::command(), "opengame");
}

#[test]
fn every_command_that_the_docs_show_parses() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = std::fs::read_dir(repository.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.is_file()).chain([repository.join("README.md")]);
    let text: String = pages.map(|page| std::fs::read_to_string(page).unwrap().replace("\\\n", " ")).collect();
    let shown = text.lines().filter(|line| line.starts_with("    ")).map(|line| line.trim());
    let commands: Vec<_> =
        shown.map(|line| line.trim_start_matches("scripts/")).filter(|line| line.starts_with("opengame ")).collect();
    assert!(commands.len() > 20, "{commands:?}");
    commands.into_iter().for_each(assert_parses);
}
