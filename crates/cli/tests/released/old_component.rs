//! A release's component works under this build's `--policy`.

use std::env;
use std::io::{Write, stderr};
use std::process::Command;

use crate::common::{Folder, repository};
use crate::release::Release;
use crate::{commands, routes};

#[test]
fn it_serves_every_released_command_and_both_servers() {
    for release in Release::all() {
        let Some(component) = from_history(&release) else { continue };
        let folder = Folder::new();
        let file = folder.write("podfate.wasm", component);
        let flags = ["--policy", file.to_str().unwrap()];

        // This compiles it, and every later command finds it in the cache.
        let info = folder.run(&[&["policy", "info", "-o", "json"], &flags[..]].concat()).exits(0).json();
        assert_eq!(info["sha256"], release.read("component.sha256").trim());
        release.assert_kept("commands", &commands::observe(&release, &flags));
        release.assert_kept("routes", &routes::observe(&flags));
    }
}

#[allow(clippy::explicit_write, reason = "the harness hides `eprintln!` of a test that passes")]
fn from_history(release: &Release) -> Option<Vec<u8>> {
    let object = format!("{}:policies/podfate.wasm", release.commit);
    match Command::new("git").args(["cat-file", "blob", &object]).current_dir(repository()).output() {
        Ok(output) if output.status.success() => Some(output.stdout),
        _ => {
            assert!(env::var("CI").as_deref() != Ok("true"), "git lacks {object}: fetch the whole history");
            writeln!(stderr(), "skipped the component of {}: git lacks {object}", release.commit).unwrap();
            None
        }
    }
}
