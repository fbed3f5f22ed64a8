//! `podfate rules`

use anyhow::anyhow;
use podfate_host::Error;
use podfate_report::rules::{OPERATION, Rules};
use serde::Deserialize;
use serde_json::json;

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
    let policy = globals.policy_with(OPERATION, "podfate rules")?;
    let request = args.id.as_ref().map_or(json!({}), |id| json!({"id": id}));
    let answer = policy.call(OPERATION, &request).map_err(|error| match error {
        Error::Input(fault) => anyhow!(fault.message),
        error => error.into(),
    })?;
    let rules = Rules::deserialize(&answer)?;
    match args.output {
        TextOrJson::Json => output::json(&answer)?,
        TextOrJson::Text if args.id.is_some() => output::styled(|out| rules.write_help(out))?,
        TextOrJson::Text => output::styled(|out| rules.write_list(out))?,
    }
    Ok(Exit::Passed)
}
