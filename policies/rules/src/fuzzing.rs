//! The private parsers, for the targets in tests/fuzz.

use crate::base::prelude::*;
use crate::base::{json, quantity};
use crate::stages::kubelet;

pub fn parse_quantity(text: &str) -> Option<i128> {
    quantity::parse(text)
}

pub fn spell_quantity(thousandths: i128) -> String {
    quantity::spell(thousandths).0
}

pub fn parse_resolv_conf(text: &str) -> Option<serde_json::Value> {
    kubelet::parse_resolv_conf(text).ok().map(|dns| json::to_value(&dns))
}

pub fn expand<'a>(text: &str, lookup: impl FnMut(&str) -> Option<&'a str>) -> String {
    crate::base::expand::expand(text, lookup)
}

pub fn find_templates(pattern: &str, object: &serde_json::Value) -> Option<Vec<String>> {
    let found = crate::base::path_pattern::PathPattern::parse(pattern).ok()?.find_in(object);
    Some(found.into_iter().map(|(path, _)| path.to_string()).collect())
}
