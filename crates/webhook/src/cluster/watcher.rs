//! Follows one kind of object into the store.

use std::mem;
use std::sync::Arc;

use podfate_host::{Error, Policy};
use podfate_live::{Client, Event, Failure, Object, Pace, Resource, Watch};
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::task::block_in_place;

use super::store::{Entry, Objects, Store};
use crate::metrics::Metrics;

#[derive(Clone, Copy)]
pub struct Kind {
    pub resource: Resource<'static>,
    /// Whether a cluster may lack it, or keep it from us.
    pub optional: bool,
    /// Whether the policy is told that the cache has all objects of this kind.
    pub is_inventoried: bool,
}

impl Kind {
    pub const fn required(resource: Resource<'static>) -> Self {
        Self { resource, optional: false, is_inventoried: false }
    }

    pub const fn optional(resource: Resource<'static>) -> Self {
        Self { optional: true, ..Self::required(resource) }
    }

    /// An entry that stands with the kind's objects, under a key that none of them has.
    fn inventory(&self) -> Option<(String, Entry)> {
        let (kind, api_version) = (self.resource.kind, Resource::NODE_FACTS.api_version);
        let inventory =
            serde_json::json!({"apiVersion": api_version, "kind": "Inventory", "spec": {"complete": [{"kind": kind}]}});
        self.is_inventoried.then(|| (String::new(), Entry::Reduced(inventory.to_string().into(), Box::default())))
    }
}

pub struct Watcher {
    pub kind: Kind,
    pub reducer: Policy,
    pub store: Arc<Store>,
    pub metrics: Arc<Metrics>,
}

impl Watcher {
    pub async fn run(self, client: Client) {
        let kind = self.kind.resource.kind;
        let mut watch = Watch::new(&client, self.kind.resource, "", Pace::Prompt);
        let knows_inventories =
            self.reducer.describe().is_ok_and(|about| about.context_kinds.iter().any(|it| it == "Inventory"));
        let (mut listed, mut broken) = (Objects::new(), false);
        loop {
            match watch.next().await {
                Ok(Event::ListBegun) => listed.clear(),
                Ok(Event::Listed(object)) => listed.extend(self.reduce(&object).map(|entry| (key(&object), entry))),
                Ok(Event::ListEnded) => {
                    if knows_inventories {
                        listed.extend(self.kind.inventory());
                    }
                    self.store.replace(kind, mem::take(&mut listed));
                    if broken {
                        self.store.reconnected.notify_one();
                    }
                }
                Ok(Event::Applied(object)) => self.change(self.reduce(&object), key(&object)),
                Ok(Event::Deleted(object)) => self.change(None, key(&object)),
                Ok(Event::Alive) => self.store.view.heard(kind),
                Err(error) => {
                    broken = !(self.kind.optional && error.is_unavailable());
                    if broken { self.lose(&error) } else { self.go_without(&error) }
                }
            }
        }
    }

    /// `None` removes the object.
    fn change(&self, entry: Option<Entry>, name: String) {
        self.store.set(self.kind.resource.kind, name, entry);
        self.metrics.cache_events.inc();
        self.store.view.heard(self.kind.resource.kind);
    }

    fn lose(&self, error: &Failure) {
        let kind = self.kind.resource.kind;
        self.store.view.lost(kind);
        self.metrics.error("watch");
        tracing::warn!(kind, %error, "lost a watch");
    }

    fn go_without(&self, error: &Failure) {
        let kind = self.kind.resource.kind;
        self.store.replace(kind, Objects::new());
        self.store.view.heard(kind);
        tracing::debug!(kind, %error, "not available");
    }

    /// None if the policy has no use for the object.
    fn reduce(&self, Object { name, json, .. }: &Object) -> Option<Entry> {
        #[derive(Deserialize)]
        struct Reduced<'a> {
            #[serde(borrow)]
            object: Option<&'a RawValue>,
            #[serde(borrow, default)]
            images: Vec<&'a RawValue>,
        }
        let answer =
            block_in_place(|| self.reducer.call_text("reduce", &format!(r#"{{"imagesApart":true,"object":{json}}}"#)));
        let entry = answer.and_then(|answer| {
            let reduced: Reduced = serde_json::from_str(&answer).map_err(Error::BadAnswer)?;
            let mut shared = self.store.images();
            let images = reduced.images.iter().map(|image| shared.share(image.get())).collect();
            Ok(reduced.object.map(|object| Entry::Reduced(object.get().into(), images)))
        });
        entry.unwrap_or_else(|error| {
            self.metrics.error("object");
            tracing::warn!(kind = self.kind.resource.kind, name, %error, "left out an unreadable object");
            // One odd node, such as a simulated one, must not put the others in doubt.
            let is_of_a_node = [Resource::NODES.kind, Resource::NODE_FACTS.kind].contains(&self.kind.resource.kind);
            (!is_of_a_node).then_some(Entry::Unreadable)
        })
    }
}

fn key(object: &Object) -> String {
    format!("{}/{}", object.namespace, object.name)
}
