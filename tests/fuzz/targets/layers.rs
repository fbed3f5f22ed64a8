//! Layers over layers, beside a tree of folders that unpacks them one entry at a time.
#![no_main]

use std::collections::BTreeMap;

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use podfate_fuzz::paths::{Name, Path};
use podfate_fuzz::tars::entry;
use podfate_images::fuzzing::files_of;
use serde_json::json;
use tar::EntryType;

#[derive(Arbitrary, Debug)]
enum Change {
    Folder,
    File,
    Link(Path),
    HardLink(Path, Name),
    Whiteout,
    Opaque,
}

type Layer = Vec<(Path, Name, Change)>;

#[derive(Clone, Default)]
struct Node {
    kind: &'static str,
    target: Option<String>,
    /// The last layer that wrote it, or anything in it.
    layer: usize,
    children: BTreeMap<String, Node>,
}

impl Node {
    fn at(&self, path: &[String]) -> Option<&Self> {
        path.iter().try_fold(self, |node, name| node.children.get(name))
    }

    /// `None` for a loop of links, which no runtime unpacks.
    fn follow(&self, mut at: Vec<String>, path: &str, links: &mut u32) -> Option<Vec<String>> {
        for name in path.split('/').filter(|name| !matches!(*name, "" | ".")) {
            if name == ".." {
                at.pop();
                continue;
            }
            at.push(name.into());
            if let Some(target) = self.at(&at).and_then(|node| node.target.as_ref()) {
                *links = links.checked_sub(1)?;
                at.truncate(if target.starts_with('/') { 0 } else { at.len() - 1 });
                at = self.follow(at, target, links)?;
            }
        }
        Some(at)
    }

    fn resolve(&self, path: Path) -> Option<Vec<String>> {
        self.follow(Vec::new(), &path.text(), &mut 40)
    }

    fn folder(&mut self, name: &str, layer: usize) -> &mut Self {
        let node = self.children.entry(name.into()).or_default();
        (node.kind, node.target, node.layer) = ("directory", None, layer);
        node
    }

    fn drop_lower(&mut self, is_meant: &dyn Fn(&str) -> bool, layer: usize) {
        self.children.retain(|name, node| !is_meant(name) || node.layer == layer);
        self.children.iter_mut().filter(|(name, _)| is_meant(name)).for_each(|(_, it)| it.drop_lower(&|_| true, layer));
    }

    fn make(&mut self, path: &[String], layer: usize) -> &mut Self {
        path.iter().fold(self, |node, name| node.folder(name, layer))
    }

    /// The tar's entry. `None` if it cannot be unpacked.
    fn apply(&mut self, (parent, name, change): &(Path, Name, Change), layer: usize) -> Option<Vec<u8>> {
        let (folder, name) = (self.resolve(*parent)?, name.text());
        let named = |name: &str| format!("{}/{name}", parent.text());
        self.make(&folder, layer);
        let (new, written) = match change {
            Change::Folder => {
                self.make(&folder, layer).folder(name, layer);
                return Some(entry(EntryType::Directory, &named(&format!("{name}/")), b""));
            }
            Change::Whiteout => {
                self.make(&folder, layer).drop_lower(&|other| other == name, layer);
                return Some(entry(EntryType::Regular, &named(&format!(".wh.{name}")), b""));
            }
            Change::Opaque => {
                self.make(&folder, layer).drop_lower(&|_| true, layer);
                return Some(entry(EntryType::Regular, &named(".wh..wh..opq"), b""));
            }
            Change::File => (Self { kind: "file", ..Self::default() }, entry(EntryType::Regular, &named(name), b"x")),
            Change::Link(target) => (
                Self { kind: "link", target: Some(target.text()), ..Self::default() },
                entry(EntryType::Symlink, &named(name), target.text().as_bytes()),
            ),
            Change::HardLink(other_parent, other) => {
                let original = self.at(&self.resolve(*other_parent)?)?.children.get(other.text());
                let target = format!("{}/{}", other_parent.text(), other.text());
                let original = original.filter(|it| it.kind != "directory")?;
                (original.clone(), entry(EntryType::Link, &named(name), target.as_bytes()))
            }
        };
        self.make(&folder, layer).children.insert(name.into(), Self { layer, ..new });
        Some(written)
    }

    fn list(&self, path: &str) -> Vec<serde_json::Value> {
        let with_contents = |(name, node): (&String, &Self)| {
            let path = format!("{path}/{name}");
            [vec![json!([path, node.kind, node.target])], node.list(&path)].concat()
        };
        self.children.iter().flat_map(with_contents).collect()
    }
}

libfuzzer_sys::fuzz_target!(|layers: Vec<Layer>| {
    let (mut root, mut tars) = (Node::default(), Vec::new());
    for (number, layer) in layers.iter().enumerate() {
        let entries = layer.iter().filter(|(_, name, _)| name.is_plain()).map(|change| root.apply(change, number));
        let Some(entries) = entries.collect::<Option<Vec<_>>>() else { return };
        tars.push(entries.concat());
    }
    let files = json!(files_of(&tars).unwrap());
    let listed = files.as_object().unwrap().iter().map(|(path, it)| json!([path, it["type"], it["target"]]));
    assert_eq!(Vec::from_iter(listed), root.list(""));
});
