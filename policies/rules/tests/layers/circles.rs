//! Finds circles of files: one uses an item of another, which directly or through others uses an item of the first.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::names::Crate;

/// For each file, the items that it uses of each other file.
type Graph = BTreeMap<String, BTreeMap<String, BTreeSet<String>>>;

/// The circles in the crate whose `lib.rs` or `main.rs` is in `sources`. Each lists the uses that close it.
pub fn in_folder(sources: &Path) -> Vec<String> {
    assert!(sources.join("lib.rs").is_file() || sources.join("main.rs").is_file(), "no crate in {sources:?}");
    find(&|file| fs::read_to_string(sources.join(file)).ok())
}

fn find(read: &dyn Fn(&str) -> Option<String>) -> Vec<String> {
    let mut graph = Graph::new();
    for used in ["lib.rs", "main.rs"].iter().flat_map(|root| Crate::read(root, read).uses()) {
        graph.entry(used.from).or_default().entry(used.to).or_default().insert(used.item);
    }
    let reach: BTreeMap<&str, _> = graph.keys().map(|file| (file.as_str(), reachable(&graph, file))).collect();
    let circle_of = |file: &str| -> BTreeSet<&str> {
        let leads_back = |other: &&str| reach.get(other).is_some_and(|files| files.contains(file));
        reach[file].iter().copied().filter(leads_back).collect()
    };
    let circles: BTreeSet<_> = reach.keys().map(|file| circle_of(file)).filter(|files| !files.is_empty()).collect();
    circles.iter().map(|files| describe(&graph, files)).collect()
}

fn reachable<'a>(graph: &'a Graph, start: &'a str) -> BTreeSet<&'a str> {
    let mut seen = BTreeSet::new();
    let mut waiting = vec![start];
    while let Some(file) = waiting.pop() {
        let used = graph.get(file).into_iter().flat_map(BTreeMap::keys);
        waiting.extend(used.map(String::as_str).filter(|other| seen.insert(*other)));
    }
    seen
}

fn describe(graph: &Graph, circle: &BTreeSet<&str>) -> String {
    let mut lines = Vec::new();
    for from in circle {
        for (to, items) in graph[*from].iter().filter(|(to, _)| circle.contains(to.as_str())) {
            lines.push(format!("{from} uses {to}: {}", Vec::from_iter(items.iter().cloned()).join(", ")));
        }
    }
    lines.join("\n")
}

/// The circles of a small crate in which `b.rs` uses `a::A`, and `a/mod.rs` has this source.
fn circles_with(source: &str) -> Vec<String> {
    let source = format!("mod child; pub struct A; {source}");
    let files = [
        ("lib.rs", "mod a; mod b; mod c; mod prelude; pub use b::B as Exported;"),
        ("a/mod.rs", &source),
        ("a/child.rs", "pub const fn child() -> super::A {} pub struct Child(super::A);"),
        ("b.rs", "use crate::a::A; pub struct B; pub fn f() {} macro_rules! m { () => {} } pub(crate) use m;"),
        ("c.rs", "pub static C: &'static crate::b::B = &crate::b::B; pub fn alone() {}"),
        ("prelude.rs", "pub use crate::b::{B, f};"),
    ];
    find(&|wanted| files.iter().find(|(name, _)| *name == wanted).map(|(_, source)| source.to_string()))
}

#[test]
fn a_circle_is_listed_with_the_uses_that_close_it() {
    let listed = "a/mod.rs uses c.rs: C\nb.rs uses a/mod.rs: A\nc.rs uses b.rs: B";
    assert_eq!(circles_with("use crate::c::C;"), [listed]);
}

#[test]
fn each_way_to_close_a_circle_is_found() {
    for (source, wanted) in [
        ("use crate::b::B;", "b.rs: B"),
        ("use super::{b::{self as other}}; fn g() { other::f() }", "b.rs: f"),
        ("fn g() { crate::b::B::new() }", "b.rs: B"),
        ("fn g() { h(A { ..crate::b::f() }) }", "b.rs: f"),
        ("fn g() { crate::b::m!() }", "b.rs: m"),
        ("use crate::Exported;", "b.rs: B"),
        ("use crate::prelude::*; fn g(_: Vec<B>) {}", "b.rs: B"),
        ("mod inline { use crate::b::B; }", "b.rs: B"),
        ("#[cfg(test)] mod tests {} use crate::b::B;", "b.rs: B"),
        ("fn g() { child::child() }", "a/child.rs: child"),
        ("pub use child::child; fn g() { child() }", "a/child.rs: child"),
        ("pub use child::Child; struct Parent(Child);", "a/child.rs: Child"),
    ] {
        let circles = circles_with(source);
        assert!(circles.len() == 1 && circles[0].contains(&format!("a/mod.rs uses {wanted}")), "{source}: {circles:?}");
    }
}

#[test]
fn what_closes_no_circle_passes() {
    for source in [
        "",
        "pub use child::Child; pub(crate) use self::child::child;",
        "use crate::prelude::*; fn g(f: u8) { x.f(); \"B\"; } // B",
        "use crate::prelude::*; struct B; fn g(_: B) {}",
        "use crate::b; use other::b::B;",
        "#[cfg(test)] mod tests { use crate::b::B; }",
    ] {
        assert_eq!(circles_with(source), [""; 0], "{source}");
    }
}
