//! What the rules say, as tables of cases that run natively. README.md describes the files.
#![allow(clippy::indexing_slicing, clippy::panic, clippy::string_slice, clippy::unwrap_used, reason = "a test")]

mod flags;
mod harness;
mod run;

use std::path::Path;

use harness::reply::items;
use harness::{ENDING, Runner};

const NATIVE: Runner = Runner { rules: env!("CARGO_MANIFEST_DIR"), read: run::read, ask: run::ask, is_binary: false };

#[test]
fn every_case_holds() {
    NATIVE.run_cases();
}

#[test]
fn a_wrong_expectation_of_any_kind_fails_its_case() {
    NATIVE.try_wrong_expectations();
}

#[test]
fn every_rule_has_a_case_with_its_field_and_fix() {
    NATIVE.find_a_case_for(items(&run::ABOUT["rules"]));
}

#[test]
fn every_case_file_stands_beside_its_module() {
    let mut strays = harness::case_files(&Path::new(NATIVE.rules).join("src"));
    strays.retain(|file| {
        let module = Path::new(file.to_str().unwrap().strip_suffix(ENDING).unwrap());
        !module.with_extension("rs").is_file() && !module.is_dir()
    });
    assert!(strays.is_empty(), "X{ENDING} needs X.rs or X/ beside it: {strays:#?}");
}
