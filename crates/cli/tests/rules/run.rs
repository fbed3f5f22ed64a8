//! Puts a case to the binary, or to the host library where no command prints its findings.

use std::sync::LazyLock;

use podfate_host::Policy;
use podfate_manifests::Object;
use serde_json::{Map, Value, json};

use crate::common::Folder;
use crate::harness::case::{Case, Table};
use crate::harness::input;
use crate::harness::reply::Reply;

pub fn read(file: &str, text: &str) -> Vec<Table> {
    let table = |document: &Object| {
        let content: Map<String, Value> = serde_json::from_str(document.json()).unwrap();
        let rows = content.get("rows").and_then(Value::as_array).map_or(1, Vec::len);
        Table { content, lines: (0..rows).map(|index| document.locate(&format!("rows[{index}]")).line).collect() }
    };
    documents(file, text).iter().map(table).collect()
}

fn documents(file: &str, text: &str) -> Vec<Object> {
    let read = podfate_manifests::read_bytes(file, text);
    assert!(read.problems.is_empty(), "{file}: {:#?}", read.problems);
    read.objects
}

pub fn ask(case: &Case) -> Reply {
    match &case.call {
        Some(operation) => call(case, operation).map_or_else(Reply::refused, Reply::of),
        None => run(case),
    }
}

fn run(case: &Case) -> Reply {
    let folder = Folder::with(&[("app.yaml", &input::manifest(case))]);
    let mut args = input::command_line(case);
    args.extend(["app.yaml", "-o", "json"]);
    let cluster: String = input::cluster(case).iter().map(|object| format!("{object}\n")).collect();
    if !cluster.is_empty() {
        folder.write("cluster.json", cluster);
        args.extend(["--cluster", "cluster.json"]);
    }
    if let Some(mut config) = case.config.clone() {
        (config["apiVersion"], config["kind"]) = (json!("podfate.dev/v1alpha1"), json!("CheckConfiguration"));
        folder.write(".podfate.yaml", config.to_string());
    }
    let ran = folder.run(&args);
    let exit_code = Some(ran.code);
    let reply = if ran.code > 1 { Reply::refused(ran.stderr) } else { Reply::of(ran.json()) };
    Reply { exit_code, ..reply }
}

fn call(case: &Case, operation: &str) -> Result<Value, String> {
    static POLICY: LazyLock<Policy> = LazyLock::new(|| Policy::embedded().unwrap());
    let object = &documents("app.yaml", &input::manifest(case))[0];
    let request = input::request(case, object.json().parse().unwrap());
    let mut answer = POLICY.call(operation, &request).map_err(|error| error.to_string())?;
    add_lines(&mut answer, object);
    Ok(answer)
}

fn add_lines(answer: &mut Value, object: &Object) {
    match answer {
        Value::Object(finding) if finding.contains_key("severity") => {
            finding.insert("line".into(), json!(object.locate(finding["field"].as_str().unwrap()).line));
        }
        Value::Object(fields) => fields.values_mut().for_each(|field| add_lines(field, object)),
        Value::Array(items) => items.iter_mut().for_each(|item| add_lines(item, object)),
        _ => {}
    }
}
