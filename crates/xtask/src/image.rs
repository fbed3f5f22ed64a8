//! Writes the container image as an OCI archive, with no container engine.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tar::{Builder, EntryType, Header};

const ENTRYPOINT: &str = "/usr/local/bin/podfate";
const MANIFEST: &str = "application/vnd.oci.image.manifest.v1+json";

#[derive(clap::Args)]
pub struct Args {
    /// The Linux executable to pack [default: a fresh release build]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,

    /// Where to write the archive
    #[arg(long, value_name = "FILE", default_value = "target/podfate-image.tar")]
    output: PathBuf,

    /// The image's full name
    #[arg(long, value_name = "NAME:TAG", default_value = concat!("localhost/podfate:", env!("CARGO_PKG_VERSION")))]
    tag: String,
}

pub fn run(args: Args) -> Result<()> {
    let (_, version) = (args.tag.rsplit_once(':').filter(|(_, version)| !version.contains('/')))
        .with_context(|| format!("--tag {} is not NAME:TAG", args.tag))?;
    let binary = args.binary.map_or_else(crate::process::release_binary, Ok)?;
    let program = fs::read(&binary).with_context(|| format!("cannot read {}", binary.display()))?;
    let architecture = architecture(&program).with_context(|| format!("cannot pack {}", binary.display()))?;
    let layer = layer(&program, &shared_libraries(&binary)?)?;

    if let Some(folder) = args.output.parent() {
        fs::create_dir_all(folder)?;
    }
    let file = File::create(&args.output).with_context(|| format!("cannot write {}", args.output.display()))?;
    let mut archive = Builder::new(BufWriter::new(file));
    let layer = add_blob(&mut archive, "application/vnd.oci.image.layer.v1.tar", &layer)?;
    let config = json!({
        "architecture": architecture,
        "os": "linux",
        "config": {"Entrypoint": [ENTRYPOINT], "User": "65532:65532", "Env": ["PATH=/usr/local/bin"]},
        "rootfs": {"type": "layers", "diff_ids": [layer["digest"]]},
    });
    let config = add_blob(&mut archive, "application/vnd.oci.image.config.v1+json", config.to_string().as_bytes())?;
    let manifest = json!({"schemaVersion": 2, "mediaType": MANIFEST, "config": config, "layers": [layer]});
    let mut manifest = add_blob(&mut archive, MANIFEST, manifest.to_string().as_bytes())?;
    manifest["annotations"] =
        json!({"io.containerd.image.name": args.tag, "org.opencontainers.image.ref.name": version});
    for (name, content) in [
        ("oci-layout", json!({"imageLayoutVersion": "1.0.0"})),
        ("index.json", json!({"schemaVersion": 2, "manifests": [manifest]})),
        // What `docker load` reads.
        (
            "manifest.json",
            json!([{"Config": blob_path(&config), "RepoTags": [args.tag], "Layers": [blob_path(&layer)]}]),
        ),
    ] {
        add(&mut archive, Path::new(name), EntryType::Regular, 0o644, content.to_string().as_bytes())?;
    }
    archive.into_inner()?.flush()?;
    println!("{}: {}", args.output.display(), args.tag);
    Ok(())
}

/// Reads `e_machine` from the ELF header.
fn architecture(program: &[u8]) -> Result<&'static str> {
    ensure!(program.starts_with(b"\x7fELF"), "it is not a Linux executable");
    match program.get(18..20) {
        Some([62, 0]) => Ok("amd64"),
        Some([183, 0]) => Ok("arm64"),
        _ => bail!("it is built for neither amd64 nor arm64"),
    }
}

/// The loader and the libraries, at the paths where this machine has them. None for a static executable.
fn shared_libraries(binary: &Path) -> Result<Vec<PathBuf>> {
    let output = Command::new("ldd").arg(binary).output().context("cannot run ldd")?;
    let listing = String::from_utf8(output.stdout)?;
    if let Some(missing) = listing.lines().find(|line| line.contains("not found")) {
        bail!("{} needs a library that this machine lacks: {}", binary.display(), missing.trim());
    }
    let libraries = listing.lines().filter_map(|line| line.split_whitespace().find(|word| word.starts_with('/')));
    Ok(libraries.map(PathBuf::from).collect())
}

fn layer(program: &[u8], libraries: &[PathBuf]) -> Result<Vec<u8>> {
    let inside = |path: &Path| path.components().skip(1).collect::<PathBuf>();
    let entrypoint = Path::new(ENTRYPOINT);
    let files = libraries.iter().map(PathBuf::as_path).chain([entrypoint]);
    let folders: BTreeSet<_> = files.flat_map(|file| file.ancestors().skip(1)).map(inside).collect();

    let mut layer = Builder::new(Vec::new());
    for folder in folders.iter().filter(|folder| !folder.as_os_str().is_empty()) {
        add(&mut layer, folder, EntryType::Directory, 0o755, &[])?;
    }
    for library in libraries {
        add(&mut layer, &inside(library), EntryType::Regular, 0o755, &fs::read(library)?)?;
    }
    add(&mut layer, &inside(entrypoint), EntryType::Regular, 0o755, program)?;
    Ok(layer.into_inner()?)
}

/// Returns the blob's descriptor.
fn add_blob(archive: &mut Builder<impl Write>, media_type: &str, content: &[u8]) -> Result<Value> {
    let digest = format!("sha256:{:x}", Sha256::digest(content));
    let descriptor = json!({"mediaType": media_type, "digest": digest, "size": content.len()});
    add(archive, Path::new(&blob_path(&descriptor)), EntryType::Regular, 0o644, content)?;
    Ok(descriptor)
}

fn blob_path(descriptor: &Value) -> String {
    format!("blobs/{}", descriptor["digest"].as_str().unwrap_or_default().replace(':', "/"))
}

/// Owner and time are zero, so that one binary always gives one digest.
fn add(archive: &mut Builder<impl Write>, path: &Path, kind: EntryType, mode: u32, content: &[u8]) -> Result<()> {
    let mut header = Header::new_gnu();
    header.set_entry_type(kind);
    header.set_mode(mode);
    header.set_uid(0);
    header.set_gid(0);
    header.set_mtime(0);
    header.set_size(content.len() as u64);
    Ok(archive.append_data(&mut header, path, content)?)
}
