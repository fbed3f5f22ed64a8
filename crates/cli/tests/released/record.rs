//! Writes down what a release offers. tests/released/README.md has the command.

use std::{env, fs};

use sha2::{Digest, Sha256};

use crate::release::{Release, component};
use crate::{chart, commands, flags, ids, node, operations, routes, stored, wit};

#[test]
#[ignore = "writes into tests/released"]
fn a_release() {
    let release = Release { commit: env::var("PODFATE_RECORD").expect("PODFATE_RECORD names the release's commit") };
    assert!(env::var_os("TEST_PODFATE").is_some(), "TEST_PODFATE names the release's binary");
    let write = |name: &str, text: String| fs::write(release.path(name), text).unwrap();

    fs::create_dir_all(release.path("wrote")).unwrap();
    let cluster = commands::live_cluster(&release);
    for format in ["yaml", "json"] {
        write(&format!("wrote/snapshot.{format}"), cluster.run(&["snapshot", "-o", format]).exits(0).stdout);
        write(&format!("wrote/facts.{format}"), node::facts(&["-o", format]).exits(0).stdout);
    }
    write("component.sha256", format!("{:x}\n", Sha256::digest(component())));
    for (name, surface) in [
        ("wit", wit::observe()),
        ("ids", ids::observe(&release)),
        ("operations", operations::observe(&release)),
        ("flags", flags::observe()),
        ("commands", commands::observe(&release, &[])),
        ("routes", routes::observe(&[])),
        ("chart", chart::observe()),
        ("stored", stored::observe(&release)),
    ] {
        write(&format!("{name}.txt"), surface.to_string());
    }
}
