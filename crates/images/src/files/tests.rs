use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};
use tar::EntryType;

use super::Files;
use crate::facts::Platform;
use crate::fuzzing::Blobs;
use crate::manifests::Config;

/// `name/` is a folder, `name -> target` a link, `name => target` a hard link, and `name: text` an executable file.
fn tar(entries: &[&str]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for entry in entries {
        let mut header = tar::Header::new_gnu();
        header.set_mode(0o755);
        header.set_size(0);
        let links = [(" -> ", EntryType::Symlink), (" => ", EntryType::Link)];
        if let Some(((name, target), kind)) =
            links.iter().find_map(|(arrow, kind)| Some((entry.split_once(arrow)?, kind)))
        {
            header.set_entry_type(*kind);
            builder.append_link(&mut header, name, target).unwrap();
            continue;
        }
        let (name, text) = entry.split_once(": ").unwrap_or((entry, ""));
        header.set_entry_type(if name.ends_with('/') { EntryType::Directory } else { EntryType::Regular });
        header.set_size(text.len() as u64);
        builder.append_data(&mut header, name, text.as_bytes()).unwrap();
    }
    builder.into_inner().unwrap()
}

fn read_tampered(blobs: Vec<Vec<u8>>, tamper: fn(&mut Vec<u8>)) -> Result<Files> {
    let mut blobs = Blobs::of(&blobs);
    blobs.0.iter_mut().for_each(|(_, blob)| tamper(blob));
    blobs.files()
}

fn read(layers: &[&[&str]]) -> Files {
    read_tampered(layers.iter().map(|entries| tar(entries)).collect(), |_| {}).unwrap()
}

fn names(files: &Files) -> Vec<&str> {
    files.0.keys().map(AsRef::as_ref).collect()
}

fn described(files: &Files, path: &str) -> Value {
    let mut platform = Platform::new(Config::default(), Vec::new());
    files.describe(path, &mut platform);
    json!(platform.files)
}

#[test]
fn whiteouts_remove_only_what_lower_layers_wrote() {
    let lower: &[&str] = &["a/one", "a/sub/two", "a0", "b/three", "c/four"];
    let files = read(&[lower, &["a/sub/new", "a/.wh..wh..opq", ".wh.b", "c: now a file"]]);
    assert_eq!(names(&files), ["/a", "/a/sub", "/a/sub/new", "/a0", "/c"]);
}

#[test]
fn a_hard_link_outlives_its_original() {
    let files = read(&[&["bin/tool: #!/bin/sh -e\r\nrest", "bin/alias => bin/tool"], &["bin/.wh.tool"]]);
    let alias = json!({"type": "file", "mode": "0755", "format": "script", "interpreter": "/bin/sh -e\r"});
    assert_eq!(described(&files, "/bin/alias")["/bin/alias"], alias);
}

#[test]
fn a_path_is_described_along_its_links_and_no_further() {
    let files = read(&[&["usr/bin/other", "bin -> usr/bin", "usr/bin/sh -> ../../opt/gone/sh", "loop -> loop"]]);
    let facts = described(&files, "/bin/sh");
    assert_eq!(Vec::from_iter(facts.as_object().unwrap().keys()), ["/bin", "/opt", "/usr", "/usr/bin", "/usr/bin/sh"]);
    assert_eq!(facts["/opt"], json!({"type": "absent"}));
    assert_eq!(described(&files, "/loop"), json!({"/loop": {"type": "link", "target": "loop"}}));
}

#[test]
fn accounts_lose_their_passwords() {
    let files = read(&[&["etc/passwd: root:secret:0:0:Some One:/:/bin/sh\n# note\n\nweb:x:7:8\n"]]);
    assert_eq!(described(&files, "/etc/passwd")["/etc/passwd"]["accounts"], json!(["root:0:0", "web:7:8"]));
}

#[test]
fn every_compression_gives_the_same_files_and_survives_the_cache() {
    let plain = tar(&["bin/tool: text", "link -> bin"]);
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&plain).unwrap();
    let expected = described(&read_tampered(vec![plain.clone()], |_| {}).unwrap(), "/link/tool");
    for blob in [gzip.finish().unwrap(), zstd::encode_all(&plain[..], 1).unwrap()] {
        let cached = serde_json::to_string(&read_tampered(vec![blob], |_| {}).unwrap()).unwrap();
        assert_eq!(described(&serde_json::from_str(&cached).unwrap(), "/link/tool"), expected);
    }
}

fn refusal(blob: Vec<u8>, tamper: fn(&mut Vec<u8>)) -> String {
    format!("{:#}", read_tampered(vec![blob], tamper).err().unwrap())
}

#[test]
fn a_changed_or_cut_layer_is_refused() {
    assert!(refusal(tar(&["tool: text"]), |blob| blob[512] ^= 1).contains("does not match its digest"));
    assert!(refusal(tar(&["tool: text"]), |blob| blob.truncate(1024)).contains("does not match its digest"));
}

#[test]
fn limits_refuse_before_the_content_is_read() {
    for (kind, size, limit) in
        [(EntryType::Regular, (64 << 30) + 1, "64 GiB"), (EntryType::GNULongName, 1 << 30, "1 MiB")]
    {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(kind);
        header.set_size(size);
        header.set_cksum();
        let message = refusal([header.as_bytes(), &vec![b'a'; 2 << 20][..]].concat(), |_| {});
        assert!(message.contains(limit), "{message}");
    }
    assert_eq!(read(&[&[&"a".repeat(4096)]]).0.len(), 1);
    assert!(refusal(tar(&[&"a".repeat(4097)]), |_| {}).contains("4096 bytes"));
}

#[test]
fn a_last_file_needs_no_padding() {
    let mut layer = tar(&["app: text"]);
    layer.truncate(layer.iter().rposition(|byte| *byte != 0).unwrap() + 1);
    assert!(layer.len() > 512 && !layer.len().is_multiple_of(512));
    assert_eq!(names(&read_tampered(vec![layer], |_| {}).unwrap()), ["/app"]);
}
