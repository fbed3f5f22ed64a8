//! Seeded input with a marked value in its Secrets, kubeconfig and volumes' options, and the search for that mark.

#![allow(dead_code, reason = "the webhook's and the agent's tests use a part")]

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use fastrand::Rng;
use serde_json::{Value, json};

pub const MARK: &str = "Zq7Xw9Kp4Vt2Hj";
/// For a value that must be a number.
const PIN: u64 = 4_815_162_342;

/// `PODFATE_SEEDS=10` runs ten times as many.
pub fn seeds(count: u64) -> impl Iterator<Item = (u64, Rng)> {
    let factor: u64 = std::env::var("PODFATE_SEEDS").map_or(1, |factor| factor.parse().unwrap());
    (0..count * factor).map(|seed| (seed, Rng::with_seed(seed)))
}

/// Whether `text` has half of the mark, plain or at any offset within base64.
pub fn has_mark(text: &str) -> bool {
    let encoded = ["", "-", "--"].map(|before| STANDARD.encode(format!("{before}{MARK}"))[4..16].to_owned());
    let (front, back) = MARK.split_at(MARK.len() / 2);
    [front, back, &PIN.to_string()].into_iter().chain(encoded.iter().map(String::as_str)).any(|it| text.contains(it))
}

#[track_caller]
pub fn assert_unmarked(output: &str, context: impl std::fmt::Display) {
    assert!(!has_mark(output), "the mark is in:\n{output}\n--- from {context}");
}

fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())].clone()
}

/// Each shape sets off other rules.
fn value(rng: &mut Rng) -> String {
    let shapes =
        ["@!", "../@", "/@/run", "-p@!", "@ --flag", "#!/opt/@\n", "#!/usr/bin/env @\r\n", "@\0", "/bin:/@", "a: @!"];
    pick(rng, &shapes).replace('@', MARK)
}

pub fn secret(rng: &mut Rng) -> Value {
    let applied = json!({"stringData": {"password": value(rng)}}).to_string();
    json!({
        "apiVersion": "v1", "kind": "Secret",
        "metadata": {"name": "db", "namespace": "shop", "annotations": {"kubectl.kubernetes.io/last-applied-configuration": applied}},
        "data": {"password": STANDARD.encode(value(rng)), "run.sh": STANDARD.encode(value(rng))},
        "stringData": {pick(rng, &["PATH", "token"]): value(rng), "folder": value(rng)},
    })
}

/// An inline volume's source, or a PersistentVolume's.
fn driver(rng: &mut Rng) -> (&'static str, Value) {
    match rng.bool() {
        true => ("csi", json!({"driver": "smb.csi.k8s.io", "volumeAttributes": {"password": value(rng)}})),
        false => ("flexVolume", json!({"driver": "example/cifs", "options": {"password": value(rng)}})),
    }
}

pub fn volume(rng: &mut Rng) -> Value {
    let (key, source) = driver(rng);
    json!({
        "apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": "share"},
        "spec": {"capacity": {"storage": "1Gi"}, "mountOptions": [format!("password={MARK}")], key: source},
    })
}

pub fn storage_class(rng: &mut Rng) -> Value {
    json!({
        "apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", "metadata": {"name": "smb"}, "provisioner": "smb",
        "mountOptions": [format!("password={MARK}")], "parameters": {"password": value(rng)},
    })
}

/// The pod `web`, which uses the Secret in every way that a rule follows.
pub fn pod(rng: &mut Rng, image: &str) -> Value {
    let (key, source) = driver(rng);
    let words = ["mysql -p$(password)", "$(PASSWORD)", "/opt/$(FLAG)", "/scripts/run.sh", "app", "/my app/$(folder)"];
    let mut container = json!({
        "name": "app", "image": image,
        pick(rng, &["command", "args"]): [pick(rng, &words), "$(FLAG)"],
        "envFrom": [{"secretRef": {"name": "db"}}],
        "env": [
            {"name": "PASSWORD", "valueFrom": {"secretKeyRef": {"name": "db", "key": "password"}}},
            {"name": "FLAG", "value": "-p$(PASSWORD)"},
        ],
        "volumeMounts": [{"name": "scripts", "mountPath": "/scripts"}, {"name": "share", "mountPath": "/share"}],
    });
    if rng.bool() {
        let mount = json!({"name": pick(rng, &["scripts", "share"]), "mountPath": "/data", "subPathExpr": "$(folder)"});
        container["volumeMounts"].as_array_mut().unwrap().push(mount);
    }
    let volumes = json!([
        {"name": "scripts", "secret": {"secretName": "db", "defaultMode": 493}},
        {"name": "share", key: source},
    ]);
    json!({
        "apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web", "namespace": "shop", "uid": "uid-web"},
        "spec": {"containers": [container], "volumes": volumes},
    })
}

/// The pod on `node`, after the runtime or the kubelet has refused its container and quoted why.
pub fn failed_pod(rng: &mut Rng, node: &str) -> Value {
    let mut pod = pod(rng, "app");
    pod["spec"]["nodeName"] = json!(node);
    pod["spec"]["containers"][0]["command"] = json!(["mysql -p$(PASSWORD)"]);
    pod["spec"]["containers"][0]["volumeMounts"][1]["subPathExpr"] = json!("$(folder)");
    let (reason, message) = pick(
        rng,
        &[
            (
                "RunContainerError",
                "runc create failed: exec: \"mysql -p@\": executable file not found in $PATH: unknown",
            ),
            ("RunContainerError", "exec: \"mysql -p/@\": stat mysql -p/@: no such file or directory"),
            ("CreateContainerConfigError", "unable to provision SubPath `../@`: must not contain '..'"),
        ],
    );
    let state = json!({"waiting": {"reason": reason, "message": message.replace('@', MARK)}});
    pod["status"] = json!({"phase": "Pending", "containerStatuses": [{"name": "app", "state": state}]});
    pod
}

pub fn kubeconfig(rng: &mut Rng, server: &str) -> Value {
    let pem = format!("-----BEGIN {MARK}\n{MARK}\n-----END PRIVATE KEY-----\n");
    let users = [
        json!({"token": format!("{MARK}!")}),
        json!({"username": "me", "password": format!("{MARK}!")}),
        json!({"client-certificate-data": STANDARD.encode("\n"), "client-key-data": STANDARD.encode(pem)}),
        json!({"exec": {"command": "echo", "args": [json!({"status": MARK}).to_string()]}}),
        json!({"auth-provider": {"name": "gcp", "config": {"cmd-path": "false", "cmd-args": format!("--token={MARK}")}}}),
    ];
    let with_login = server.replace("://", &format!("://me:{MARK}@"));
    let clusters = [
        json!({"server": server}),
        json!({"server": with_login}),
        json!({"server": server, "proxy-url": with_login.replace("http:", "ftp:")}),
    ];
    json!({
        "apiVersion": "v1", "kind": "Config", "current-context": "c",
        "clusters": [{"name": "c", "cluster": pick(rng, &clusters)}],
        "contexts": [{"name": "c", "context": {"cluster": "c", "user": "me"}}],
        "users": [{"name": "me", "user": pick(rng, &users)}],
    })
}

/// Gives a marked value, or the list or mapping that holds it, another type.
pub fn mistype(rng: &mut Rng, value: &mut Value) {
    let children: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => return,
    };
    let mut marked: Vec<_> = children.into_iter().filter(|child| has_mark(&child.to_string())).collect();
    let Some(child) = rng.choice(0..marked.len()).map(|index| marked.swap_remove(index)) else { return };
    let mut inner =
        child.as_array().into_iter().flatten().chain(child.as_object().into_iter().flat_map(|it| it.values()));
    let holds_only_marks = inner.all(|it| it.is_string() && has_mark(&it.to_string()));
    if child.is_string() || (holds_only_marks && rng.bool()) {
        let text = format!("{MARK}!");
        *child = pick(rng, &[json!(text), json!(PIN), json!([text]), json!({"key": text})]);
    } else {
        mistype(rng, child);
    }
}

/// As YAML or JSON, on many lines or on one.
pub fn spell(rng: &mut Rng, objects: &[Value]) -> String {
    let list = json!({"apiVersion": "v1", "kind": "List", "items": objects});
    let each = |spell: fn(&Value) -> String, between| Vec::from_iter(objects.iter().map(spell)).join(between);
    match rng.u8(..if objects.len() == 1 { 4 } else { 7 }) {
        0 | 1 => each(podfate_manifests::to_yaml, "---\n"),
        2 => each(Value::to_string, ""),
        3 => each(|object| format!("{object:#}"), "\n"),
        4 => each(Value::to_string, "\n---\n"),
        5 => podfate_manifests::to_yaml(&list),
        _ => list.to_string(),
    }
}

/// One slip of the hand, mostly near a mark.
pub fn damage(rng: &mut Rng, text: &mut String) {
    let marks = Vec::from_iter(text.match_indices(MARK).map(|(at, _)| at));
    let near = rng.choice(marks).filter(|_| rng.u8(..4) > 0);
    let at = match near {
        Some(mark) => (mark + rng.usize(..50)).saturating_sub(30),
        None => rng.usize(..text.len()),
    };
    let at = text.floor_char_boundary(at.min(text.len() - 1));
    let line = text[..at].rfind('\n').map_or(0, |end| end + 1);
    match rng.u8(..8) {
        0 => text.truncate(at.max(1)),
        1 => *text = text.replacen("---\n", "", rng.usize(1..4)),
        2 => text.insert_str(line, pick(rng, &["---\n", "--- ", "-----"])),
        3 => text.insert_str(line, pick(rng, &[" ", "\t", "- "])),
        4 | 5 => drop(text.remove(at)),
        _ => text.insert_str(at, pick(rng, &["\"", "'", "{", "]", ": ", ",", "\n", "\\", "*", "\u{1b}"])),
    }
}

/// A file of all the objects above. Two in three are mistyped or damaged.
pub fn manifests(rng: &mut Rng, image: &str) -> String {
    let mut objects = [secret(rng), pod(rng, image), volume(rng), storage_class(rng)];
    objects[1]["metadata"]["uid"].take();
    rng.shuffle(&mut objects);
    spoil(rng, &mut objects)
}

/// The objects as a file, which may be sound, mistyped or damaged.
pub fn spoil(rng: &mut Rng, objects: &mut [Value]) -> String {
    let (harm, victim) = (rng.u8(..3), rng.usize(..objects.len()));
    if harm == 1 {
        mistype(rng, &mut objects[victim]);
    }
    let mut text = spell(rng, objects);
    if harm == 2 {
        damage(rng, &mut text);
    }
    text
}
