//! Builds the component, to the same bytes wherever the checkout and the compiler are.

use crate::process::{command, remove_variables, root, run};
use crate::{sources, toolchain};
use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

const COMPONENT: &str = "policies/podfate.wasm";
const TARGET: &str = "policies/target/component";

/// `core` and `alloc` are built from source, so that the compiler needs no WebAssembly target installed.
/// Their small sort saves half a megabyte.
const BUILD: &str = "--locked --release --package podfate-component --target wasm32-wasip2 -Zbuild-std=core,alloc \
                     -Zbuild-std-features=optimize_for_size";

/// Panic locations would put this machine's paths into the component.
const RUSTFLAGS: &str = "-Zlocation-detail=none";

#[derive(clap::Args)]
pub struct Args {
    /// Write nothing: build a copy of the sources in another folder, and fail unless the bytes are the same.
    #[arg(long)]
    check: bool,

    /// Write nothing: run clippy on the component, whose glue exists only for WebAssembly.
    #[arg(long, conflicts_with = "check")]
    clippy: bool,
}

pub fn build(args: &Args) -> Result<()> {
    if args.clippy {
        return run(cargo_for_wasm(root(), "clippy")?.args(["--", "-D", "warnings"]));
    }
    let path = root().join(COMPONENT);
    let built = if args.check { compile_a_copy()? } else { compile(root())? };
    let is_current = fs::read(&path).is_ok_and(|present| present == built);
    let sha256 = format!("{:x}", Sha256::digest(&built));
    if !is_current {
        ensure!(!args.check, "{COMPONENT} differs from a fresh build ({sha256}): run `cargo xtask policy`");
        fs::write(&path, built).with_context(|| format!("cannot write {COMPONENT}"))?;
    }
    println!("{sha256}  {COMPONENT}");
    Ok(())
}

fn stamp(root: &Path) -> Result<Vec<u8>> {
    sources::stamp(root, &[toolchain::VERSION, BUILD, RUSTFLAGS].join("\n"))
}

fn cargo_for_wasm(root: &Path, verb: &str) -> Result<Command> {
    let bin = toolchain::find_or_install()?;
    let mut cargo = command(bin.join("cargo"), &root.join("policies"));
    remove_variables(&mut cargo, &["RUSTC", "CARGO_PROFILE_", "CARGO_INCREMENTAL", "CARGO_BUILD_INCREMENTAL"]);
    let inherited = env::var_os("PATH").unwrap_or_default();
    cargo.env("PATH", env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&inherited)))?);
    cargo.env("RUSTC", bin.join("rustc")).env("RUSTC_BOOTSTRAP", "1").env("CARGO_ENCODED_RUSTFLAGS", RUSTFLAGS);
    cargo.arg(verb).args(BUILD.split(' ')).arg("--target-dir").arg(root.join(TARGET));
    Ok(cargo)
}

fn compile(root: &Path) -> Result<Vec<u8>> {
    let stamp = stamp(root)?;
    run(&mut cargo_for_wasm(root, "build")?)?;
    Ok([fs::read(root.join(TARGET).join("wasm32-wasip2/release/podfate_component.wasm"))?, stamp].concat())
}

fn compile_a_copy() -> Result<Vec<u8>> {
    let copy = tempfile::tempdir()?;
    for file in sources::list(root())? {
        let destination = copy.path().join(&file);
        fs::create_dir_all(destination.parent().unwrap_or(copy.path()))?;
        fs::copy(root().join(file), destination)?;
    }
    compile(copy.path())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_component_was_built_from_these_sources() {
        let is_fresh = fs::read(root().join(COMPONENT)).unwrap().ends_with(&stamp(root()).unwrap());
        assert!(is_fresh, "{COMPONENT} is stale: run `cargo xtask policy`");
    }
}
