//! Raw tars, as a layer and as an archive: skipping through a plain one and streaming a compressed one agree.
#![no_main]

use podfate_fuzz::tars::{gzip, with_checksums};
use podfate_images::Files;
use podfate_images::fuzzing::{files_of, read_archive};
use serde_json::{Value, json};

fn as_layer(bytes: &[u8]) -> Option<Value> {
    let files = json!(files_of(&[bytes.to_vec()]).ok()?);
    for path in files.as_object().unwrap().keys() {
        let (folder, _) = path.rsplit_once('/').unwrap();
        assert!(folder.is_empty() || files[folder]["type"] == "directory", "{path} lies in no folder");
    }
    let cached: Files = serde_json::from_value(files.clone()).unwrap();
    assert_eq!(json!(cached), files, "the cache changes it");
    Some(files)
}

fn as_archive(bytes: &[u8]) -> Option<Value> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    read_archive(file.path(), "app:1").ok()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let plain = with_checksums(bytes);
    let (layer, archive) = (as_layer(&plain), as_archive(&plain));
    // The other inputs may be compressed already.
    if plain.get(257..262) == Some(b"ustar") && plain[0].is_ascii_lowercase() {
        assert_eq!(as_layer(&gzip(&plain)), layer);
        // Only streaming notices a cut in a member that is not needed.
        assert!(as_archive(&gzip(&plain)).is_none_or(|streamed| Some(streamed) == archive), "the archives differ");
    }
});
