//! Everything about a cluster that does not depend on one pod.

use std::collections::HashMap;

use anyhow::{Context, ensure};
use futures::{StreamExt, stream};
use indicatif::ProgressStyle;
use podfate_live::{Client, Resource};
use serde_json::Value;

use super::facts::{self, KubeletAnswers};
use super::gaps::Gaps;

/// Enough to hide the round trips, and few enough to spare the API server, which relays every answer.
const KUBELETS_AT_ONCE: usize = 16;

const CLASSES: [(&str, Resource); 2] =
    [("the RuntimeClasses", Resource::RUNTIME_CLASSES), ("the PriorityClasses", Resource::PRIORITY_CLASSES)];

/// The control plane, the nodes and their facts as JSON, in an order that does not depend on timing.
pub async fn survey(api: &Client, ask_kubelets: bool, gaps: &mut Gaps) -> anyhow::Result<Vec<String>> {
    let progress = super::spinner().with_message("Listing nodes");
    let mut objects = vec![facts::control_plane(api, gaps).await?.to_string()];
    let nodes = api.list(Resource::NODES, "").await.context("cannot list the nodes")?;
    ensure!(!nodes.is_empty(), "the cluster at {} has no nodes; write its NodePools by hand", api.server());
    let names: Vec<String> = nodes.iter().map(|node| name_of(node).to_owned()).collect();
    objects.extend(nodes.into_iter().map(|node| node.to_string()));
    let published = facts::published(api, "", gaps).await;
    let mut published: HashMap<_, _> = published.into_iter().map(|facts| (name_of(&facts).to_owned(), facts)).collect();
    if !ask_kubelets {
        objects.extend(names.iter().filter_map(|name| published.get(name)).map(Value::to_string));
        return Ok(objects);
    }

    progress.set_length(names.len() as u64);
    progress.set_style(ProgressStyle::with_template("Asking kubelets {wide_bar} {pos}/{len}, {eta} left")?);
    let ask = async |name| (name, KubeletAnswers::ask(api, name).await);
    let mut answers = stream::iter(names.iter().map(String::as_str)).map(ask).buffer_unordered(KUBELETS_AT_ONCE);
    let mut facts = Vec::new();
    while let Some((name, answer)) = answers.next().await {
        facts.push((name, answer.into_facts(name, published.remove(name), gaps).to_string()));
        progress.inc(1);
    }
    facts.sort();
    objects.extend(facts.into_iter().map(|(_, facts)| facts));
    Ok(objects)
}

/// The classes that pods name, as JSON.
pub async fn classes(api: &Client, gaps: &mut Gaps) -> Vec<String> {
    let mut objects = Vec::new();
    for (fact, resource) in CLASSES {
        objects.extend(gaps.note(fact, api.list(resource, "").await).iter().flatten().map(Value::to_string));
    }
    objects
}

fn name_of(object: &Value) -> &str {
    object["metadata"]["name"].as_str().unwrap_or_default()
}
