//! Which of an index's platforms are read.

use serde_json::{Value, json};

use crate::common::{Folder, Ran};
use crate::scripted::{CONFIG, Registry, digest, manifest};
use crate::{images, pod_with, podfate};

const ARCHITECTURES: [&str; 4] = ["amd64", "arm64", "ppc64le", "s390x"];

/// Each platform's manifest has its own digest.
fn manifest_for(architecture: &str) -> String {
    manifest().replacen('{', &format!(r#"{{"annotations":{{"for":"{architecture}"}},"#), 1)
}

fn index() -> String {
    let entry = |architecture| {
        let platform = json!({"os": "linux", "architecture": architecture, "variant": null});
        json!({"digest": digest(&manifest_for(architecture)), "platform": platform})
    };
    json!({"manifests": ARCHITECTURES.map(entry)}).to_string()
}

fn registry() -> Registry {
    Registry::start(|request, _| {
        let own = ARCHITECTURES.map(manifest_for).into_iter().find(|manifest| request.contains(&digest(manifest)));
        let body = own.unwrap_or_else(index);
        request.contains("/manifests/").then(|| (200, format!("docker-content-digest: {}\r\n", digest(&body)), body))
    })
}

fn with_node(folder: Folder, architecture: &str) -> Folder {
    let status = json!({"nodeInfo": {"architecture": architecture}});
    folder.write(
        "node.json",
        json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}, "status": status}).to_string(),
    );
    folder
}

/// The architectures whose configs were read.
fn read(ran: Ran) -> Vec<Value> {
    let platforms = ran.exits(0).json()["items"][0]["spec"]["platforms"].take();
    assert_eq!(platforms.as_array().unwrap().len(), ARCHITECTURES.len());
    platforms
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["unread"] != true)
        .map(|it| it["architecture"].clone())
        .collect()
}

#[test]
fn only_the_platforms_that_are_pulled_are_fetched_and_only_once() {
    let registry = registry();
    let folder = with_node(pod_with(&[&registry.image("app:1")]), "s390x");
    for _ in 0..2 {
        assert_eq!(read(images(&folder, &["--cluster", "node.json"])), ["s390x"]);
        assert_eq!(registry.asked("GET /v2/app/manifests/"), 2);
    }
    assert_eq!(read(images(&folder, &[])), ["amd64", "arm64"]);
}

#[test]
fn a_platform_that_an_archive_leaves_out_is_not_judged() {
    let folder = with_node(pod_with(&["app:1"]), "arm64");
    let entry = json!({"digest": digest(&index()), "annotations": {"io.containerd.image.name": "app:1"}});
    folder.write("saved/index.json", json!({"manifests": [entry]}).to_string());
    folder.write("saved/oci-layout", "{}");
    for blob in [index(), manifest_for("amd64"), CONFIG.into()] {
        folder.write(&format!("saved/blobs/{}", digest(&blob).replace(':', "/")), &blob);
    }
    let args =
        ["check", "pod.json", "--cluster", "node.json", "--resolve-images", "--archive", "saved", "--offline", "-v"];
    Ran::of(&mut podfate(&folder, &args)).exits(0).prints("was not read for this platform");
}
