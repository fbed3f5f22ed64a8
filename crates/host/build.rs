//! Precompiles the component and takes its digest, so that neither is done when podfate starts. Also hands the WIT to
//! Wasmtime's generator of bindings.

use flate2::Compression;
use flate2::write::DeflateEncoder;
use sha2::{Digest, Sha256};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

#[path = "src/settings.rs"]
mod settings;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let component = read_linked(Path::new("podfate.wasm"))?;
    let wit = String::from_utf8(read_linked(Path::new("policy.wit"))?)?;
    fs::write(
        out.join("bindings.rs"),
        format!("wasmtime::component::bindgen!({{inline: {wit:?}, world: \"policy\"}});"),
    )?;
    let target = env::var("TARGET")?;
    let code = precompile(&component, &target).unwrap_or_else(|error| {
        println!("cargo::warning=the policy will be compiled when it is first used: {error}");
        Vec::new()
    });
    println!("cargo::rustc-env=COMPONENT_SHA256={:x}", Sha256::digest(&component));
    let mut packed = DeflateEncoder::new(fs::File::create(out.join("podfate.wasm.deflate"))?, Compression::new(2));
    packed.write_all(&component)?;
    packed.finish()?;
    fs::write(out.join("podfate.cwasm"), code)?;
    Ok(())
}

/// Reads a file of the repository. `path` is a link in a checkout and the file itself in a package.
fn read_linked(path: &Path) -> Result<Vec<u8>, String> {
    println!("cargo::rerun-if-changed={}", path.display());
    let bytes = fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    match str::from_utf8(&bytes) {
        // Where git cannot make links, it writes the target's name instead.
        Ok(target) if target.starts_with("../") => read_linked(Path::new(target)),
        _ => Ok(bytes),
    }
}

fn precompile(component: &[u8], target: &str) -> wasmtime::Result<Vec<u8>> {
    let mut config = settings::config(target.contains("windows"));
    // A named target turns off CPU detection, so the code also runs on machines older than this one.
    config.target(target)?;
    wasmtime::Engine::new(&config)?.precompile_component(component)
}
