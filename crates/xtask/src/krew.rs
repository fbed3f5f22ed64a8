//! Completes the krew manifest with the archives of a release.

use crate::dist::{self, VERSION};
use anyhow::{Result, ensure};
use serde_json::json;
use sha2::{Digest, Sha256};
use std::fs;
use std::path::PathBuf;

const HEAD: &str = include_str!("../../../deploy/krew/podfate.yaml");

/// Rust's name, which the archives bear, and Go's, which krew selects by.
const SYSTEMS: [(&str, &str); 3] = [("linux", "linux"), ("macos", "darwin"), ("windows", "windows")];
const ARCHITECTURES: [(&str, &str); 2] = [("x86_64", "amd64"), ("aarch64", "arm64")];

#[derive(clap::Args)]
pub struct Args {
    /// The address of the folder that the archives will be downloaded from
    #[arg(long, value_name = "URL")]
    url: String,

    /// The folder that holds the archives now
    #[arg(long, value_name = "FOLDER", default_value = "target/dist")]
    archives: PathBuf,
}

pub fn manifest(args: &Args) -> Result<String> {
    let mut platforms = String::new();
    for ((os, go_os), (arch, go_arch)) in SYSTEMS.into_iter().flat_map(|os| ARCHITECTURES.map(|arch| (os, arch))) {
        let name = dist::name(os, arch);
        let path = args.archives.join(format!("{name}.tar.gz"));
        if !path.exists() {
            continue;
        }
        let bin = if os == "windows" { "kubectl-podfate.exe" } else { "kubectl-podfate" };
        let platform = json!({
            "selector": {"matchLabels": {"os": go_os, "arch": go_arch}},
            "uri": format!("{}/{name}.tar.gz", args.url.trim_end_matches('/')),
            "sha256": format!("{:x}", Sha256::digest(fs::read(path)?)),
            "files": [{"from": format!("{name}/{bin}"), "to": "."}, {"from": format!("{name}/LICENSE"), "to": "."}],
            "bin": bin,
        });
        platforms += &format!("    - {platform}\n");
    }
    ensure!(!platforms.is_empty(), "{} holds no archive of {VERSION}: run `cargo xtask dist`", args.archives.display());
    let head: String = HEAD.lines().filter(|line| !line.starts_with('#')).flat_map(|line| [line, "\n"]).collect();
    Ok(format!("{head}  version: v{VERSION}\n  platforms:\n{platforms}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_archive_becomes_a_platform_under_gos_names() {
        let folder = tempfile::tempdir().unwrap();
        let args = Args { url: "https://example.com/v1/".into(), archives: folder.path().into() };
        assert!(manifest(&args).unwrap_err().to_string().contains("holds no archive"));

        for (os, arch) in [("macos", "aarch64"), ("windows", "x86_64")] {
            fs::write(folder.path().join(format!("{}.tar.gz", dist::name(os, arch))), "").unwrap();
        }
        let text = manifest(&args).unwrap();
        let lines = text.split_once("  platforms:\n").unwrap().1.lines();
        let platforms: Vec<serde_json::Value> = lines.map(|line| line["    - ".len()..].parse().unwrap()).collect();
        let [macos, windows] = &platforms[..] else { panic!("{text}") };
        assert_eq!(macos["selector"]["matchLabels"], json!({"os": "darwin", "arch": "arm64"}));
        assert_eq!(macos["uri"], format!("https://example.com/v1/podfate-{VERSION}-macos-aarch64.tar.gz"));
        assert_eq!(macos["sha256"], "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
        assert_eq!(windows["bin"], "kubectl-podfate.exe");
    }
}
