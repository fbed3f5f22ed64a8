//! Follows one kind of object into the store.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use futures::StreamExt;
use kube::Client;
use podfate_host::{Error, Policy};
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::task::block_in_place;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::api::{Change, Kind, PATIENCE, is_unavailable};
use super::store::{Entry, Objects, Store};
use crate::metrics::Metrics;

const FIRST_RETRY: Duration = Duration::from_millis(500);
const LAST_RETRY: Duration = Duration::from_secs(15);

pub struct Watcher {
    pub kind: Kind,
    pub client: Client,
    pub reducer: Policy,
    pub store: Arc<Store>,
    pub metrics: Arc<Metrics>,
}

impl Watcher {
    pub async fn run(self) {
        let kind = self.kind.name;
        let (mut pause, mut broken) = (FIRST_RETRY, false);
        loop {
            let started = Instant::now();
            let Err(error) = self.follow(broken).await;
            broken = !(self.kind.optional && is_unavailable(&error));
            if broken {
                self.store.view.lost(kind);
                self.metrics.error("watch");
                tracing::warn!(kind, error = format!("{error:#}"), "lost a watch");
            } else {
                self.store.replace(kind, Objects::new());
                self.store.view.heard(kind);
                tracing::debug!(kind, %error, "not available");
            }
            if started.elapsed() > LAST_RETRY {
                pause = FIRST_RETRY;
            }
            sleep(pause).await;
            pause = LAST_RETRY.min(pause * 2);
        }
    }

    async fn follow(&self, after_break: bool) -> Result<Infallible> {
        let mut version = self.list().await?;
        if after_break {
            self.store.reconnected.notify_one();
        }
        loop {
            let earliest_next = Instant::now() + FIRST_RETRY;
            self.watch(&mut version).await?;
            sleep_until(earliest_next).await;
        }
    }

    /// Returns the resource version to watch from.
    async fn list(&self) -> Result<String> {
        let (mut objects, mut token) = (Objects::new(), String::new());
        loop {
            let page = self.kind.page(&self.client, &token).await?;
            for item in page.items.unwrap_or_default() {
                let (metadata, text) = self.kind.open(&item)?;
                objects.extend(self.reduce(&metadata.name, &text).map(|entry| (metadata.name, entry)));
            }
            token = page.metadata.next_page;
            if token.is_empty() {
                self.store.replace(self.kind.name, objects);
                return Ok(page.metadata.resource_version);
            }
        }
    }

    async fn watch(&self, version: &mut String) -> Result<()> {
        let mut events = pin!(self.kind.watch(&self.client, version).await?);
        loop {
            self.store.view.heard(self.kind.name);
            let Some(event) = timeout(PATIENCE, events.next()).await.context("the watch fell silent")? else {
                return Ok(());
            };
            let event = event?;
            if event.change == Change::Error {
                bail!("the API server ended the watch: {}", event.object);
            }
            let (metadata, text) = self.kind.open(&event.object)?;
            *version = metadata.resource_version;
            let entry = match event.change {
                Change::Added | Change::Modified => self.reduce(&metadata.name, &text),
                Change::Deleted => None,
                Change::Bookmark | Change::Error => continue,
            };
            self.store.set(self.kind.name, metadata.name, entry);
            self.metrics.cache_events.inc();
        }
    }

    /// None if the policy has no use for the object.
    fn reduce(&self, name: &str, object: &str) -> Option<Entry> {
        #[derive(Deserialize)]
        struct Reduced<'a> {
            #[serde(borrow)]
            object: Option<&'a RawValue>,
        }
        let answer = block_in_place(|| self.reducer.call_text("reduce", &format!(r#"{{"object":{object}}}"#)));
        let entry = answer.and_then(|answer| {
            let reduced: Reduced = serde_json::from_str(&answer).map_err(Error::BadAnswer)?;
            Ok(reduced.object.map(|object| Entry::Reduced(object.get().into())))
        });
        entry.unwrap_or_else(|error| {
            self.metrics.error("object");
            tracing::warn!(kind = self.kind.name, name, %error, "left out an unreadable object");
            Some(Entry::Unreadable)
        })
    }
}
