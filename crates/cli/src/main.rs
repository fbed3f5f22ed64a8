//! The `podfate` command: it reads input, asks the policy component, and presents the answer.

mod blame;
mod cluster;
mod clusters;
mod commands;
mod config;
mod exit;
mod fail_on;
mod globals;
mod images;
mod input;
mod live;
mod output;
mod plugin;
mod releases;
mod render;
mod request;
mod run;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use podfate_report::diagnostic;

use crate::exit::Exit;
use crate::globals::Globals;
use crate::input::Unreadable;

const EXIT_CODES: &str = "Exit codes: 0 nothing fails, 1 something fails, 2 could not run or could not read the input.";

/// Tells what the kubelet will do with a pod, before it is applied
#[derive(Parser)]
#[command(name = "podfate", version, after_help = EXIT_CODES, max_term_width = 120)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,

    #[command(flatten)]
    globals: Globals,
}

fn main() -> ExitCode {
    let usage_name = if plugin::is_running_as_one() { "kubectl podfate" } else { "podfate" };
    let matches = Cli::command().bin_name(usage_name).get_matches();
    let Cli { command, globals } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    globals.apply_color();
    let exit = command.run(&globals, Cli::command).unwrap_or_else(|error| {
        output::diagnostics(|out| write_error(out, &error));
        Exit::CouldNotRun
    });
    exit.into()
}

/// Writes the error that ended a command, with its source lines if it has any.
fn write_error(out: &mut dyn Write, error: &anyhow::Error) -> io::Result<()> {
    if let Some(Unreadable(problems)) = error.downcast_ref() {
        return diagnostic::problems(out, problems);
    }
    if let Some(problem) = error.downcast_ref() {
        return diagnostic::problems(out, std::slice::from_ref(problem));
    }
    diagnostic::error(out, &format!("{error:#}"))
}

#[test]
fn the_flags_do_not_clash() {
    Cli::command().debug_assert();
}
