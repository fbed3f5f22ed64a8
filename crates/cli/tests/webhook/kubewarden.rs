//! The Kubewarden module decides as the webhook does. It runs in `wasmtime-provider`, Kubewarden's host library.

use std::fs::{self, File};

use serde_json::{Value, json};

use crate::common::{Folder, Ran, command, repository};
use crate::objects::{create, deployment, doomed, facts, for_windows, node, pod, unsafe_sysctl, update};
use crate::server::Webhook;

/// Exports the module and makes the calls, each an operation and a payload. Also gives the module's bytes.
fn call_module(calls: &[(&str, Vec<u8>)]) -> (Vec<String>, Vec<u8>) {
    let host = std::env::var_os("TEST_WAPC_HOST").expect("TEST_WAPC_HOST is not set: run .ci/steps/kubewarden");
    let folder = Folder::new();
    folder.run(&["policy", "export", "--format", "kubewarden", "module.wasm"]).exits(0);
    let lines = calls.iter().map(|(operation, payload)| [operation.as_bytes(), b" ", payload, b"\n"].concat());
    let input = File::open(folder.write("calls", lines.collect::<Vec<_>>().concat())).unwrap();
    let module = folder.path().join("module.wasm");
    let ran = Ran::of(command(host).arg(&module).stdin(input)).exits(0);
    let answers: Vec<_> = ran.stdout.lines().map(str::to_owned).collect();
    assert_eq!(answers.len(), calls.len());
    (answers, fs::read(module).unwrap())
}

fn validate(request: &Value, settings: &Value) -> (&'static str, Vec<u8>) {
    ("validate", json!({"request": request, "settings": settings}).to_string().into_bytes())
}

/// The manifests of a real kubelet's recording, and the kinds of request that those leave out.
fn requests() -> Vec<Value> {
    let cases = podfate_judge::load(&repository().join("tests/corpus/kubelet-1.34.3.jsonl.gz")).unwrap();
    let mut requests: Vec<_> = cases.iter().step_by(3).map(|case| create(case.0["manifest"].clone())).collect();
    // With a resourceVersion the module takes a creation for the audit scanner's.
    requests.retain(|request| request["object"]["metadata"]["resourceVersion"].is_null());
    requests.extend([
        doomed(),
        create(deployment(unsafe_sysctl())),
        update(deployment(json!({})), deployment(for_windows())),
        update(deployment(for_windows()), deployment(for_windows())),
        create(pod(json!({"containers": "unreadable"}))),
        create(json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "no-pod"}})),
        json!({"uid": "3f1c", "operation": "DELETE", "object": null, "oldObject": pod(for_windows())}),
    ]);
    requests
}

#[test]
#[ignore = "needs Kubewarden's host library: run .ci/steps/kubewarden"]
fn the_module_and_the_webhook_give_equal_decisions() {
    let clusters = [vec![node("a", "linux"), facts("a")], vec![node("a", "linux"), node("b", "windows")]];
    let (requests, mut calls, mut expected) = (requests(), Vec::new(), Vec::new());
    let sha256 = Folder::new().run(&["policy", "info", "-o", "json"]).json()["sha256"].as_str().unwrap().to_owned();
    for (cluster, mode) in clusters.iter().flat_map(|cluster| [(cluster, "warn"), (cluster, "deny")]) {
        let webhook = Webhook::with_cluster(cluster, &["--mode", mode]).when_ready();
        assert!(webhook.get("/metrics").body.contains(&sha256));
        for request in &requests {
            let response = webhook.review("/validate", request);
            expected.push(json!({
                "accepted": response["allowed"],
                "message": response["status"]["message"],
                "code": response["status"]["code"],
                "warnings": response.get("warnings").unwrap_or(&json!([])),
            }));
            calls.push(validate(request, &json!({"mode": mode, "cluster": cluster})));
        }
    }
    let (answers, module) = call_module(&calls);
    for ((answer, expected), (_, payload)) in answers.iter().zip(&expected).zip(&calls) {
        let mut answer: Value = answer.parse().unwrap();
        // The module repeats a denial's causes as its first warnings.
        let causes = expected["message"].as_str().map_or(0, |message| message.lines().count() - 1);
        answer["warnings"].as_array_mut().unwrap().drain(..causes);
        assert_eq!(&answer, expected, "{}", String::from_utf8_lossy(payload));
    }
    assert!(String::from_utf8_lossy(&module).contains(&format!(r#""dev.podfate.component.sha256":"{sha256}""#)));

    let denied = expected.iter().filter(|decision| decision["accepted"] == false).count();
    let warned = expected.iter().filter(|decision| decision["accepted"] == true && decision["warnings"] != json!([]));
    let warned = warned.count();
    assert!(denied > 10 && warned > 10 && denied + warned < expected.len(), "{denied} denied, {warned} warned");
    println!("{} reviews, {denied} denied, {warned} warned, one digest: {sha256}", expected.len());
}

#[test]
#[ignore = "needs Kubewarden's host library: run .ci/steps/kubewarden"]
fn the_module_speaks_the_protocol_and_answers_bad_input() {
    let example = podfate_manifests::read_paths(&[repository().join("deploy/kubewarden/podfate.yaml")]);
    let settings = example.objects[0].json().parse::<Value>().unwrap()["spec"]["settings"].take();
    let crowded = create(pod(json!({"containers": vec![json!({}); 500_000]})));
    let (answers, _) = call_module(&[
        ("protocol_version", vec![]),
        ("mutate", vec![]),
        ("validate_settings", settings.to_string().into_bytes()),
        ("validate_settings", br#"{"mode": "block"}"#.to_vec()),
        validate(&create(deployment(unsafe_sysctl())), &settings),
        validate(&crowded, &settings),
        validate(&doomed(), &json!({"mode": "deny", "cluster": [7]})),
        ("validate", vec![]),
        ("validate", b"{\"request\": \"\xff\xfe\"}".to_vec()),
        ("validate", b"[".repeat(1 << 20)),
    ]);
    assert_eq!(answers[0], r#""v1""#);
    assert!(answers[1].starts_with("error: ") && answers[1].contains("unknown operation"), "{}", answers[1]);
    let answers: Vec<Value> = answers[2..].iter().map(|answer| answer.parse().expect(answer)).collect();
    assert_eq!([&answers[0]["valid"], &answers[1]["valid"]], [true, false], "{answers:?}");
    assert!(answers[2]["message"].as_str().unwrap().contains("net.core.somaxconn"), "{}", answers[2]);
    for answer in &answers[3..] {
        assert!(answer["accepted"] == true && answer["warnings"][0].is_string(), "{answer}");
    }
}
