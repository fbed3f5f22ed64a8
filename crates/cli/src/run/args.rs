//! The flags of `check` and `what-if`.

use std::path::PathBuf;

use clap::ValueHint;

use crate::cluster::ClusterArgs;
use crate::config::ConfigArgs;
use crate::images::SourceArgs;
use crate::live::ConnectionArgs;
use crate::render::RenderArgs;

#[derive(clap::Args)]
#[group(skip)]
pub struct RunArgs {
    /// A repository, or files, folders, charts and kustomizations in one, or - for standard input
    #[arg(required_unless_present = "live", value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub(super) paths: Vec<PathBuf>,

    #[command(flatten)]
    pub cluster: ClusterArgs,

    /// One cluster, or a folder with a file or subfolder for each, judged apart; may be repeated
    #[arg(long, value_name = "FILE|DIR", value_hint = ValueHint::AnyPath)]
    pub(super) clusters: Vec<PathBuf>,

    #[command(flatten)]
    pub config: ConfigArgs,

    /// The report's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    pub(super) output: Format,

    /// Also write the report in another format, as in sarif=podfate.sarif; may be repeated
    #[arg(long, value_name = "FORMAT=FILE", value_parser = format_and_file)]
    pub(super) report: Vec<(Format, PathBuf)>,

    /// A file of --write-baseline or an earlier `-o json` report, whose findings are shown as known and do not fail the run
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) baseline: Option<PathBuf>,

    /// Save this run's findings as a baseline, and do not fail for them
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) write_baseline: Option<PathBuf>,

    /// Exit 0, not 2, when the input holds no workload
    #[arg(long)]
    pub(super) allow_empty: bool,

    /// List every workload and place, and what was assumed to exist
    #[arg(short, long)]
    pub(super) verbose: bool,

    /// Read the images first, as `podfate images` does; with =files, also their layers
    #[arg(long, value_name = "DEPTH", num_args = 0..=1, require_equals = true, default_missing_value = "config")]
    pub(super) resolve_images: Option<ImageDepth>,

    #[command(flatten)]
    pub(super) sources: SourceArgs,

    #[command(flatten)]
    pub render: RenderArgs,

    /// Read the cluster of the current context, and without a PATH its workloads too
    #[arg(long, conflicts_with = "clusters", help_heading = "Live cluster")]
    pub(super) live: bool,

    /// Judge the workloads of every namespace
    #[arg(short = 'A', long, requires = "live", conflicts_with_all = ["paths", "namespace"], help_heading = "Live cluster")]
    pub(super) all_namespaces: bool,

    /// Judge only the workloads with these labels, as in app=web
    #[arg(
        short = 'l',
        long,
        value_name = "SELECTOR",
        requires = "live",
        conflicts_with = "paths",
        help_heading = "Live cluster"
    )]
    pub(super) selector: Option<String>,

    /// Do not ask the kubelets for their configuration; use only what the agents have published
    #[arg(long, requires = "live", help_heading = "Live cluster")]
    pub(super) skip_kubelets: bool,

    /// Also read the namespaces' Secrets, for their names and keys; no value is kept
    #[arg(long, requires = "live", help_heading = "Live cluster")]
    pub(super) secret_keys: bool,

    #[command(flatten)]
    pub(super) connection: ConnectionArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum ImageDepth {
    Config,
    Files,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    Json,
    Sarif,
    Junit,
    Github,
    Markdown,
    Html,
}

fn format_and_file(text: &str) -> Result<(Format, PathBuf), String> {
    let (format, file) = text.split_once('=').ok_or("expected FORMAT=FILE, such as sarif=podfate.sarif")?;
    Ok((clap::ValueEnum::from_str(format, false)?, file.into()))
}
