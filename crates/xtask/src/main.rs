//! Builds, tests and packages podfate: `cargo xtask --help`.

mod bench;
mod dist;
mod image;
mod krew;
mod policy;
mod process;
mod sources;
mod toolchain;

use anyhow::Result;
use clap::Parser;
use process::{cargo, root, run};

/// Builds, tests and packages podfate.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the tests of the rules and of the hosts. Needs only Rust.
    Test,
    /// Rebuild policies/podfate.wasm, reproducibly.
    Policy(policy::Args),
    /// Measure podfate beside conftest and OPA, under load and at its limits. Needs Linux and micromamba.
    Bench(bench::Args),
    /// Write the release archive for this machine's platform.
    Dist(dist::Args),
    /// Print the krew manifest for a release's archives.
    Krew(krew::Args),
    /// Write the container image as an OCI archive.
    Image(image::Args),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Test => test(),
        Task::Policy(args) => policy::build(&args),
        Task::Bench(args) => bench::measure(args),
        Task::Dist(args) => dist::build(args),
        Task::Krew(args) => krew::manifest(&args).map(|manifest| print!("{manifest}")),
        Task::Image(args) => image::run(args),
    }
}

fn test() -> Result<()> {
    let test = ["test", "--locked", "--no-fail-fast"];
    let rules = run(cargo(&root().join("policies")).args(test));
    let hosts = run(cargo(root()).args(test).arg("--workspace"));
    rules.and(hosts)
}
