//! The private parsers, for the targets in tests/fuzz.

use crate::prelude::*;
use crate::sandbox::{container, dns};
use crate::{json, quantity};

pub fn parse_quantity(text: &str) -> Option<i128> {
    quantity::parse(text)
}

pub fn spell_quantity(thousandths: i128) -> String {
    quantity::spell(thousandths).0
}

pub fn parse_resolv_conf(text: &str) -> Option<serde_json::Value> {
    dns::parse_resolv_conf(text).ok().map(|dns| json::to_value(&dns))
}

pub fn expand<'a>(text: &str, lookup: impl FnMut(&str) -> Option<&'a str>) -> String {
    container::expand::expand(text, lookup)
}
