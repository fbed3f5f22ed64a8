//! The embedding examples answer as the command line does.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use podfate_judge::Case;
use serde_json::{Value, json};

use crate::common::{Folder, PODFATE, Ran, command, repository};
use crate::runs::{self, Run};

const NOW: &str = "2026-01-01T00:00:00Z";
/// Only a host that reads files can add these.
const POSITIONS: &[&str] = &["file", "line", "column", "release", "environment"];
/// The WIT's records cannot grow, so typed calls lack these.
const JSON_ONLY: &[&str] = &["starts", "stage"];
/// The command line's JSON lacks this.
const STATE: &[&str] = &["state"];

/// A spread over every recorded version and Windows. A prime stride does not fall in step with the scenarios.
fn cases() -> Vec<Case> {
    let mut files: Vec<_> = repository().join("tests/corpus").read_dir().unwrap().map(|f| f.unwrap().path()).collect();
    files.retain(|file| file.to_string_lossy().contains(".jsonl"));
    files.sort();
    files.iter().flat_map(|file| podfate_judge::load(file).unwrap()).step_by(7).collect()
}

fn tool(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set: run .ci/steps/other-hosts")).into()
}

fn ask_the_cli(folder: &Folder, case: &Case) -> Value {
    folder.write("pod.json", case.bound().to_string());
    folder.write("cluster.json", json!({"apiVersion": "v1", "kind": "List", "items": case.cluster()}).to_string());
    let report = folder.run(&["check", "pod.json", "--cluster", "cluster.json", "--now", NOW, "-o", "json"]).json();
    let mut workload = without(POSITIONS, &report["workloads"][0]);
    // An operation leaves this out where the command line writes null.
    workload.as_object_mut().unwrap().retain(|key, value| key != "change" || !value.is_null());
    json!({"policy": {"sha256": report["policy"]["sha256"]}, "workload": workload})
}

fn without(keys: &[&str], value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(|item| without(keys, item)).collect(),
        Value::Object(fields) => (fields.iter())
            .filter(|(key, _)| !keys.contains(&key.as_str()))
            .map(|(key, value)| (key.clone(), without(keys, value)))
            .collect(),
        other => other.clone(),
    }
}

fn ask(mut example: Command, requests: &Path) -> Vec<Value> {
    let ran = Ran::of(example.stdin(File::open(requests).unwrap())).exits(0);
    ran.stdout.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
#[ignore = "needs Python and Node: run .ci/steps/other-hosts"]
fn python_node_and_rust_answer_as_the_cli_does() {
    let (folder, cases) = (Folder::new(), cases());
    let expected: Vec<_> = cases.iter().map(|case| ask_the_cli(&folder, case)).collect();
    for verdict in ["runs", "fails"] {
        assert!(expected.iter().filter(|answer| answer["workload"]["verdict"] == verdict).count() > 20, "{verdict}");
    }

    let request = |case: &Case| json!({"object": case.bound(), "cluster": case.cluster(), "options": {"now": NOW}});
    let mut lines: String = cases.iter().map(|case| format!("{}\n", request(case))).collect();
    lines += r#"{"object": {"apiVersion": "v1", "kind": "Pod", "spec": {"containers": "ü"}}}"#;
    let requests = folder.write("requests.jsonl", lines);

    folder.run(&["policy", "export", "podfate.wasm"]).exits(0);
    let script = |program: PathBuf, name: &str| {
        let mut script = command(program);
        let copy = folder.write(name, std::fs::read(repository().join("examples/embedding").join(name)).unwrap());
        script.arg(copy).arg(folder.path().join("podfate.wasm"));
        script
    };
    #[cfg(unix)]
    std::os::unix::fs::symlink(tool("TEST_NODE_MODULES"), folder.path().join("node_modules")).unwrap();
    let examples = [
        ("Python", script(tool("TEST_PYTHON"), "check.py"), &[][..]),
        ("Node", script("node".into(), "check.mjs"), JSON_ONLY),
        ("Rust", command(Path::new(PODFATE).with_file_name("examples").join("check")), &[]),
    ];
    for (language, example, lacking) in examples {
        let mut answers = ask(example, &requests);
        assert_eq!(answers.pop().unwrap()["error"]["field"], "spec.containers", "{language}");
        assert_eq!(answers.len(), cases.len(), "{language}");
        for ((case, answer), expected) in cases.iter().zip(&answers).zip(&expected) {
            assert_eq!(&without(STATE, answer), &without(lacking, expected), "{language}: {}", case.name());
        }
    }
    println!("{} cases, one digest: {}", cases.len(), expected[0]["policy"]["sha256"]);
}

#[test]
#[ignore = "needs Python: run .ci/steps/other-hosts"]
fn a_whole_run_from_python_is_the_command_lines() {
    let (folder, examples) = (Folder::new(), repository().join("examples/embedding"));
    folder.run(&["policy", "export", "podfate.wasm"]).exits(0);
    let run = |request: &Path| {
        let mut python = command(tool("TEST_PYTHON"));
        python.arg("-B").arg(examples.join("run.py")).arg(folder.path().join("podfate.wasm"));
        Ran::of(python.stdin(File::open(request).unwrap()))
    };
    for Run { name, request, expected } in runs::runs() {
        let ran = run(&folder.write("run.json", request.to_string()));
        assert_eq!(ran.code, expected["exitCode"], "{name}");
        assert_eq!(runs::results(&serde_json::from_str(&ran.stdout).unwrap()), expected, "{name}");
    }
    run(&examples.join("run.json")).exits(1).prints("quota-exceeded");
}
