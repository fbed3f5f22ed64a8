//! What a chart's own files and its archive's name say of it.

use serde_json::Value;

use crate::tree::{CHART, Location};

/// Reads a chart's `Chart.yaml`.
pub fn about(chart: &Location) -> Value {
    document(chart, CHART)
}

/// Reads one of a chart's YAML files. Null if it is absent.
pub fn document(chart: &Location, name: &str) -> Value {
    chart.child(name).and_then(|it| it.file().ok()).map(|file| file.value()).unwrap_or_default()
}

/// The version in an archive's name, such as `web-1.2.0.tgz`, if that is of this chart.
pub fn version_in<'a>(file: &'a str, chart: &str) -> Option<&'a str> {
    let version = file.strip_prefix(chart)?.strip_suffix(".tgz")?.strip_prefix('-')?;
    version.trim_start_matches('v').starts_with(|first: char| first.is_ascii_digit()).then_some(version)
}
