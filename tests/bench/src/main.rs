//! Measures podfate beside its peers, under load and at its limits. `cargo xtask bench` builds and runs it.
#![cfg_attr(not(target_os = "linux"), no_main)]
#![cfg(target_os = "linux")]

mod admission_policies;
mod client;
mod common;
mod fixtures;
mod rows;
mod server;
mod table;
mod trials;
mod usage;

// The stand-ins of the servers' own tests.
#[allow(dead_code)]
#[path = "../../../crates/cli/tests/webhook/api_server.rs"]
mod api_server;
#[allow(dead_code)]
#[path = "../../../crates/cli/tests/agent/mock_cluster.rs"]
mod mock_cluster;
#[allow(dead_code)]
#[path = "../../../crates/cli/tests/agent/mock_node.rs"]
mod mock_node;
#[allow(dead_code)]
#[path = "../../../crates/cli/tests/agent/mock_nri.rs"]
mod mock_nri;
#[allow(dead_code)]
#[path = "../../../crates/cli/tests/agent/protobuf.rs"]
mod protobuf;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Parser;

#[derive(Parser)]
#[command(about)]
struct Args {
    /// The executable to measure
    #[arg(long, value_name = "FILE")]
    binary: PathBuf,

    /// How long a server is kept under load [default: 10 for webhook, 600 for soak]
    #[arg(long)]
    seconds: Option<u64>,

    #[arg(default_values = ["one", "many", "policies", "repository", "scaling", "memory", "native", "images", "webhook", "agent"])]
    rows: Vec<Row>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Row {
    /// `check` on one Deployment, beside conftest
    One,
    /// `check` on 5,000 Deployments: beside conftest, with a finding each, and on 480 pools
    Many,
    /// The same under 50 admission policies
    Policies,
    /// `check .` on a Flux repository, beside its renderers and beside its own first run
    Repository,
    /// Ten times each kind of input, and 5,000 nodes
    Scaling,
    /// The memory for a large cluster, from a file and with `--live`
    Memory,
    /// The component beside the same rules built natively
    Native,
    /// A large image's files, beside gzip
    Images,
    /// The webhook beside OPA's server
    Webhook,
    /// The agent on a full node
    Agent,
    /// Each input limit, just under and just over. Fails if one does not hold.
    Limits,
    /// The same for the limits on images
    ImageLimits,
    /// The webhook under a long load with bad requests and a changing cluster. Fails on a wrong answer or a leak.
    Soak,
}

fn main() -> Result<()> {
    match &std::env::args().collect::<Vec<_>>()[1..] {
        [role, rest @ ..] if role == usage::ROLE => return usage::supervise(rest),
        [role, cluster, workloads] if role == rows::native::ROLE => {
            return rows::native::check_all(cluster, workloads);
        }
        _ => {}
    }
    let args = Args::parse();
    let binary = args.binary.canonicalize().with_context(|| format!("cannot find {}", args.binary.display()))?;
    common::PODFATE.get_or_init(|| binary);
    let seconds = |default| Duration::from_secs(args.seconds.unwrap_or(default));
    table::begin()?;
    args.rows.iter().try_for_each(|row| match row {
        Row::One => rows::check::one(),
        Row::Many => rows::check::many(),
        Row::Policies => rows::check::under_policies(),
        Row::Repository => rows::repository::run(),
        Row::Scaling => rows::scaling::run(),
        Row::Memory => rows::memory::run(),
        Row::Native => rows::native::run(),
        Row::Images => rows::images::run(),
        Row::Webhook => rows::webhook::run(seconds(10)),
        Row::Agent => rows::agent::run(),
        Row::Limits => rows::limits::run(),
        Row::ImageLimits => rows::image_limits::run(),
        Row::Soak => rows::soak::run(seconds(600)),
    })
}
