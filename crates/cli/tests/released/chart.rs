//! The chart's values, with their types.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::release::{documents, files_in};
use crate::surface::{Surface, type_of};

pub const CHART: &str = "deploy/helm/podfate";

/// Values that the templates hand to Kubernetes whole.
const NOT_OURS: [&str; 2] = ["resources", "updateStrategy"];

/// Reads the chart of the source tree at `root`.
pub fn observe(root: &Path) -> Surface {
    let (chart, mut surface) = (root.join(CHART), Surface::default());
    let values = documents(&chart.join("values.yaml")).remove(0);
    add(&mut surface, "values", &values, &text_under(&chart.join("templates")));
    surface
}

/// A value counts only while some template names it.
fn add(surface: &mut Surface, path: &str, values: &Value, templates: &str) {
    for (key, value) in values.as_object().into_iter().flatten() {
        if templates.split(&format!(".{key}")).skip(1).any(|rest| !rest.starts_with(char::is_alphanumeric)) {
            surface.add(path, format!("{key} {}", type_of(value)));
        }
        if !NOT_OURS.contains(&key.as_str()) {
            add(surface, &format!("{path}.{key}"), value, templates);
        }
    }
}

fn text_under(path: &Path) -> String {
    if path.is_file() {
        return fs::read_to_string(path).unwrap();
    }
    files_in(path).iter().map(|inner| text_under(inner)).collect()
}
