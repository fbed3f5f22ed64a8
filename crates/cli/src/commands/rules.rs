//! `podfate rules`

use anyhow::anyhow;
use podfate_api::RulesRequest;
use podfate_host::Error;
use podfate_report::rules;

use crate::exit::Exit;
use crate::globals::Globals;
use crate::output::{self, TextOrJson};

#[derive(clap::Args)]
pub struct Args {
    /// The rule to explain, as a finding names it [default: list them all]
    id: Option<String>,

    /// The answer's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: TextOrJson,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<Exit> {
    let answer = globals.policy()?.ask(&RulesRequest { id: args.id.clone() }).map_err(|error| match error {
        Error::Input(fault) => anyhow!(fault.message),
        error => error.into(),
    })?;
    match args.output {
        TextOrJson::Json => output::json(&answer)?,
        TextOrJson::Text if args.id.is_some() => output::styled(|out| rules::write_help(out, &answer.rules))?,
        TextOrJson::Text => output::styled(|out| rules::write_list(out, &answer.rules))?,
    }
    Ok(Exit::Passed)
}
