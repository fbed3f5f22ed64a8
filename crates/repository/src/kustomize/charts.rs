//! A kustomization's `helmCharts`. podfate renders them itself, since kustomize would pull them into the checkout.

use std::sync::Arc;

use podfate_manifests::{Object, Step, Written};
use serde_json::Value;

use crate::file::File;
use crate::helm::{ChartSource, Install, Values};
use crate::json::{Lenient, steps};
use crate::remote::RemoteChart;
use crate::tree::Location;
use crate::unjudged::Result;

/// The built-in plugin that takes the same settings.
pub const GENERATOR: &str = "HelmChartInflationGenerator";

/// Builds the install that an entry of `helmCharts` asks for. `chart` is the `written` field of a kustomization in
/// `folder`. `remote` gives a values file that a URL names.
pub fn install(
    folder: &Location,
    chart: &Value,
    globals: &Value,
    written: Option<(&Object, Vec<Step>)>,
    remote: &dyn Fn(&str) -> Option<Result<Arc<File>>>,
) -> Result<Install> {
    let (name, version) = (chart["name"].text(), chart["version"].scalar().unwrap_or_default());
    let home = globals["chartHome"].given().unwrap_or("charts");
    let source = match chart["repo"].given() {
        None => ChartSource::At(folder.join(format!("{home}/{name}"))?),
        Some(repository) => {
            let pulled =
                if version.is_empty() { format!("{home}/{name}") } else { format!("{home}/{name}-{version}/{name}") };
            folder
                .join(pulled)
                .map_or_else(|_| ChartSource::Remote(RemoteChart::new(repository, name, &version)), ChartSource::At)
        }
    };
    let mut install = Install::new(
        source,
        chart["releaseName"].given().unwrap_or("release-name"),
        chart["namespace"].given().unwrap_or("default"),
    );
    let read = |path: &str| remote(path).unwrap_or_else(|| folder.join(path)?.file()).map(Values::of_file);
    let file = chart["valuesFile"].given().map(read).transpose()?;
    let inline = written
        .as_ref()
        .and_then(|(object, field)| Values::inline(object, steps![*field, "valuesInline"], &chart["valuesInline"]));
    install.values.extend(
        match chart["valuesMerge"].text() {
            "merge" => [inline, file],
            "replace" if inline.is_some() => [None, inline],
            _ => [file, inline],
        }
        .into_iter()
        .flatten(),
    );
    for path in chart["additionalValuesFiles"].texts() {
        install.values.push(read(path)?);
    }
    install.capabilities.version = chart["kubeVersion"].scalar().unwrap_or_default();
    install.capabilities.api_versions = chart["apiVersions"].texts().map(String::from).collect();
    install.skips_hooks = chart["skipHooks"] == true;
    install.definition = written.map(|(object, field)| Written::At(object.clone(), field));
    Ok(install)
}
