//! What one `helm install` is given: its chart, name, values and options.

use podfate_api::Capabilities;
use podfate_manifests::Written;

use super::chart::ChartSource;
use super::values::{Set, Values};
use crate::inputs::Inputs;
use crate::json::Lenient;
use crate::kustomize::Edits;

/// One `helm install`.
#[derive(Clone)]
pub struct Install {
    pub chart: ChartSource,
    pub name: String,
    pub namespace: String,
    /// The documents of values. Each overrides those before it.
    pub values: Vec<Values>,
    /// How many of `values` come before one that was not given.
    pub open_values: usize,
    pub set: Vec<Set>,
    /// Where the tool's own settings override the cluster's.
    pub capabilities: Capabilities,
    pub skips_schema: bool,
    pub skips_hooks: bool,
    /// Kustomize's changes to what Helm rendered, one after another.
    pub post: Vec<Edits>,
    /// Where the install is asked for.
    pub definition: Option<Written>,
}

impl Install {
    pub fn new(chart: ChartSource, name: &str, namespace: &str) -> Self {
        Self {
            chart,
            name: name.into(),
            namespace: namespace.into(),
            values: Vec::new(),
            open_values: 0,
            set: Vec::new(),
            capabilities: Capabilities::default(),
            skips_schema: false,
            skips_hooks: false,
            post: Vec::new(),
            definition: None,
        }
    }

    /// The values that SOPS has encrypted. Each stands for itself.
    pub fn encrypted(&self) -> Vec<String> {
        let documents = self.values.iter().filter(|it| it.file.text().contains("ENC[")).map(|it| it.file.value());
        let encrypted = |document: serde_json::Value| {
            let texts = document.nodes().into_iter().filter_map(|(_, node)| node.as_str());
            texts.filter(|text| text.starts_with("ENC[")).map(String::from).collect::<Vec<_>>()
        };
        documents.flat_map(encrypted).collect()
    }

    /// Adds the files of the repository that it reads.
    pub fn add_inputs(&self, inputs: &mut Inputs) {
        let files = self.values.iter().map(|it| &it.file).chain(self.set.iter().filter_map(|it| it.file.as_ref()));
        inputs.others.extend(files.filter(|file| file.is_own).map(|file| file.real.clone()));
        let ChartSource::At(chart) = &self.chart else { return };
        for folder in super::chart::folders(chart) {
            let templates = folder.join("templates").map(|templates| templates.files()).unwrap_or_default();
            inputs.may_define |= templates.iter().any(|(_, it)| it.file().is_ok_and(|file| file.may_define()));
            inputs.charts.push(folder);
        }
    }
}
