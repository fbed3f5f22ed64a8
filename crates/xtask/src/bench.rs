//! Builds what tests/bench measures, and runs it.

use crate::process::{command, release_binary, release_build, root, run};
use anyhow::Result;
use std::path::{self, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The executable to measure [default: a fresh release build]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,

    /// Rows, then their flags: one, many, policies, repository, scaling, memory, native, images, webhook, agent (the default is these), limits, soak
    #[arg(trailing_var_arg = true)]
    rows: Vec<String>,
}

pub fn measure(args: Args) -> Result<()> {
    let binary = path::absolute(args.binary.map_or_else(release_binary, Ok)?)?;
    run(command(release_build("podfate-bench")?, root()).arg("--binary").arg(binary).args(args.rows))
}
