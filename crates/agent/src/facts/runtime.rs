//! Facts that the container runtime gives over CRI.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Context;
use serde_json::{Map, Value, json};

use crate::cri::Cri;

/// Keeps the object far below the API server's limit.
const MAX_IMAGE_NAMES: usize = 1000;

pub async fn describe(cri: &Cri) -> anyhow::Result<Value> {
    let mut status = cri.status().await?;
    // The runtime lists them in a new order each time.
    status.runtime_handlers.sort_by(|a, b| a.name.cmp(&b.name));
    // containerd 1.7 reports no handlers.
    let config = configuration(&status.info);
    let runtimes = config["containerd"]["runtimes"].as_object().filter(|_| status.runtime_handlers.is_empty());
    Ok(json!({
        "cgroupDriver": cri.cgroup_driver().await?,
        "runtime": {
            "name": cri.runtime.runtime_name,
            "version": cri.runtime.runtime_version,
            "criVersion": cri.api_version,
            "handlers": status.runtime_handlers,
            "configuredHandlers": runtimes.map(|runtimes| runtimes.keys().collect::<BTreeSet<_>>()),
            "features": status.features,
        },
    }))
}

/// Null unless the runtime is containerd.
fn configuration(info: &BTreeMap<String, String>) -> Value {
    info.get("config").and_then(|config| config.parse().ok()).unwrap_or_default()
}

/// The host of the server for exec, attach and port-forward. Its port is left out, as each restart draws a new one.
pub async fn streaming(cri: &Cri) -> anyhow::Result<Value> {
    let host = match cri.running_sandboxes().await?.first() {
        Some((sandbox, _)) => {
            let url: http::Uri = cri.streaming_url(sandbox).await?.parse().context("the streaming URL")?;
            // A URL without a host leads to the kubelet's own server.
            url.host().map(|host| host.trim_matches(['[', ']']).to_owned())
        }
        None => {
            let config = configuration(&cri.status().await?.info);
            Some(config["streamServerAddress"].as_str().context("the runtime tells only while a pod runs")?.to_owned())
        }
    };
    Ok(json!({"runtime": {"streamingHost": host}}))
}

/// Each name of each image, tags before digests.
pub async fn images(cri: &Cri) -> anyhow::Result<Value> {
    let images = cri.images().await?;
    let mut names = Vec::new();
    for image in &images {
        names.extend(image.repo_tags.iter().chain(&image.repo_digests).map(|name| (name, image)));
    }
    names.sort_by_key(|(name, _)| (name.contains('@'), *name));
    let entries = names.into_iter().take(MAX_IMAGE_NAMES).map(|(name, image)| {
        let username = Some(&image.username).filter(|name| !name.is_empty());
        (name.clone(), json!({"id": image.id, "uid": image.uid, "username": username}))
    });
    Ok(json!({"images": entries.collect::<Map<_, _>>()}))
}
