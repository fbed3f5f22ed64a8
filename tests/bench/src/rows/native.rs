//! What the sandbox costs: the component behind the host library, beside the same rules in a native program.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use podfate_host::Policy;
use serde_json::{Value, json};

use crate::common::{Folder, output, repository};
use crate::fixtures::{cluster_for, deployment, json_lines};
use crate::table::{Target, compare};
use crate::usage::medians;

/// The first argument that makes this program run [`check_all`].
pub const ROLE: &str = "--check-all";

pub fn run() -> Result<()> {
    let folder =
        Folder::with(&[("cluster", &json_lines(cluster_for(5000))), ("apps", &json_lines((0..5000).map(deployment)))]);
    let mut component = folder.program(std::env::current_exe()?, &[ROLE, "cluster", "apps"]);
    let mut native = folder.program(build_natively()?, &["cluster", "apps"]);
    let [ours, theirs] = medians(&folder, [&component, &native], 5)?;
    ensure!(output(&mut component)? == output(&mut native)?, "the answers differ; is policies/podfate.wasm stale?");
    let work = "the component, 5,000 Deployments, 20 pools";
    compare(work, "CPU, ms", ours.seconds * 1e3, ("native", theirs.seconds * 1e3), Target::AtMost(1.5));
    Ok(())
}

/// With the component's own profile.
fn build_natively() -> Result<String> {
    let build = "build --quiet --release --locked --example check_all --message-format=json-render-diagnostics";
    let messages = output(Command::new("cargo").args(build.split(' ')).current_dir(repository().join("policies")))?;
    let mut messages = messages.lines().filter_map(|line| line.parse::<Value>().ok());
    messages.find_map(|message| message["executable"].as_str().map(String::from)).context("cargo built no executable")
}

/// The job of policies/rules/examples/check_all.rs, done by the checkout's component.
pub fn check_all(cluster: &str, workloads: &str) -> Result<()> {
    let cluster = fs::read_to_string(cluster)?.lines().map(String::from).collect();
    let fleet = Policy::embedded()?.load_fleet(cluster, vec![], &json!({}))?;
    let mut findings = 0;
    for object in fs::read_to_string(workloads)?.lines() {
        if let Some(workload) = fleet.check(object)? {
            findings += workload.pools.iter().map(|pool| pool.decision.findings.len()).sum::<usize>();
        }
    }
    println!("{findings}");
    Ok(())
}
