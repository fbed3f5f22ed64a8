//! `podfate check`

use podfate_api::FailOn;

use crate::exit::Exit;
use crate::fail_on;
use crate::globals::Globals;
use crate::run::{self, RunArgs};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,

    /// Judge the change since this git revision: what it deployed runs now, and only new findings fail the run
    #[arg(long, value_name = "REV", requires = "paths")]
    since: Option<String>,

    /// Exit 1 on this verdict or a worse one [default: unschedulable]
    #[arg(long, value_name = "VERDICT", value_parser = fail_on::parser(fail_on::VERDICTS))]
    fail_on: Option<FailOn>,
}

pub fn run(mut args: Args, globals: &Globals) -> anyhow::Result<Exit> {
    args.run.render.since = args.since;
    let config = args.run.config.load()?;
    run::run(&args.run, globals, &config, None, args.fail_on.or(config.fail_on()))
}
