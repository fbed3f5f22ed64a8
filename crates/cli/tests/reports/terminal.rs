//! Colour, pipes, names and the shell.

use std::fs;
use std::process::Stdio;

use crate::common::{Folder, Ran};
use crate::samples::*;

const ESCAPE: char = '\u{1b}';

#[test]
fn a_pipe_gets_colour_only_on_request_and_json_never() {
    let folder = release(&deployment("web", UNSAFE_SYSCTL));
    let has_colour = |flags: &[&str], variables: &[&str]| {
        let ran = Ran::of(folder.command(&check(flags)).envs(variables.iter().map(|name| (name, "1")))).exits(1);
        ran.stdout.contains(ESCAPE)
    };
    assert!(!has_colour(&[], &[]));
    assert!(has_colour(&[], &["CLICOLOR_FORCE"]));
    assert!(!has_colour(&[], &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(!has_colour(&["--color", "never"], &["CLICOLOR_FORCE"]));
    assert!(has_colour(&["--color", "always"], &["NO_COLOR"]));
    assert!(!has_colour(&["--color", "always", "-o", "json"], &[]));
}

#[test]
#[ignore = "needs util-linux's script for a terminal: run .ci/steps/reports"]
fn a_terminal_gets_colour_unless_no_color_is_set() {
    let folder = release(&deployment("web", UNSAFE_SYSCTL));
    let has_colour = |no_color| {
        let mut script = crate::common::command("script");
        script.args(["-qec", r#""$PODFATE" check app.yaml"#, "/dev/null"]).current_dir(folder.path());
        script.envs([("PODFATE", crate::common::PODFATE), ("TERM", "xterm"), ("NO_COLOR", no_color)]);
        Ran::of(&mut script).exits(1).prints("SysctlForbidden").stdout.contains(ESCAPE)
    };
    assert!(has_colour(""));
    assert!(!has_colour("1"));
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_verdict() {
    let folder = release(&deployment("web", UNSAFE_SYSCTL));
    let into_closed_pipe = |args: &[&str]| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Ran::of(folder.command(args).stdout(Stdio::from(writer)))
    };
    for format in ["text", "json", "sarif", "junit", "github", "markdown"] {
        assert_eq!(into_closed_pipe(&check(&["-o", format])).exits(1).stderr, "");
    }
    assert_eq!(into_closed_pipe(&["explain", "app.yaml"]).exits(1).stderr, "");
    assert_eq!(into_closed_pipe(&["completions", "bash"]).exits(0).stderr, "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let folder = release(&deployment("web", PLAIN));
    Ran::of(folder.command(&check(&[])).stdout(full)).exits(2).complains("cannot write the output");
}

#[test]
#[cfg(unix)]
fn it_answers_to_the_name_of_a_kubectl_plugin() {
    let folder = release(&deployment("web", UNSAFE_SYSCTL));
    let plugin = folder.path().join("kubectl-podfate");
    std::os::unix::fs::symlink(crate::common::PODFATE, &plugin).unwrap();
    let run = |args: &[&str]| Ran::of(crate::common::command(&plugin).args(args).current_dir(folder.path()));
    run(&["check", "--help"]).exits(0).prints("Usage: kubectl podfate check ");
    run(&["check", "app.yaml"]).exits(1).prints("SysctlForbidden");
    run(&["completions", "fish"]).exits(0).prints("complete -c kubectl-podfate ");
}

#[test]
fn completions_and_man_pages_know_the_flags() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        folder.run(&["completions", shell]).exits(0).prints("fail-on").prints("what-if");
    }
    folder.run(&["man", "man/man1"]).exits(0);
    let page = |name: &str| fs::read_to_string(folder.path().join("man/man1").join(name)).unwrap();
    assert!(page("podfate.1").contains(r"podfate\-check(1)"));
    assert!(page("podfate-check.1").contains(r"\-\-fail\-on"));
}
