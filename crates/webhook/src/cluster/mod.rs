//! Keeps a fleet that matches the cluster: API server → watches → store → builder → view.

mod builder;
mod control_plane;
mod images;
mod store;
mod view;
mod watcher;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use podfate_host::{Error, Policy};
use podfate_live::{Access, Resource};

pub use builder::Builder;
pub use view::View;

use crate::metrics::Metrics;
use store::Store;
use watcher::{Kind, Watcher};

const API_TIMEOUT: Duration = Duration::from_secs(45);

const WATCHED: [Kind; 7] = [
    Kind::required(Resource::NODES),
    Kind::required(Resource::RUNTIME_CLASSES),
    Kind::optional(Resource::NODE_FACTS),
    Kind::optional(Resource::NAMESPACES),
    Kind::optional(Resource::LIMIT_RANGES),
    Kind::optional(Resource::RESOURCE_QUOTAS),
    Kind { is_inventoried: true, ..Kind::optional(Resource::SERVICE_ACCOUNTS) },
];

/// Starts following the cluster of the kubeconfig or the pod's service account. The view is empty at first.
pub async fn watch(reducer: Policy, builder: Builder, metrics: Arc<Metrics>) -> Result<Arc<View>> {
    let client = Access::find(None, None).await.and_then(|access| access.connect(API_TIMEOUT));
    let client = client.context("cannot find a cluster to watch: set KUBECONFIG, or give --cluster FILE")?;
    let view = Arc::new(View::default());
    let store = Arc::new(Store::new(view.clone(), WATCHED.len() + 1));
    for kind in WATCHED {
        let watcher = Watcher { kind, reducer: reducer.clone(), store: store.clone(), metrics: metrics.clone() };
        tokio::spawn(watcher.run(client.clone()));
    }
    tokio::spawn(control_plane::follow(client, store.clone(), metrics.clone()));
    tokio::spawn(builder.follow(store, metrics));
    Ok(view)
}

/// A view of cluster files, which never changes.
pub fn read(paths: &[PathBuf], builder: &Builder) -> Result<Arc<View>> {
    let input = podfate_manifests::read_paths(paths);
    if !input.problems.is_empty() {
        bail!(input.problems.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"));
    }
    let objects = input.objects.iter().map(|object| object.json().to_owned()).collect();
    let fleet = builder.build(objects, &serde_json::json!({})).map_err(|error| match error {
        Error::Input(fault) => match fault.index.and_then(|index| input.objects.get(index as usize)) {
            Some(object) => object.problem(&fault.field, fault.message).into(),
            None => anyhow::Error::from(fault),
        },
        error => error.into(),
    })?;
    let view = View::default();
    view.publish(fleet, true);
    Ok(Arc::new(view))
}
