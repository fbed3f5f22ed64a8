//! `podfate images --files` on a large image, beside unzipping its layer.

use anyhow::{Result, ensure};

use crate::common::{Folder, output};
use crate::table::{Target, compare, state};
use crate::usage::medians;

/// This machine's own programs, libraries and documents make a layer as untidy as a real image's.
const BUILD: &str = r#"
    set -e
    find /usr /opt "$SYSROOT" -xdev -readable -size -200M -printf '%s %p\0' 2>/dev/null |
        awk -v RS='\0' -v ORS='\0' '{ sum += $1; sub(/^[0-9]+ /, ""); print } sum > 2^30 { exit }' >names
    tar --create --no-recursion --null --files-from names --file layer.tar 2>/dev/null
    digest=$(sha256sum layer.tar | cut -d' ' -f1)
    wc -c <layer.tar
    mkdir image
    gzip <layer.tar >image/layer.tar.gz
    rm layer.tar
    echo '[{"Config": "config.json", "RepoTags": ["example.com/large:1"], "Layers": ["layer.tar.gz"]}]' >image/manifest.json
    echo '{"os": "linux", "architecture": "amd64", "config": {"Cmd": ["/usr/bin/env"]},
           "rootfs": {"type": "layers", "diff_ids": ["sha256:'$digest'"]}}' >image/config.json
"#;
const POD: &str = "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: 'example.com/large:1'}]}}";

pub fn run() -> Result<()> {
    let folder = Folder::with(&[("pod.yaml", POD)]);
    let sysroot = output(std::process::Command::new("rustc").args(["--print", "sysroot"]))?;
    let size: u64 = output(folder.program("sh", &["-c", BUILD]).env("SYSROOT", sysroot.trim()))?.trim().parse()?;
    ensure!(size >= 1 << 30, "this machine has only {size} bytes of files to make an image of");
    let podfate = folder.command(&["images", "pod.yaml", "--files", "--offline", "--archive", "image"]);
    let gzip = folder.program("sh", &["-c", "gzip -dc image/layer.tar.gz >/dev/null && echo done"]);
    let [theirs, ours] = medians(&folder, [&gzip, &podfate], 3)?;
    ensure!(folder.read("stdout").contains("/usr:"), "podfate read no file: {}", folder.read("stdout"));
    let work = "`images --files`, a layer of 1 GiB";
    compare(work, "CPU, ms", ours.seconds * 1e3, ("gzip -dc", theirs.seconds * 1e3), Target::AtMost(2.0));
    state(work, "peak memory, MiB", ours.mebibytes, Target::AtMost(100.0));
    Ok(())
}
