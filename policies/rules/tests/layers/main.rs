//! A module uses only the layers below it, no stage reaches into another, and no files use each other.
#![allow(clippy::indexing_slicing, clippy::unwrap_used, reason = "a test")]

mod circles;
mod hosts;
mod names;
mod paths;
mod tokens;

use std::fs;
use std::path::Path;

use paths::{Place, Reference};

/// From the top down.
const LAYERS: [&str; 6] = ["api", "engine", "stages", "cluster", "model", "base"];

/// Stands outside the layers, and calls the crate as a test does.
const FUZZING: &str = "fuzzing";

/// What is wrong with the crate whose files `read` gives, by their path under `src`.
fn faults(read: &dyn Fn(&str) -> Option<String>) -> Vec<String> {
    let mut faults = Vec::new();
    let mut modules = vec![Place { module: Vec::new(), is_test: false }];
    while let Some(place) = modules.pop() {
        if let [name] = place.module.as_slice()
            && !(LAYERS.contains(&name.as_str()) || name == FUZZING)
        {
            faults.push(format!("lib.rs: the module {name} is in no layer"));
            continue;
        }
        let stem = if place.module.is_empty() { "lib".into() } else { place.module.join("/") };
        // An inline module has no file, and was read with its parent.
        for file in [format!("{stem}.rs"), format!("{stem}/mod.rs")] {
            let Some(source) = read(&file) else { continue };
            let found = paths::find(&source, &place);
            modules.extend(found.modules);
            for reference in found.references {
                let Some(objection) = objection(&reference) else { continue };
                faults.push(format!("{file}:{}: crate::{} {objection}", reference.line, reference.target.join("::")));
            }
        }
    }
    faults
}

fn objection(Reference { from, target, .. }: &Reference) -> Option<&'static str> {
    let depth = |path: &[String]| LAYERS.iter().position(|layer| path.first().is_some_and(|first| first == layer));
    let own_depth = depth(&from.module)?;
    let Some(target_depth) = depth(target) else {
        return if from.is_test { None } else { Some("goes through the crate's root; name the layer that has it") };
    };
    if target_depth < own_depth {
        return Some("points up the layers");
    }
    if let [layer, stage, ..] = from.module.as_slice()
        && layer == "stages"
        && target_depth == own_depth
        && target.get(1) != Some(stage)
    {
        return Some("leaves its stage; move what two stages share down to cluster or model");
    }
    None
}

#[test]
fn imports_point_down_the_layers() {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert!(sources.join("lib.rs").is_file());
    let faults = faults(&|file| fs::read_to_string(sources.join(file)).ok());
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn no_files_use_each_other() {
    let circles = circles::in_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    assert!(circles.is_empty(), "\n{}\n", circles.join("\n\n"));
}

/// The faults of a small crate in which `file` has this source.
fn faults_with(file: &str, source: &str) -> Vec<String> {
    let files = [
        (file, source),
        ("lib.rs", "mod api; mod model; mod stages; #[cfg(fuzzing)] pub mod fuzzing; pub use api::call;"),
        ("model/mod.rs", "mod pod; #[cfg(test)] mod tests;"),
        ("stages/mod.rs", "pub(crate) mod kubelet; pub(crate) mod runtime;"),
        ("stages/kubelet/mod.rs", "mod dns;"),
    ];
    faults(&|wanted| files.iter().find(|(name, _)| *name == wanted).map(|(_, source)| source.to_string()))
}

#[test]
fn each_way_to_break_the_layers_is_found() {
    const UP: &str = "points up";
    const ACROSS: &str = "leaves its stage";
    const ROOT: &str = "through the crate's root";
    for (file, source, wanted) in [
        ("model/pod.rs", "\n\nuse crate::engine::Fleet;", "model/pod.rs:3: crate::engine::Fleet points up"),
        ("model/pod.rs", "fn f() { g(|| crate::cluster::load::<u8>()) }", UP),
        ("model/pod.rs", "fn f(a: Vec<crate::cluster::Pool>) {}", UP),
        ("model/pod.rs", "use crate::{base::{a, b}, stages::{kubelet::c as d}};", UP),
        ("model/pod.rs", "use {alloc::vec, crate::api};", UP),
        ("model/pod.rs", "use super::super::engine;", UP),
        ("model/pod.rs", "use self::super::{super::engine::*};", UP),
        ("model/pod.rs", "mod inner { use super::super::super::api; }", UP),
        ("model/pod.rs", "macro_rules! m { () => { $crate::engine::f() } }", UP),
        ("model/pod.rs", "#[cfg(test)] mod tests { use crate::engine::Fleet; }", UP),
        ("model/pod.rs", "use crate::call;", ROOT),
        ("model/pod.rs", "use crate::*;", ROOT),
        ("model/pod.rs", "use crate as root;", ROOT),
        ("model/pod.rs", "use crate::{self as root};", ROOT),
        ("model/pod.rs", "extern crate self as root;", ROOT),
        ("model/pod.rs", "#[cfg(not(test))] use crate::call;", ROOT),
        ("model/pod.rs", "#[cfg(test)] use a::b; use crate::call;", ROOT),
        ("model/pod.rs", "#[cfg(test)] fn f() {} fn g() { crate::call() }", ROOT),
        ("model/pod.rs", "#[cfg(test)] mod tests {} use crate::call;", ROOT),
        ("model/mod.rs", "use super::*;", ROOT),
        ("stages/kubelet/dns.rs", "use crate::stages::runtime::f;", ACROSS),
        ("stages/kubelet/dns.rs", "use crate::stages;", ACROSS),
        ("stages/kubelet/dns.rs", "use crate::stages::ReExported;", ACROSS),
        ("stages/kubelet/mod.rs", "use super::runtime;", ACROSS),
        ("stages/kubelet/mod.rs", "use super::*;", ACROSS),
        ("lib.rs", "mod helpers;", "helpers is in no layer"),
        ("lib.rs", "pub mod helpers {}", "helpers is in no layer"),
    ] {
        let faults = faults_with(file, source);
        assert!(faults.len() == 1 && faults[0].contains(wanted), "{source}: {faults:?}");
    }
}

#[test]
fn what_keeps_to_the_layers_passes() {
    for (file, source) in [
        ("model/pod.rs", "use crate::{base::json, model::Rule}; use super::*; extern crate alloc;"),
        ("model/pod.rs", "pub(crate) fn f(&self) { self.engine; \"crate::engine\"; } // crate::engine"),
        ("model/pod.rs", "mod inner { use super::super::engine; }"),
        ("model/pod.rs", "#[cfg(test)] mod tests { use super::*; fn f() { crate::call() } }"),
        ("model/tests.rs", "use crate::{Fleet, call};"),
        ("fuzzing.rs", "use crate::call;"),
        ("api.rs", "use crate::stages::{kubelet, runtime};"),
        ("stages/mod.rs", "use self::kubelet::f;"),
        ("stages/kubelet/dns.rs", "use crate::stages::kubelet::f; pub(in crate::stages) struct A(pub(super) u8);"),
    ] {
        assert_eq!(faults_with(file, source), [""; 0], "{source}");
    }
}
