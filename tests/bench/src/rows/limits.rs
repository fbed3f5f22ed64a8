//! Each limit of docs/input.md: the largest input is judged and the next is refused, both within caps.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use crate::common::Folder;
use crate::fixtures::{pools, yaml};
use crate::trials::{MEBIBYTES, Trials};

const FILE_BYTES: usize = 2 << 30;
const ALIAS_BYTES: usize = 64 << 20;

/// Makes the item at an index.
type Item = fn(usize) -> Value;

/// Lists of a pod, and how to fill them.
const LISTS: &[(&str, Item)] = &[
    ("containers/0/args", |at| json!(format!("$(A)-{at}"))),
    ("containers/0/env", |at| json!({"name": format!("A{at}"), "value": format!("$(A{})", at.saturating_sub(1))})),
    ("containers/0/envFrom", |at| json!({"configMapRef": {"name": format!("c{at}")}})),
    ("containers/0/ports", |at| json!({"name": format!("p{at}"), "containerPort": at + 1, "hostPort": at + 1})),
    ("containers/0/volumeMounts", |at| json!({"name": "v", "mountPath": format!("/m{at}")})),
    ("dnsConfig/options", |at| json!({"name": format!("o{at}")})),
    ("hostAliases", |at| json!({"ip": "192.0.2.1", "hostnames": [format!("h{at}")]})),
    ("securityContext/sysctls", |at| json!({"name": format!("net.a{at}"), "value": "1"})),
    ("tolerations", |at| json!({"key": format!("k{at}"), "operator": "Exists"})),
    ("volumes", |at| json!({"name": format!("v{at}").replace("v0", "v"), "configMap": {"name": format!("c{at}")}})),
];

pub fn run() -> Result<()> {
    let mut trials = Trials::in_folder(Folder::with(&[("pools.yaml", &yaml(pools()))]));
    trials.limit("100 levels of nesting", 100, "limit of 100 levels", |levels| {
        format!("{}extra: {}{}", yaml([pod()]), "[".repeat(levels - 1), "]".repeat(levels - 1))
    })?;
    // An alias is taken to cost its text and 16 bytes a node. The file's own size is added to the limit.
    trials.limit("64 MiB of aliases, as long texts", ALIAS_BYTES >> 20, "limit of 64 MiB", |copies| {
        aliases(&"x".repeat((1 << 20) - 16), copies + usize::from(copies > ALIAS_BYTES >> 20))
    })?;
    trials.limit(
        "64 MiB of aliases, as small values",
        ALIAS_BYTES / (16 + 17 * 10_000),
        "limit of 64 MiB",
        |copies| aliases(&format!("[{}]", ["0"; 10_000].join(",")), copies),
    )?;
    trials.limit("500 containers", 500, "the limit is 500", |count| {
        filled("containers", count, |at| json!({"name": format!("c{at}"), "image": "app:1"}))
    })?;
    // With the token's, that is the most whose files are judged.
    let mount: Item = |at| json!({"name": "v", "mountPath": format!("/m/{at}"), "subPath": at.to_string()});
    trials.folder.write("input", filled("containers/0/volumeMounts", 999, mount));
    trials.check("1,000 volume mounts", "input", None, MEBIBYTES)?;
    for (list, item) in LISTS {
        let name = format!("20,000 items in `{}`", list.rsplit('/').next().unwrap_or_default());
        trials.limit(&name, 20_000, "the limit is 20000", |count| filled(list, count, *item))?;
    }
    for (size, complaint) in [(FILE_BYTES, None), (FILE_BYTES + 1, Some("limit of 2 GiB"))] {
        pad(&trials.folder.write("input", pod().to_string()), size)?;
        let memory = MEBIBYTES + (FILE_BYTES >> 20) as f64;
        trials.check("a file of 2 GiB", "input", complaint, memory)?;
        trials.check("2 GiB on standard input", "-", complaint, memory)?;
    }
    trials.conclude()
}

impl Trials {
    fn limit(&mut self, name: &str, most: usize, complaint: &str, input: impl Fn(usize) -> String) -> Result<()> {
        for (size, complaint) in [(most, None), (most + 1, Some(complaint))] {
            self.folder.write("input", input(size));
            self.check(name, "input", complaint, MEBIBYTES)?;
        }
        Ok(())
    }

    fn check(&mut self, name: &str, path: &str, complaint: Option<&str>, mebibytes: f64) -> Result<()> {
        self.attempt(name, &["check", path, "--cluster", "pools.yaml"], complaint, mebibytes)
    }
}

fn pod() -> Value {
    let spec = json!({"containers": [{"name": "app", "image": "app:1"}], "volumes": [{"name": "v", "emptyDir": {}}]});
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "large"}, "spec": spec})
}

fn filled(list: &str, count: usize, item: Item) -> String {
    let mut pod = pod();
    let step = |parent, step: &str| -> &mut Value {
        let parent: &mut Value = parent;
        if step == "0" { &mut parent[0] } else { &mut parent[step] }
    };
    *list.split('/').fold(&mut pod["spec"], step) = (0..count).map(item).collect();
    pod.to_string()
}

fn aliases(value: &str, copies: usize) -> String {
    format!("{}original: &a {value}\ncopies: [{}]\n", yaml([pod()]), vec!["*a"; copies].join(","))
}

fn pad(file: &Path, size: usize) -> io::Result<()> {
    let mut file = io::BufWriter::with_capacity(1 << 20, File::options().append(true).open(file)?);
    let missing = size as u64 - file.get_ref().metadata()?.len();
    io::copy(&mut io::repeat(b' ').take(missing), &mut file)?;
    file.flush()
}
