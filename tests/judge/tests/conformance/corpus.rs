//! Every recording goes through the released component.

use std::fs;

use clap::ValueEnum;
use podfate_judge::{Calls, Part, load, score};

use crate::{POLICY, corpus_folder};

#[test]
fn the_component_agrees_with_every_recording() {
    let mut paths: Vec<_> = fs::read_dir(corpus_folder()).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.to_string_lossy().contains(".jsonl"));
    paths.sort();
    let cases: Vec<_> = paths.iter().flat_map(|path| load(path).unwrap()).collect();

    let component = Calls(|operation: &str, request: &_| Ok(POLICY.call(operation, request)?));
    let score = score(&component, &cases, Part::value_variants());
    println!("{}", score.report(0));
    assert!(score.reaches(1.0), "{}", score.report(20));
    assert!(score.counts().keys().eq(Part::value_variants()), "a part has no cases: {}", score.report(0));
}
