//! The one compiler that gives the released bytes. It builds only the component.

use crate::process::{command, output, root, run};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::{env, fs};

pub const VERSION: &str = "1.96.0";

/// The folder of its `cargo` and `rustc`: conda-forge's build where micromamba is at hand, and otherwise rustup's.
pub fn find_or_install() -> Result<PathBuf> {
    let cache = env::var_os("XDG_CACHE_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    let cache = cache.or_else(|| Some(env::home_dir()?.join(".cache"))).context("there is no home folder")?;
    let prefix = cache.join(format!("podfate/rust-{VERSION}"));
    if prefix.join("bin/cargo").exists() && prefix.join("lib/rustlib/src/rust/library").exists() {
        return Ok(prefix.join("bin"));
    }
    let is_conda_platform = cfg!(all(target_os = "linux", target_arch = "x86_64"));
    if is_conda_platform && output(command("micromamba", root()).arg("--version")).is_ok() {
        return install_from_conda_forge(&prefix);
    }
    install_with_rustup().with_context(|| format!("the component needs Rust {VERSION}, from rustup or micromamba"))
}

fn install_from_conda_forge(prefix: &Path) -> Result<PathBuf> {
    if prefix.exists() {
        fs::remove_dir_all(prefix).with_context(|| format!("cannot clear the unfinished {}", prefix.display()))?;
    }
    let packages = ["rust", "rust-src", "rust-std-x86_64-unknown-linux-gnu"].map(|name| format!("{name}={VERSION}"));
    let create = ["create", "--quiet", "--yes", "--no-deps", "--channel", "conda-forge", "--prefix"];
    run(command("micromamba", root()).args(create).arg(prefix).args(packages))?;
    Ok(prefix.join("bin"))
}

fn install_with_rustup() -> Result<PathBuf> {
    let install = ["toolchain", "install", VERSION, "--no-self-update", "--profile=minimal", "--component=rust-src"];
    run(command("rustup", root()).args(install))?;
    let cargo = output(command("rustup", root()).args(["which", "--toolchain", VERSION, "cargo"]))?;
    Ok(Path::new(cargo.trim()).parent().context("rustup named no cargo")?.into())
}
