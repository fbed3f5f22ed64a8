//! The values of `--fail-on`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use podfate_api::FailOn;

/// Those of `check`, and of the configuration file.
pub const VERDICTS: &[FailOn] =
    &[FailOn::Fails, FailOn::FailsSomewhere, FailOn::Unschedulable, FailOn::Unknown, FailOn::Degraded, FailOn::Never];

/// Those of `what-if`.
pub const READINESSES: &[FailOn] = &[FailOn::Blocked, FailOn::Unknown, FailOn::Never];

pub fn named(values: &[FailOn], name: &str) -> Option<FailOn> {
    values.iter().copied().find(|value| value.as_str() == name)
}

pub fn parser(values: &'static [FailOn]) -> impl TypedValueParser<Value = FailOn> {
    PossibleValuesParser::new(values.iter().map(|value| value.as_str()))
        .try_map(|name| named(values, &name).ok_or(name))
}
