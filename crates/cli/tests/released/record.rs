//! Writes down what a release offers. tests/released/README.md has the command.

use std::{env, fs};

use crate::common::{Folder, Ran, command, repository};
use crate::release::Release;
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
        let namespace = ["snapshot", "-n", "shop", "--secret-keys", "-o", format];
        write(&format!("wrote/namespace.{format}"), cluster.run(&namespace).exits(0).stdout);
        let images = ["images", "worker.yaml", "--archive", "worker-image", "--offline", "--files", "-o", format];
        write(&format!("wrote/images.{format}"), cluster.run(&images).exits(0).stdout);
    }
    let report = cluster.run(&["check", "workloads.yaml", "--cluster", "cluster.yaml", "-o", "json"]);
    write("wrote/baseline.json", report.exits(1).stdout);
    for (name, surface) in [
        ("wit", wit::observe()),
        ("ids", ids::observe(&release)),
        ("operations", operations::observe(&release)),
        ("flags", flags::observe()),
        ("commands", commands::observe(&release)),
        ("routes", routes::observe()),
        ("chart", chart::observe(chart_at(&release.commit).path())),
        ("stored", stored::observe(&release)),
    ] {
        write(&format!("{name}.txt"), surface.to_string());
    }
}

/// A source tree that holds only the chart, as it was at `commit`.
fn chart_at(commit: &str) -> Folder {
    let folder = Folder::new();
    let archive = folder.path().join("chart.tar");
    let mut git = command("git");
    Ran::of(git.current_dir(repository()).args(["archive", "-o"]).arg(&archive).args([commit, chart::CHART])).exits(0);
    Ran::of(command("tar").current_dir(folder.path()).arg("-xf").arg(&archive)).exits(0);
    folder
}
