//! `podfate policy`: the component's identity, and its bytes for other hosts.

mod kubewarden;
mod wapc;

use std::borrow::Cow;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::ValueHint;
use podfate_host::{Description, Policy};
use podfate_report::escape::visible;
use serde::Serialize;

use crate::exit::Exit;
use crate::globals::Globals;
use crate::output::{self, TextOrJson};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Show the policy's digest, version and rules
    Info {
        /// The report's format
        #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
        output: TextOrJson,
    },
    /// Write the policy to a file, for another host to load
    Export {
        /// What to write
        #[arg(long, value_enum, default_value = "component")]
        format: Format,

        /// Where to write it; `-` is stdout
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
    },
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    /// The WebAssembly component, byte for byte
    Component,
    /// A Kubewarden policy module, made from the component's compiled code
    Kubewarden,
}

#[derive(Serialize)]
struct Info<'a> {
    sha256: &'a str,
    #[serde(flatten)]
    description: &'a Description,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<Exit> {
    let policy = globals.policy()?;
    match args.action {
        Action::Info { output } => info(&policy, output)?,
        Action::Export { format, file } => export(&policy, format, &file)?,
    }
    Ok(Exit::Passed)
}

fn info(policy: &Policy, format: TextOrJson) -> anyhow::Result<()> {
    let (sha256, description) = (policy.sha256(), &policy.describe()?);
    if format == TextOrJson::Json {
        return output::json(&Info { sha256, description });
    }
    output::plain(|out| {
        writeln!(out, "sha256:     {sha256}")?;
        writeln!(out, "version:    {}", visible(&description.version))?;
        writeln!(out, "kubelets:   {}", visible(&description.kubelet_versions.join(", ")))?;
        writeln!(out, "operations: {}", visible(&description.operations.join(", ")))?;
        writeln!(out)?;
        let rows: Vec<_> = description.rules.iter().map(|it| [it.id.as_str(), &it.source, &it.summary]).collect();
        podfate_report::rules::write_table(out, &rows)
    })
}

fn export(policy: &Policy, format: Format, file: &Path) -> anyhow::Result<()> {
    let bytes = match format {
        Format::Component => Cow::Borrowed(policy.bytes()),
        Format::Kubewarden => Cow::Owned(kubewarden::module(policy)?),
    };
    if file == Path::new("-") {
        ensure!(!io::stdout().is_terminal(), "the policy is binary: name a file, or redirect stdout");
        return output::plain(|out| out.write_all(&bytes));
    }
    std::fs::write(file, bytes).with_context(|| format!("cannot write {}", file.display()))
}
