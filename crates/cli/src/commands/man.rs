//! `podfate man`

use std::fs;
use std::path::PathBuf;

use anyhow::Context;
use clap::ValueHint;

use crate::exit::Exit;

#[derive(clap::Args)]
pub struct Args {
    /// Where podfate.1 and a page for each command go, such as ~/.local/share/man/man1
    #[arg(value_hint = ValueHint::DirPath)]
    folder: PathBuf,
}

pub fn run(Args { folder }: Args, definition: clap::Command) -> anyhow::Result<Exit> {
    fs::create_dir_all(&folder)
        .and_then(|()| clap_mangen::generate_to(definition, &folder))
        .with_context(|| format!("cannot write the man pages into {}", folder.display()))?;
    Ok(Exit::Passed)
}
