//! `podfate images` and `--resolve-images`.

#[path = "../common/mod.rs"]
mod common;
mod logins;
mod platforms;
mod real_registry;
mod requests;
mod scripted;

use std::process::Command;

use base64::Engine;
use serde_json::{Value, json};

use crate::common::{Folder, Ran};

/// A folder with `pod.json`, whose containers have these images.
fn pod_with(images: &[&str]) -> Folder {
    let containers: Vec<Value> =
        (0..).zip(images).map(|(index, image)| json!({"name": format!("c{index}"), "image": image})).collect();
    let pod =
        json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"}, "spec": {"containers": containers}});
    Folder::with(&[("pod.json", &pod.to_string())])
}

/// It sees neither the caller's logins, nor their proxy, nor the images that another test has read.
fn podfate(folder: &Folder, args: &[&str]) -> Command {
    let mut command = folder.command(args);
    command.env("DOCKER_CONFIG", folder.path()).env("XDG_CACHE_HOME", folder.path().join("cache"));
    for name in [
        "HTTPS_PROXY",
        "HTTP_PROXY",
        "ALL_PROXY",
        "NO_PROXY",
        "DOCKER_AUTH_CONFIG",
        "REGISTRY_AUTH_FILE",
        "XDG_RUNTIME_DIR",
    ] {
        command.env_remove(name).env_remove(name.to_lowercase());
    }
    command
}

fn images(folder: &Folder, flags: &[&str]) -> Ran {
    Ran::of(podfate(folder, &["images", "pod.json", "-o", "json"]).args(flags))
}

fn base64(text: &str) -> String {
    base64::engine::general_purpose::STANDARD.encode(text)
}

fn log_in(folder: &Folder, host: &str, login: &str) {
    folder.write("config.json", json!({"auths": {host: {"auth": base64(login)}}}).to_string());
}
