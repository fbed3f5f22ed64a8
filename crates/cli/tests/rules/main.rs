//! The rules' cases through the real binary, which adds their lines, the flags and the component to what is tried.
//!
//! policies/rules/tests/cases/README.md describes the files.

#[path = "../common/mod.rs"]
mod common;
#[path = "../../../../policies/rules/tests/cases/harness/mod.rs"]
mod harness;
mod run;

use common::Folder;
use harness::Runner;
use harness::reply::items;

const BINARY: Runner = Runner {
    rules: concat!(env!("CARGO_MANIFEST_DIR"), "/../../policies/rules"),
    read: run::read,
    ask: run::ask,
    is_binary: true,
};

#[test]
fn every_case_holds() {
    BINARY.run_cases();
}

#[test]
fn a_wrong_expectation_of_any_kind_fails_its_case() {
    BINARY.try_wrong_expectations();
}

#[test]
fn every_rule_has_a_case_with_its_field_line_and_fix() {
    let info = Folder::new().run(&["policy", "info", "-o", "json"]).exits(0).json();
    BINARY.find_a_case_for(items(&info["rules"]));
}
