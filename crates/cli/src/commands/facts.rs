//! `podfate facts`: the agent's probe, run once.

use podfate_report::{diagnostic, escape};

use crate::exit::Exit;
use crate::globals::Globals;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    node: podfate_agent::NodeArgs,

    /// The format of the object
    #[arg(short, long, value_name = "FORMAT", default_value = "yaml")]
    output: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Yaml,
    Json,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<Exit> {
    let node = podfate_agent::probe_once(&args.node, &globals.policy()?)?;
    match args.output {
        Format::Yaml => output::plain(|out| out.write_all(podfate_manifests::to_yaml(&node.facts).as_bytes()))?,
        Format::Json => output::json(&node.facts)?,
    }
    output::diagnostics(|out| {
        for gap in &node.gaps {
            writeln!(out, "not read: {}: {}", gap.source, escape::visible(&gap.cause))?;
        }
        node.audit.findings.iter().try_for_each(|finding| diagnostic::finding(out, finding, None, &[]))
    });
    Ok(Exit::failed_if(node.audit.fails_the_run))
}
