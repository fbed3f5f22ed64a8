//! From a layer to the verdict on a command, beside the kernel's own way through the same files.
#![no_main]

use std::fs::{self, File};
use std::os::unix::fs::symlink;

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use podfate_fuzz::answers::ask;
use podfate_fuzz::paths::{Name, Path};
use podfate_fuzz::tars::entry;
use podfate_images::fuzzing::{files_of, image_of};
use rustix::fs::{Mode, OFlags, ResolveFlags, openat2};
use serde_json::{Value, json};
use tar::EntryType;

#[derive(Arbitrary, Debug)]
enum Item {
    Folder,
    Program,
    Link(Path),
}

/// Writes the items below `root`, never through a link, and gives them as a layer.
fn write(root: &std::path::Path, items: &[(Path, Item)]) -> Vec<u8> {
    let (mut tar, mut folders) = (Vec::new(), vec![String::new()]);
    for (path, item) in items.iter().filter(|(path, _)| path.names().all(Name::is_plain)) {
        let name = path.text();
        let (parent, _) = name.rsplit_once('/').unwrap_or_default();
        let file = root.join(&name);
        if !folders.iter().any(|folder| folder == parent) || file.symlink_metadata().is_ok() {
            continue;
        }
        let written = match item {
            Item::Folder => fs::create_dir(file).map(|()| entry(EntryType::Directory, &name, b"")),
            Item::Program => fs::write(file, "").map(|()| entry(EntryType::Regular, &name, &program())),
            Item::Link(to) => symlink(to.text(), file).map(|()| entry(EntryType::Symlink, &name, to.text().as_bytes())),
        };
        tar.extend(written.unwrap_or_default());
        folders.extend(matches!(item, Item::Folder).then_some(name));
    }
    tar
}

/// A static one for amd64.
fn program() -> Vec<u8> {
    [&b"\x7fELF\x02\x01\x01"[..], &[0; 9], &[2, 0, 62, 0], &[0; 44]].concat()
}

/// As the command line does it: the rules name paths until they know enough.
fn starts(layer: Vec<u8>, command: &str) -> Value {
    let files = files_of(&[layer]).unwrap();
    let mut image = image_of(br#"{"os": "linux", "architecture": "amd64"}"#).unwrap();
    let spec = json!({"containers": [{"name": "app", "image": "app:1", "command": [command]}]});
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "app"}, "spec": spec});
    loop {
        let facts = json!({"apiVersion": "podfate.dev/v1alpha1", "kind": "ImageFacts", "metadata": {"name": "app:1"}, "spec": image});
        let request = json!({"cluster": [facts], "object": pod}).to_string();
        let goal = json!({"cluster": [facts], "goal": {"images": {"manifests": [{"object": pod}], "files": true}}});
        let (answer, mut has_news) = (ask("gather", &goal.to_string()), false);
        for path in answer["needs"].as_array().unwrap().iter().filter_map(|it| it["need"]["path"]["path"].as_str()) {
            has_news |= files.describe(path, &mut image.platforms[0]);
        }
        if !has_news {
            return ask("check", &request)["workload"]["pools"][0]["starts"].take();
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: (Path, Vec<(Path, Item)>)| {
    let (command, root) = (format!("/{}", input.0.text()), tempfile::tempdir().unwrap());
    let layer = write(root.path(), &input.1);
    let found = openat2(File::open(&root).unwrap(), &command, OFlags::RDONLY, Mode::empty(), ResolveFlags::IN_ROOT);
    // The kernel asks for another try if anything on the machine was renamed meanwhile.
    if found.as_ref().err() != Some(&rustix::io::Errno::AGAIN) {
        let is_program = found.is_ok_and(|file| File::from(file).metadata().unwrap().is_file());
        assert_eq!(starts(layer, &command), is_program, "{command}");
    }
});
