//! `podfate images --files` on a large image, beside unzipping its layer.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::scaling::LINEAR;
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
    on_one_base(&folder)
}

/// Images that each add a small layer to the large one.
fn on_one_base(folder: &Folder) -> Result<()> {
    let base: Value = folder.read("image/config.json").parse()?;
    let mut listed = Vec::new();
    for number in 0..30 {
        let (layer, mut config) = (format!("{number}.tar"), base.clone());
        // An empty tar of a length of its own.
        folder.write(&format!("image/{layer}"), vec![0; 1024 + 512 * number]);
        let digest = output(&mut folder.program("sha256sum", &[&format!("image/{layer}")]))?;
        config["rootfs"]["diff_ids"] = json!([base["rootfs"]["diff_ids"][0], format!("sha256:{digest:.64}")]);
        folder.write(&format!("image/{number}.json"), config.to_string());
        let tags = [format!("example.com/large:{number}")];
        listed.push(json!({"Config": format!("{number}.json"), "RepoTags": tags, "Layers": ["layer.tar.gz", layer]}));
    }
    folder.write("image/manifest.json", json!(listed).to_string());
    let commands = [3, 30].map(|count| {
        let pods = (0..count)
            .map(|it| format!("---\n{}\n", POD.replace(":1", &format!(":{it}")).replace("web", &format!("web-{it}"))));
        folder.write(&format!("{count}.yaml"), String::from_iter(pods));
        folder.command(&["images", &format!("{count}.yaml"), "--files", "--offline", "--archive", "image"])
    });
    let [few, many] = medians(folder, commands.each_ref(), 1)?;
    compare(
        "`images --files`, 30 images on that layer",
        "CPU, ms",
        many.seconds * 1e3,
        ("3", few.seconds * 1e3),
        LINEAR,
    );
    Ok(())
}
