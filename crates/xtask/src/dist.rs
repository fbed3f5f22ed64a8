//! Writes the release archive for this machine's platform.

use crate::process::{command, output, release_binary, root, run};
use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};
use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Taken from the checkout as they are.
const COPIED: [&str; 7] = ["LICENSE", "README.md", "deploy/kubewarden", "docs", "examples", "schema", "wit"];

const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "podfate.bash"),
    ("elvish", "podfate.elv"),
    ("fish", "podfate.fish"),
    ("powershell", "_podfate.ps1"),
    ("zsh", "_podfate"),
];

#[derive(clap::Args)]
pub struct Args {
    /// The executable to pack, which must run on this machine [default: a fresh release build]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,

    /// Where to write the archive and its checksum
    #[arg(long, value_name = "FOLDER", default_value = "target/dist")]
    output: PathBuf,
}

/// The archive's name without its extension, and the folder in it.
pub fn name(os: &str, arch: &str) -> String {
    format!("podfate-{VERSION}-{os}-{arch}")
}

pub fn build(args: Args) -> Result<()> {
    let binary = args.binary.map_or_else(release_binary, Ok)?;
    let stage = tempfile::tempdir()?;
    gather(&binary, stage.path())?;
    let sums = files(stage.path())?.iter().map(|file| checksum_line(stage.path(), file)).collect::<Result<String>>()?;
    fs::write(stage.path().join("SHA256SUMS"), sums)?;

    let (folder, archive) = (name(OS, ARCH), format!("{}.tar.gz", name(OS, ARCH)));
    let path = args.output.join(&archive);
    fs::create_dir_all(&args.output)?;
    let file = File::create(&path).with_context(|| format!("cannot write {}", path.display()))?;
    let mut tar = tar::Builder::new(GzEncoder::new(file, Compression::default()));
    tar.mode(tar::HeaderMode::Deterministic);
    for file in files(stage.path())? {
        tar.append_path_with_name(stage.path().join(&file), format!("{folder}/{file}"))?;
    }
    tar.into_inner()?.finish()?;
    fs::write(args.output.join(format!("{archive}.sha256")), checksum_line(&args.output, &archive)?)?;
    println!("{}", path.display());
    Ok(())
}

fn gather(binary: &Path, stage: &Path) -> Result<()> {
    // A copy, because krew refuses an archive that holds a link.
    for name in ["podfate", "kubectl-podfate"] {
        copy(binary, &stage.join(format!("{name}{EXE_SUFFIX}")))?;
    }
    for path in COPIED {
        for file in files_within(root(), path)? {
            copy(&root().join(&file), &stage.join(&file))?;
        }
    }
    // The binary writes the rest, so nothing in the archive can disagree with it.
    let podfate = || command(stage.join(format!("podfate{EXE_SUFFIX}")), stage);
    run(podfate().args(["policy", "export", "podfate.wasm"]))?;
    run(podfate().args(["policy", "export", "--format", "kubewarden", "podfate-kubewarden.wasm"]))?;
    run(podfate().args(["man", "man"]))?;
    fs::create_dir(stage.join("completions"))?;
    for (shell, file) in COMPLETIONS {
        fs::write(stage.join("completions").join(file), output(podfate().args(["completions", shell]))?)?;
    }
    Ok(())
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to.parent().context("a staged file has a folder")?)?;
    fs::copy(from, to).map(drop).with_context(|| format!("cannot copy {}", from.display()))
}

fn files(folder: &Path) -> Result<Vec<String>> {
    files_within(folder, "")
}

/// The files at or under `path`, named from `base` with forward slashes, without what running the examples leaves.
fn files_within(base: &Path, path: &str) -> Result<Vec<String>> {
    let walk = WalkDir::new(base.join(path)).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| !["node_modules", "__pycache__"].iter().any(|n| entry.file_name() == *n)) {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(base)?.to_string_lossy().replace('\\', "/"));
        }
    }
    Ok(files)
}

/// As `sha256sum` writes it.
fn checksum_line(folder: &Path, file: &str) -> Result<String> {
    Ok(format!("{:x}  {file}\n", Sha256::digest(fs::read(folder.join(file))?)))
}
