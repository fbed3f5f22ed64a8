//! Holds the rules to what real programs said, word for word. The scorers in `tests/` compare only verdicts.
#![allow(clippy::indexing_slicing, clippy::unwrap_used)]

mod apiserver;
mod appliers;
mod diagnoses;
mod discovery;
mod gates;
mod placeholders;
mod policies;
mod rollouts;

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde_json::Value;

fn in_tests(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests").join(path)
}

/// A file with one JSON value a line, which may be gzipped.
fn lines(path: &Path) -> impl Iterator<Item = Value> + use<> {
    let file = File::open(path).unwrap();
    let is_gzipped = path.extension().is_some_and(|extension| extension == "gz");
    let reader: Box<dyn Read> = if is_gzipped { Box::new(flate2::read::GzDecoder::new(file)) } else { Box::new(file) };
    BufReader::new(reader).lines().map(|line| line.unwrap().parse().unwrap())
}

fn call(operation: &str, request: &Value) -> Value {
    podfate_rules::call(operation, &request.to_string()).parse().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The findings of a workload on all its pools.
fn findings(workload: &Value) -> impl Iterator<Item = &Value> {
    let parts = [workload].into_iter().chain(workload["pools"].as_array().into_iter().flatten());
    parts.flat_map(|part| part["findings"].as_array().into_iter().flatten())
}
