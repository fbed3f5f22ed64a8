//! The Rust host's answers to the whole corpus, for another host's tests to compare with.

use std::fs::File;
use std::io::{BufWriter, Write};

use podfate_host::Policy;
use serde_json::json;

use crate::common::repository;

#[test]
#[ignore = "writes the input of the Go module's tests: run .ci/steps/go"]
fn answers_for_go() {
    let mut out = BufWriter::new(File::create(std::env::var_os("PODFATE_ANSWERS").unwrap()).unwrap());
    let policy = Policy::embedded().unwrap();
    for file in repository().join("tests/corpus").read_dir().unwrap() {
        for case in podfate_judge::load(&file.unwrap().path()).unwrap() {
            let explain = ("explain", json!({"object": case.bound(), "cluster": case.cluster()}));
            let status = |step| {
                (
                    "status",
                    json!({"object": case.pod_at(step), "runtime": case.runtime_at(step), "cluster": case.cluster()}),
                )
            };
            for (operation, request) in [explain].into_iter().chain((0..case.steps().len()).map(status)) {
                let request = request.to_string();
                let answer = policy.call_text(operation, &request).unwrap();
                writeln!(out, "{}", json!({"operation": operation, "request": request, "answer": answer})).unwrap();
            }
        }
    }
}
