//! Builds the component, to the same bytes wherever the checkout and the compiler are.

use crate::process::{command, remove_variables, root, run};
use crate::{sources, toolchain};
use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use std::fs;
use std::path::Path;

const COMPONENT: &str = "policies/podfate.wasm";

/// `core` and `alloc` are built from source, so that the compiler needs no WebAssembly target installed.
const BUILD: &str =
    "build --locked --release --package podfate-component --target wasm32-wasip2 -Zbuild-std=core,alloc";

/// Panic locations would put this machine's paths into the component.
const RUSTFLAGS: &str = "-Zlocation-detail=none";

#[derive(clap::Args)]
pub struct Args {
    /// Write nothing: build a copy of the sources in another folder, and fail unless the bytes are the same.
    #[arg(long)]
    check: bool,
}

pub fn build(args: &Args) -> Result<()> {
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

fn compile(root: &Path) -> Result<Vec<u8>> {
    let (bin, stamp) = (toolchain::find_or_install()?, stamp(root)?);
    let target = root.join("policies/target/component");
    let mut cargo = command(bin.join("cargo"), &root.join("policies"));
    remove_variables(&mut cargo, &["RUSTC", "CARGO_PROFILE_", "CARGO_INCREMENTAL", "CARGO_BUILD_INCREMENTAL"]);
    cargo.env("RUSTC", bin.join("rustc")).env("RUSTC_BOOTSTRAP", "1").env("CARGO_ENCODED_RUSTFLAGS", RUSTFLAGS);
    run(cargo.args(BUILD.split(' ')).arg("--target-dir").arg(&target))?;
    Ok([fs::read(target.join("wasm32-wasip2/release/podfate_component.wasm"))?, stamp].concat())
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
