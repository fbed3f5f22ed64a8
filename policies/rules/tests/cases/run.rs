//! Puts a case to the JSON operations, and gathers their answers in the shape of the command's report.

use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use serde_saphyr::Spanned;

use crate::flags;
use crate::harness::case::{Case, Table, merge};
use crate::harness::input;
use crate::harness::reply::{Reply, items};

const NOW: &str = "2026-06-01T00:00:00Z";

pub static ABOUT: LazyLock<Value> = LazyLock::new(|| call("about", &json!({})).unwrap());

pub fn read(file: &str, text: &str) -> Vec<Table> {
    #[derive(Deserialize)]
    struct Places {
        case: Spanned<String>,
        rows: Option<Vec<Spanned<Value>>>,
    }
    let lines = |places: Places| match places.rows {
        Some(rows) => rows.iter().map(|row| row.referenced.line() as usize).collect(),
        None => vec![places.case.referenced.line() as usize],
    };
    let tables = documents(file, text).into_iter().zip(documents(file, text));
    tables.map(|(content, places)| Table { content, lines: lines(places) }).collect()
}

fn documents<T: DeserializeOwned>(file: &str, text: &str) -> Vec<T> {
    serde_saphyr::from_multiple(text).unwrap_or_else(|error| panic!("{file}: {error}"))
}

pub fn ask(case: &Case) -> Reply {
    let objects: Vec<Value> = documents("the manifest", &input::manifest(case));
    let answer = match &case.call {
        Some(operation) => call(operation, &input::request(case, objects[0].clone())),
        None => run(case, &objects),
    };
    answer.map_or_else(Reply::refused, Reply::of)
}

fn run(case: &Case, objects: &[Value]) -> Result<Value, String> {
    let words = input::command_line(case);
    let (command, flags) = words.split_first().unwrap();
    let mut options = flags::options(command, flags);
    merge(&mut options, case.config.clone().unwrap_or(json!({})));
    options["now"] = json!(NOW);
    let cluster = input::cluster(case);
    let given: Vec<&Value> = cluster.iter().chain(objects).map(|object| &object["kind"]).collect();
    let mut without_change = options.clone();
    without_change["whatIf"] = Value::Null;
    let context = call("context", &json!({"kinds": given, "options": without_change}))?;
    let is_context = |object: &&Value| items(&context["kinds"]).any(|kind| *kind == object["kind"]);
    let manifests: Vec<&Value> = objects.iter().filter(is_context).collect();
    let ask = |operation, object: &Value| {
        call(operation, &json!({"object": object, "cluster": cluster, "manifests": manifests, "options": options}))
    };
    if *command == "explain" {
        return ask(command, &objects[0]);
    }

    let mut report = ask("pools", &Value::Null)?;
    let mut workloads = Vec::new();
    for object in objects {
        workloads.push(ask(command, object)?["workload"].take());
    }
    workloads.retain(|workload| !workload.is_null());
    if workloads.is_empty() && !flags.contains(&"--allow-empty") {
        return Err("the input holds no workload".into());
    }
    let summary = json!({"checked": workloads.len(), "skipped": objects.len() - workloads.len()});
    report["summary"] = summary;
    report["workloads"] = json!(workloads);
    Ok(report)
}

fn call(operation: &str, request: &Value) -> Result<Value, String> {
    let answer: Value = podfate_rules::call(operation, &request.to_string()).parse().unwrap();
    match answer.get("error") {
        Some(error) => Err(format!("{}: {}", error["field"].as_str().unwrap(), error["message"].as_str().unwrap())),
        None => Ok(answer),
    }
}
