//! Runs the commands that a page of the manual shows, and compares what they print.
//!
//! In a fenced `console` block, a line that starts with `$ ` is a shell command, continued by a trailing backslash.
//! The lines up to the next command are its stdout and stderr. A line `...` stands for any lines, and `...` within
//! a line for any text. `$ echo $?` checks the exit code of the command before it. A command that is not followed
//! by that may exit 0 or 1.

use std::env;
use std::fs;
use std::path::Path;

use super::{Folder, PODFATE, Ran, command, repository};

const GAP: &str = "...";

struct Step {
    command: String,
    expected: Vec<String>,
}

/// Runs every command of `page`, a path from the repository's root.
pub fn run_page(page: &str) {
    run_commands(page, |_| true);
}

/// Runs the commands of `page` that `wanted` picks, in order, in one temporary folder that holds `examples/`.
/// `podfate` and `kubectl-podfate` are on the path.
pub fn run_commands(page: &str, wanted: impl Fn(&str) -> bool) {
    let folder = Folder::new();
    let tools = Folder::new();
    copy_folder(&repository().join("examples"), &folder.path().join("examples"));
    for name in ["podfate", "kubectl-podfate"] {
        #[cfg(unix)]
        std::os::unix::fs::symlink(PODFATE, tools.path().join(name)).unwrap();
        #[cfg(not(unix))]
        fs::copy(PODFATE, tools.path().join(name).with_extension("exe")).unwrap();
    }
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([tools.path().to_owned()].into_iter().chain(env::split_paths(&inherited))).unwrap();

    let steps = steps(&fs::read_to_string(repository().join(page)).unwrap());
    let mut count = 0;
    for (index, step) in steps.iter().enumerate() {
        if step.asks_for_exit_code() || !wanted(&step.command) {
            continue;
        }
        let script = format!("exec 2>&1\n{}", step.command);
        let mut shell = command("bash");
        let ran = Ran::of(shell.args(["-o", "pipefail", "-c", &script]).current_dir(folder.path()).env("PATH", &path));
        let context = format!("{page}: `{}` exited {} and printed:\n{}", step.command, ran.code, ran.stdout);
        match steps.get(index + 1).filter(|next| next.asks_for_exit_code()) {
            Some(next) => assert_eq!(next.expected, [ran.code.to_string()], "{context}"),
            None => assert!(ran.code <= 1, "{context}"),
        }
        let lines: Vec<&str> = ran.stdout.trim_end().lines().collect();
        assert!(lines_match(&step.expected, &lines), "{context}\nThe page shows:\n{}", step.expected.join("\n"));
        count += 1;
    }
    assert!(count > 0, "{page} has no command to run");
}

impl Step {
    fn asks_for_exit_code(&self) -> bool {
        self.command == "echo $?"
    }
}

fn steps(page: &str) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    let mut lines = page.lines();
    while lines.any(|line| line == "```console") {
        for line in lines.by_ref().take_while(|line| *line != "```") {
            match (line.strip_prefix("$ "), steps.last_mut()) {
                (Some(command), _) => steps.push(Step { command: command.to_owned(), expected: Vec::new() }),
                (None, Some(step)) if step.command.ends_with('\\') => step.command += &format!("\n{line}"),
                (None, Some(step)) => step.expected.push(line.to_owned()),
                (None, None) => panic!("a console block starts with {line:?}, which is no command"),
            }
        }
    }
    steps
}

/// Whether `actual` is what the lines of a page describe.
pub fn lines_match(expected: &[String], actual: &[&str]) -> bool {
    match expected.split_first() {
        None => actual.is_empty(),
        Some((line, rest)) if line.trim() == GAP => (0..=actual.len()).any(|skip| lines_match(rest, &actual[skip..])),
        Some((line, rest)) => {
            actual.first().is_some_and(|first| line_matches(line, first.trim_end())) && lines_match(rest, &actual[1..])
        }
    }
}

fn line_matches(expected: &str, actual: &str) -> bool {
    let Some((start, rest)) = expected.split_once(GAP) else { return expected == actual };
    actual.strip_prefix(start).is_some_and(|tail| {
        (0..=tail.len()).filter_map(|skip| tail.get(skip..)).any(|remainder| line_matches(rest, remainder))
    })
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}
