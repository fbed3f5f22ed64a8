//! Keeps fleets that match the cluster: API server → watches → store → builder → workers.

mod builder;
mod control_plane;
mod feed;
mod images;
mod store;
mod watcher;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use podfate_api::{Goal, Need, Options, Wanted, WatchGoal};
use podfate_host::{Error, Policy};
use podfate_live::{Access, Client};
use podfate_manifests::Object;
use tokio::sync::mpsc::{self, UnboundedSender};
use tokio::task::block_in_place;

pub use builder::Builder;

use crate::metrics::Metrics;
use crate::view::View;
use feed::Feed;
use store::{Entry, Store};

const API_TIMEOUT: Duration = Duration::from_secs(45);

/// Starts following the cluster of the kubeconfig or the pod's service account. The view is empty at first.
pub async fn watch(policy: Policy, builder: Builder, metrics: Arc<Metrics>) -> Result<Arc<View>> {
    let client = Access::find(None, None).await.and_then(|access| access.connect(API_TIMEOUT));
    let client = client.context("cannot find a cluster to watch: set KUBECONFIG, or give --cluster FILE")?;
    let view = Arc::new(View::default());
    let needs = podfate_run::ask_needs(&policy, &Goal::Watch(WatchGoal {}), &[])?.needs;
    let store = Store::new(view.clone(), needs.len());
    let (further, mut wanted) = mpsc::unbounded_channel();
    let mut feeds = Feeds { policy, store: store.clone(), metrics, client, further, followed: Vec::new() };
    needs.into_iter().try_for_each(|wanted| feeds.follow(wanted))?;
    tokio::spawn(async move {
        while let Some(wanted) = wanted.recv().await {
            if let Err(error) = feeds.follow(wanted) {
                tracing::warn!(%error, "left out a need");
            }
        }
    });
    tokio::spawn(builder.follow(store));
    Ok(view)
}

/// Starts one task for each distinct need.
struct Feeds {
    policy: Policy,
    store: Arc<Store>,
    metrics: Arc<Metrics>,
    client: Client,
    further: UnboundedSender<Wanted>,
    followed: Vec<Need>,
}

impl Feeds {
    fn follow(&mut self, Wanted { need, tag }: Wanted) -> Result<()> {
        if self.followed.contains(&need) {
            return Ok(());
        }
        let (policy, store, metrics) = (self.policy.clone(), self.store.clone(), self.metrics.clone());
        let feed = Feed { number: self.followed.len(), tag, policy, store, metrics, further: self.further.clone() };
        self.followed.push(need.clone());
        match need {
            // The policy may be anyone's, so the promise to read no Secret is kept here.
            Need::Objects(need) if !need.of.resource.contains("secrets") => {
                tokio::spawn(watcher::follow(need, feed, self.client.clone()))
            }
            Need::ApiServer(_) => tokio::spawn(control_plane::follow(feed, self.client.clone())),
            need => bail!("the policy asks for what a webhook does not watch: {need:?}"),
        };
        Ok(())
    }
}

/// A view of cluster files, which never changes.
pub fn read(paths: &[PathBuf], policy: &Policy, mut builder: Builder) -> Result<Arc<View>> {
    let input = podfate_manifests::read_paths(paths);
    if !input.problems.is_empty() {
        bail!(input.problems.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"));
    }
    let objects = Vec::from_iter(input.objects.iter().map(Object::to_json));
    // The builder would leave an unreadable object out. In a file it can be mended.
    policy.load_instance(&objects, &[], &Options::default()).map_err(|error| match error {
        Error::Input(fault) => match fault.index.and_then(|index| input.objects.get(index as usize)) {
            Some(object) => object.problem(&fault.field, fault.message).into(),
            None => anyhow::Error::from(fault),
        },
        error => error.into(),
    })?;
    let store = Store::new(Arc::default(), 1);
    // The later of two objects wins, so the names keep their order.
    let entry = |(index, object)| (format!("{index:020}").into(), Entry::Reduced(object, Box::default()));
    store.replace(0, objects.into_iter().enumerate().map(entry).collect());
    block_in_place(|| builder.catch_up(&store))?;
    tokio::spawn(builder.follow(store.clone()));
    Ok(store.view.clone())
}
