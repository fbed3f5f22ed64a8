//! Renders a chart with the `helm` on the path.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::Context;
use podfate_manifests::{Input, Object, Origin, Step, Template, Written};
use serde_json::Value;

use super::{RenderArgs, real, tool};

pub const MARKER: &str = "Chart.yaml";

pub fn render(chart: &Path, args: &RenderArgs, namespace: Option<&str>) -> anyhow::Result<Input> {
    let marker = chart.join(MARKER);
    let about = podfate_manifests::read_paths([&marker]).objects;
    let about: Value = about.first().and_then(|it| serde_json::from_str(it.json()).ok()).unwrap_or_default();
    if about["type"] == "library" {
        return Ok(Input::default());
    }
    let mut command = Command::new("helm");
    // Without a namespace Helm would take that of whatever context is current.
    command.args(["template", &format!("--namespace={}", namespace.unwrap_or("default"))]);
    command.args(args.values.iter().flat_map(|file| [Path::new("--values"), file]));
    command.args(args.set.iter().map(|value| format!("--set={value}")));
    command.arg("--").arg(args.release.clone().unwrap_or_else(|| release_name(chart))).arg(tool::argument(chart));
    let lacking = || {
        format!(
            "{} is a Helm chart, and there is no helm on the path; install it, or pass --no-render",
            chart.display()
        )
    };
    let mut input = tool::run(&mut command, &marker)?.with_context(lacking)?;

    let mut origins = HashMap::new();
    for object in &mut input.objects {
        let file = template_file(chart, object.helm_source()).unwrap_or_else(|| marker.clone());
        let origin = origins.entry(file).or_insert_with_key(|file| {
            let text = String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into();
            Arc::new(InTemplate(Template::new(&file.to_string_lossy(), text)))
        });
        object.set_origin(&chart.to_string_lossy(), origin.clone());
    }
    Ok(input)
}

/// Helm wants a DNS label.
fn release_name(chart: &Path) -> String {
    const LONGEST: usize = 40;
    let folder = real(chart).unwrap_or_default();
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let name: String = name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).take(LONGEST).collect();
    Some(name.trim_matches('-')).filter(|name| name.starts_with(char::is_alphabetic)).unwrap_or("release").into()
}

/// Helm's path starts with the chart's name, not its folder's. A packed subchart has no such file.
fn template_file(chart: &Path, source: Option<&str>) -> Option<PathBuf> {
    Some(chart.join(source?.split_once('/')?.1)).filter(|file| file.is_file())
}

struct InTemplate(Template);

impl Origin for InTemplate {
    /// Follows a field's keys down the lines, for as long as each is found after the one before.
    fn trace(&self, _: &Object, field: &[Step]) -> Written {
        let (mut lines, mut found) = (self.0.lines(), (0, ""));
        for key in field.iter().filter_map(Step::key) {
            let has_key = |(_, line): &(usize, &str)| line.strip_prefix(key).is_some_and(|rest| rest.starts_with(':'));
            found = lines.find(has_key).unwrap_or(found);
        }
        self.0.at(found)
    }
}
