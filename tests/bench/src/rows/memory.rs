//! The memory that `check` takes for a large cluster, from files and from an API server.

use anyhow::{Result, ensure};

use super::check::check;
use crate::common::Folder;
use crate::fixtures::{self, deployment, json_lines, yaml};
use crate::server::{NODES, large_cluster};
use crate::table::{Target, compare};
use crate::usage::{Usage, measure};

pub fn run() -> Result<()> {
    // With so many workloads, each thread loads the cluster.
    let folder = Folder::with(&[("apps.yaml", &yaml((0..500).map(deployment)))]);
    let (with_images, without) = (fixtures::nodes(NODES), fixtures::nodes_without_images(NODES));
    let facts = json_lines(with_images.iter().filter(|object| object["kind"] == "NodeFacts").cloned());
    folder.write("facts.json", &facts);
    judge(
        "`check`, 5,000 NodeFacts in a file",
        &folder,
        measure(&folder, &check(&folder, "apps.yaml", "facts.json"), None)?,
        facts.len(),
    )?;

    let only_nodes = |mut node: serde_json::Value| node["status"].as_object_mut()?.remove("images").map(|_| node);
    let small = Vec::from_iter(without.into_iter().filter_map(only_nodes));
    for (work, nodes) in [("bare nodes", small), ("nodes with their images and NodeFacts", with_images)] {
        let api = large_cluster(&nodes);
        api.apply(&deployment(1));
        folder.write("kubeconfig", api.kubeconfig());
        let usage = measure(&folder, &folder.command(&["check", "--live", "-A", "--skip-kubelets"]), None)?;
        let bytes = api.state().bytes_sent;
        judge(&format!("`check --live -A`, 50,000 ServiceAccounts, 5,000 {work}"), &folder, usage, bytes)?;
    }
    Ok(())
}

fn judge(work: &str, folder: &Folder, usage: Usage, bytes: usize) -> Result<()> {
    ensure!(folder.read("stdout").contains("Checked "), "podfate failed: {}", folder.read("stderr"));
    let input = bytes as f64 / f64::from(1 << 20);
    let allowance = (&*format!("60 and twice the input of {input:.0}"), 60.0 + 2.0 * input);
    compare(work, "peak memory, MiB", usage.mebibytes, allowance, Target::AtMost(1.0));
    Ok(())
}
