//! `podfate completions`

use clap_complete::Shell;

use crate::exit::Exit;
use crate::{output, plugin};

#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args, mut definition: clap::Command) -> anyhow::Result<Exit> {
    // The generator panics when a write fails, so it does not get the real stream.
    let mut script = Vec::new();
    let name = if plugin::is_running_as_one() { plugin::NAME } else { "podfate" };
    clap_complete::generate(args.shell, &mut definition, name, &mut script);
    output::plain(|out| out.write_all(&script))?;
    Ok(Exit::Passed)
}
