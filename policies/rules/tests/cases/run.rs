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
        Some(operation) => call(operation, &input::request(case, objects[0].clone())).map(Reply::of),
        None => run(case, &objects),
    };
    answer.unwrap_or_else(Reply::refused)
}

fn run(case: &Case, objects: &[Value]) -> Result<Reply, String> {
    let words = input::command_line(case);
    let (command, flags) = words.split_first().unwrap();
    let mut options = flags::options(command, flags);
    merge(&mut options, case.config.clone().unwrap_or(json!({})));
    options["now"] = json!(NOW);
    let cluster = input::cluster(case);
    if *command == "explain" {
        return call(
            command,
            &json!({"object": objects[0], "cluster": cluster, "manifests": objects, "options": options}),
        )
        .map(Reply::of);
    }
    let manifests = Vec::from_iter(objects.iter().map(|object| json!({"object": object})));
    let request = json!({
        "clusters": [{"objects": cluster}],
        "releases": [{"manifests": manifests}],
        "options": options,
        "ending": {"allowEmpty": flags.contains(&"--allow-empty")},
    });
    report(call("run", &request)?)
}

/// The answer of `run` in the shape of the command's report.
fn report(mut answer: Value) -> Result<Reply, String> {
    if let Some(error) = items(&answer["results"]).find_map(|result| result.get("error")) {
        return Err(refusal(error));
    }
    let workloads =
        Value::from_iter(items(&answer["results"]).filter_map(|result| result.get("workload")).map(workload));
    let conclusion = &mut answer["conclusion"];
    if conclusion["exit"] == "no-workload" {
        return Err("the input holds no workload".into());
    }
    let mut report = conclusion["clusters"][0].take();
    (report["summary"], report["workloads"]) = (conclusion["summary"].take(), workloads);
    Ok(Reply { exit_code: conclusion["exitCode"].as_i64().map(|code| code as i32), ..Reply::of(report) })
}

fn workload(judged: &Value) -> Value {
    let on_pool = |alike: &Value, name: &Value| {
        let mut pool = json!({"name": name, "after": alike["outcome"], "starts": null, "stage": null, "reason": "", "message": ""});
        merge(&mut pool, alike.clone());
        pool["findings"] = items(&alike["findings"])
            .map(|index| judged["findings"][index.as_u64().unwrap() as usize].clone())
            .collect();
        pool
    };
    let mut workload = judged.clone();
    merge(&mut workload, judged["standing"].clone());
    workload["after"] = judged["standing"]["verdict"].clone();
    workload["findings"] =
        items(&judged["findings"]).take(judged["ownFindings"].as_u64().unwrap_or(0) as usize).cloned().collect();
    workload["pools"] =
        items(&judged["pools"]).flat_map(|alike| items(&alike["names"]).map(|name| on_pool(alike, name))).collect();
    workload
}

fn refusal(error: &Value) -> String {
    format!("{}: {}", error["field"].as_str().unwrap(), error["message"].as_str().unwrap())
}

fn call(operation: &str, request: &Value) -> Result<Value, String> {
    let answer: Value = podfate_rules::call(operation, &request.to_string()).parse().unwrap();
    match answer.get("error") {
        Some(error) => Err(refusal(error)),
        None => Ok(answer),
    }
}
