//! Follows one kind of object into the store.

use std::mem;

use podfate_api::{Json, ObjectsNeed, Supplied};
use podfate_live::{Client, Event, Failure, Object, Pace, Watch};

use super::feed::Feed;
use super::store::{Entry, Objects};

pub async fn follow(need: ObjectsNeed, feed: Feed, client: Client) {
    let mut watch = Watch::new(&client, (&need).into(), &need.field_selector, Pace::Prompt);
    let (mut listed, mut broken) = (Objects::new(), false);
    loop {
        match watch.next().await {
            Ok(Event::ListBegun) => listed.clear(),
            Ok(Event::Listed(object)) => {
                let key = key(&object);
                listed.extend(reduce(&feed, object).map(|entry| (key, entry)));
            }
            Ok(Event::ListEnded) => {
                // What the policy makes of the list's end stands under a key that no object has.
                listed.extend(feed.supply(Supplied::default()).map(|entry| (Box::default(), entry)));
                feed.store.replace(feed.number, mem::take(&mut listed));
            }
            Ok(Event::Applied(object)) => change(&feed, key(&object), reduce(&feed, object)),
            Ok(Event::Deleted(object)) => change(&feed, key(&object), None),
            Ok(Event::Alive) => {
                feed.store.view.is_in_step(feed.number);
                if mem::take(&mut broken) {
                    feed.store.reconnected.notify_one();
                }
            }
            Err(error) => broken = fail(&feed, &need.of.kind, &error),
        }
    }
}

fn reduce(feed: &Feed, object: Object) -> Option<Entry> {
    let Ok(json) = Json::new(object.json) else { return Some(Entry::Unreadable) };
    feed.supply(Supplied { objects: vec![json], more: true, ..Supplied::default() })
}

/// Stores an object's new entry. `None` removes the object.
fn change(feed: &Feed, key: Box<str>, entry: Option<Entry>) {
    feed.store.set(feed.number, key, entry);
    feed.metrics.cache_events.inc();
    feed.store.view.heard(feed.number);
}

/// Takes note of a watch's error, and tells whether the fleet is now in doubt. It is not if the policy can do without.
fn fail(feed: &Feed, kind: &str, error: &Failure) -> bool {
    let is_lost = feed.supply(Supplied { failure: Some(error.into()), ..Supplied::default() }).is_some();
    if is_lost {
        feed.store.view.lost(feed.number);
        feed.metrics.error("watch");
        tracing::warn!(kind, %error, "lost a watch");
    } else {
        feed.store.replace(feed.number, Objects::new());
        feed.store.view.is_in_step(feed.number);
        tracing::debug!(kind, %error, "not available");
    }
    is_lost
}

fn key(object: &Object) -> Box<str> {
    format!("{}/{}", object.namespace, object.name).into()
}
