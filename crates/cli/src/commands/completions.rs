//! `podfate completions`

use clap::CommandFactory;
use clap_complete::Shell;

use crate::exit::Exit;
use crate::globals::Globals;
use crate::{Cli, PLUGIN_NAME, output, runs_as_plugin};

#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args, _: &Globals) -> anyhow::Result<Exit> {
    // The generator panics when a write fails, so it does not get the real stream.
    let mut script = Vec::new();
    let name = if runs_as_plugin() { PLUGIN_NAME } else { "podfate" };
    clap_complete::generate(args.shell, &mut Cli::command(), name, &mut script);
    output::plain(|out| out.write_all(&script))?;
    Ok(Exit::Passed)
}
