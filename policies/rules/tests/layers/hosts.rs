//! The hosts: a crate uses only those below it, no files use each other, and every request is a typed one.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use proc_macro2::{TokenStream, TokenTree};

use crate::circles;
use crate::tokens::is;

/// From the top down. A crate uses none in its own row or above.
const LAYERS: [&[&str]; 5] = [
    &["cli", "xtask"],
    &["agent", "webhook"],
    &["images", "live", "report", "repository", "run", "service"],
    &["host", "manifests"],
    &["api"],
];

/// What a library must not bring into a program that embeds it.
const FREE_OF: [(&str, &[&str]); 5] = [
    ("host", &["clap"]),
    ("live", &["clap", "wasmtime"]),
    ("report", &["clap", "wasmtime"]),
    ("repository", &["clap", "wasmtime"]),
    ("run", &["clap"]),
];

fn crates() -> Vec<(String, PathBuf)> {
    let folders = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates")).unwrap();
    folders.map(|entry| entry.unwrap()).map(|entry| (entry.file_name().into_string().unwrap(), entry.path())).collect()
}

/// Every package that is linked into the crate in `folder`.
fn linked(folder: &Path) -> BTreeSet<String> {
    let arguments = ["tree", "--locked", "--edges", "normal", "--prefix", "none"];
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let listing = String::from_utf8(output.stdout).unwrap();
    listing.lines().skip(1).filter_map(|line| line.split(' ').next()).map(String::from).collect()
}

#[test]
fn crates_depend_down_the_layers() {
    let depth = |name: &str| LAYERS.iter().position(|layer| layer.contains(&name));
    for (name, folder) in crates() {
        let (own_depth, packages) = (depth(&name), linked(&folder));
        assert!(own_depth.is_some(), "crates/{name} is in no layer");
        // The rules are in no layer here, so a host that links them fails too.
        for used in packages.iter().filter_map(|package| package.strip_prefix("podfate-")) {
            assert!(depth(used) > own_depth, "crates/{name} links podfate-{used}");
        }
        for barred in FREE_OF.iter().filter(|(library, _)| *library == name).flat_map(|(_, barred)| *barred) {
            assert!(!packages.contains(*barred), "crates/{name} links {barred}");
        }
    }
}

#[test]
fn no_files_of_a_host_use_each_other() {
    let folders = crates().into_iter().chain([("api".into(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../api"))]);
    let in_crate = |(name, folder): (String, PathBuf)| {
        circles::in_folder(&folder.join("src")).into_iter().map(move |circle| format!("in {name}:\n{circle}"))
    };
    let circles = Vec::from_iter(folders.flat_map(in_crate));
    assert!(circles.is_empty(), "\n{}\n", circles.join("\n\n"));
}

/// The lines that hand the component something other than a type of `podfate-api`.
fn untyped_requests(stream: TokenStream) -> Vec<usize> {
    let tokens = Vec::from_iter(stream);
    let mut lines = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        let is_call_of = |name| index > 1 && is(&tokens[index - 2], ".") && is(&tokens[index - 1], name);
        let text = group.stream().to_string().replace(' ', "");
        let names_an_operation = podfate_api::OPERATIONS.iter().any(|name| text.starts_with(&format!("\"{name}\",")));
        let is_spelt_out = text.contains("json!") || text.contains("format!");
        if is_call_of("call_text")
            || (is_call_of("call") && (names_an_operation || text.contains("json!")))
            || ((is_call_of("ask") || is_call_of("load_fleet")) && is_spelt_out)
        {
            lines.push(token.span().start().line);
        }
        lines.extend(untyped_requests(group.stream()));
    }
    lines
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

#[test]
fn hosts_make_only_typed_requests() {
    // `host` is what turns a typed request into text.
    let files = crates().into_iter().filter(|(name, _)| name != "host").flat_map(|(_, at)| sources(&at.join("src")));
    for file in files {
        let lines = untyped_requests(fs::read_to_string(&file).unwrap().parse().unwrap());
        assert!(lines.is_empty(), "{} has an untyped request at line {lines:?}", file.display());
    }
}

#[test]
fn each_untyped_request_is_found() {
    for (source, count) in [
        ("fleet.call(\"check\", &request)", 1),
        ("fn f() { fleet.call(name, &json!({})) }", 1),
        ("fleet.call_text(name, text)", 1),
        ("policy.load_fleet(a, b, &json!({\"complete\": true}))", 1),
        ("fleet.ask(&CheckRequest { object: Json::new(format!(\"{{}}\"))? })", 1),
        ("fleet.ask(&CheckRequest { object }); runtime.call(\"RuntimeService/Status\", &())", 0),
    ] {
        assert_eq!(untyped_requests(source.parse().unwrap()).len(), count, "{source}");
    }
}
