//! Running other programs.

use anyhow::{Context, Result, ensure};
use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is at crates/xtask")
}

/// A program to run in `folder`, without what `cargo run` says about this crate.
/// Some build scripts watch those variables, and would make every switch between cargo and xtask a rebuild.
pub fn command(program: impl AsRef<OsStr>, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder);
    remove_variables(&mut command, &["CARGO_PKG_", "CARGO_MANIFEST_"]);
    command
}

/// The cargo that runs this task.
pub fn cargo(folder: &Path) -> Command {
    command(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()), folder)
}

/// Builds podfate as it is released.
pub fn release_binary() -> Result<PathBuf> {
    release_build("podfate")
}

/// Builds one of the workspace's programs, and finds the executable wherever cargo put it.
pub fn release_build(program: &str) -> Result<PathBuf> {
    let build = "build --release --locked --workspace --message-format=json-render-diagnostics --bin";
    let messages = output(cargo(root()).args(build.split(' ')).arg(program))?;
    let messages = serde_json::Deserializer::from_str(&messages).into_iter::<serde_json::Value>();
    let executables = messages.flatten().filter_map(|message| message["executable"].as_str().map(PathBuf::from));
    executables.last().context("cargo built no executable")
}

pub fn remove_variables(command: &mut Command, prefixes: &[&str]) {
    for (name, _) in env::vars_os() {
        if prefixes.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            command.env_remove(name);
        }
    }
}

pub fn run(command: &mut Command) -> Result<()> {
    output(command.stdout(Stdio::inherit())).map(drop)
}

/// What the program prints.
pub fn output(command: &mut Command) -> Result<String> {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let line = words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ");
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start `{line}`"))?;
    ensure!(output.status.success(), "`{line}` failed with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}
