//! Has a live cluster's pods grouped, one namespace at a time, which keeps each call small.

use std::collections::BTreeMap;

use podfate_api::{Json, Named, TriageRequest};
use serde::Deserialize;

use crate::gather::Gathering;

/// The `triage` request for each namespace of what was gathered.
pub fn triage_requests(gathering: &Gathering, target: Option<&Named>) -> BTreeMap<String, TriageRequest> {
    let mut requests = BTreeMap::new();
    for object in &gathering.outlined {
        let new = || TriageRequest { target: target.cloned(), ..TriageRequest::default() };
        requests.entry(namespace_of(object)).or_insert_with(new).objects.push(object.clone());
    }
    for event in &gathering.found.events {
        requests.entry(namespace_of(event)).and_modify(|request| request.events.push(event.clone()));
    }
    requests
}

/// What is no object is left for the policy to refuse.
fn namespace_of(object: &Json) -> String {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Object {
        metadata: Metadata,
    }
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Metadata {
        namespace: String,
    }
    object.read::<Object>().unwrap_or_default().metadata.namespace
}
