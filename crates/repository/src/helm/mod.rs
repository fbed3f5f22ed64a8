//! Renders a chart with the `helm` on the path, as an install on the given control plane would.

mod archive;
mod cache;
pub mod chart;
mod install;
mod local;
pub mod metadata;
pub mod values;
pub mod versions;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use podfate_api::Capabilities;
use podfate_manifests::{Input, Step};
use regex::{Captures, Regex};
use tempfile::TempDir;

pub use self::cache::Charts;
pub use self::chart::{Chart, ChartSource};
pub use self::install::Install;
pub use self::values::{Set, Values};
use crate::Context;
use crate::file::{File, Files, Hasher};
use crate::json::Lenient;
use crate::plan::Plan;
use crate::tools::{self, Output, error_line};
use crate::trace::helm::{FromChart, Installed};
use crate::unjudged::{Cause, Result};

static ASKS_FOR_API: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(APIVersions\.Has +")([^"]+)""#).expect("it is valid"));

impl Install {
    /// Runs `helm template`. The caller applies the post-renderers.
    pub fn render(&self, context: &Context, plan: &Plan) -> Result<(Input, Fixed)> {
        let chart = Chart::load(context, &self.chart)?;
        let mut capabilities = context.capabilities(&plan.environment);
        capabilities.api_versions.extend(self.capabilities.api_versions.iter().cloned());
        if !self.capabilities.version.is_empty() {
            capabilities.version.clone_from(&self.capabilities.version);
        }
        let lacking = plan.lacking.names(&self.values.iter().map(|it| it.file.text()).collect::<String>());
        // A placeholder fits no schema.
        let skips_schema = self.skips_schema || !lacking.is_empty() || !self.encrypted().is_empty();
        let mut output = self.template(context, &chart, &capabilities, skips_schema)?;
        if !output.succeeded && !context.checkout.custom_apis().is_empty() {
            // Some charts insist on an operator. The cluster has it, if the repository applies objects of its kinds.
            capabilities.api_versions.extend(context.checkout.custom_apis().iter().cloned());
            output = self.template(context, &chart, &capabilities, skips_schema)?;
        }
        if !output.succeeded {
            let words = self.without_values(&error_line(&output.stderr));
            return Err(match lacking.is_empty() {
                // The chart itself says which value it wants.
                true if self.values.is_empty() && words.starts_with("execution error") && self.definition.is_none() => {
                    Cause::NeedsValues.because(format_args!("helm: {words}"))
                }
                true => Cause::Broken.because(format_args!("helm: {words}")),
                false => Cause::NeedsInput.because(format_args!("{} (helm: {words})", lacking.join(", "))),
            });
        }

        let mut input = podfate_manifests::read_bytes(&format!("{} (rendered)", chart.title), output.stdout);
        let (installed, mut origins) = (Arc::new(Installed::new(self, chart.clone())), HashMap::new());
        for object in &mut input.objects {
            let template = object.helm_source().and_then(|source| Some(source.split_once('/')?.1.to_owned()));
            let origin =
                origins.entry(template).or_insert_with_key(|it| Arc::new(FromChart::new(&installed, it.as_deref())));
            object.set_origin(&chart.title, origin.clone());
        }
        Ok((input, Box::new(move |object| installed.fixed(object))))
    }

    fn template(
        &self,
        context: &Context,
        chart: &Chart,
        capabilities: &Capabilities,
        skips_schema: bool,
    ) -> Result<Output> {
        let helm = context.tools.find("helm")?;
        let mut options = vec![format!("--namespace={}", self.namespace)];
        options.extend((!capabilities.version.is_empty()).then(|| format!("--kube-version={}", capabilities.version)));
        options.extend(capabilities.api_versions.chunks(1000).map(|some| format!("--api-versions={}", some.join(","))));
        options.extend(self.skips_hooks.then(|| "--no-hooks".to_owned()));
        // Each file comes with the option that names it.
        let (mut files, mut naming) = (Files::default(), Vec::new());
        let of_sets = self.set.iter().filter_map(|set| Some((format!("{}=", set.option), set.file.clone()?)));
        for (option, file) in self.values.iter().map(|it| ("--values=".to_owned(), it.file.clone())).chain(of_sets) {
            naming.push((option, format!("values-{}.yaml", naming.len())));
            files.add(format!("values-{}.yaml", files.0.len()), file);
        }
        options.extend(self.set.iter().filter(|set| set.file.is_none()).map(|set| set.option.clone()));

        let copy =
            Hasher::new().add(chart.digest).add_all(&capabilities.api_versions).add([u8::from(skips_schema)]).hex();
        let inputs = Hasher::new().add(&copy).add(&self.name).add_all(&options).add_all(naming.iter().map(|it| &it.0));
        context.tools.cached(&helm, inputs.add_files(&files), |scratch| {
            let copy = context.charts.copies.get(copy, || write_copy(chart, capabilities, skips_schema))?;
            files.write_into(scratch)?;
            let mut command = helm.offline(scratch);
            command.arg("template").args(&options);
            command.args(naming.iter().map(|(option, file)| format!("{option}{}", scratch.join(file).display())));
            let mut output = context.tools.run(command.arg("--").arg(&self.name).arg(copy.path()))?;
            output.stderr = output.stderr.replace(&*copy.path().to_string_lossy(), "the chart");
            Ok(output)
        })
    }

    /// Hides the install's values in an error. Helm quotes them, and any of them may be a password.
    fn without_values(&self, error: &str) -> String {
        let mut secrets = crate::Secrets::default();
        self.values.iter().for_each(|values| secrets.add_all(&values.file.value(), "value"));
        self.set.iter().filter_map(Set::pair).for_each(|(_, value)| secrets.add(&value, "value"));
        // The path of a template is no value, though a value may be a part of it.
        let is_path = |word: &str| word.contains("/templates/") || word.contains(".Values.");
        let mut words: Vec<(bool, String)> = Vec::new();
        for word in error.split_inclusive(' ') {
            match words.last_mut() {
                Some((false, text)) if !is_path(word) => *text += word,
                _ => words.push((is_path(word), word.into())),
            }
        }
        words.iter().map(|(is_path, text)| if *is_path { text.into() } else { secrets.hide(text) }).collect()
    }
}

/// The chart as Helm gets it: with nothing that makes Helm look elsewhere, and with true answers about API versions.
fn write_copy(chart: &Chart, capabilities: &Capabilities, skips_schema: bool) -> Result<Arc<TempDir>> {
    let mut files = chart.unpacked()?;
    // Helm follows a schema's references to any host and any file.
    files.0.retain(|path, file| !path.ends_with("values.schema.json") || !(skips_schema || refers_elsewhere(file)));
    // `helm template` claims every API version that Kubernetes ever had, and has no option to take one away.
    let answer = |found: &Captures| match capabilities.api_versions.iter().any(|served| *served == found[2]) {
        true => found[0].to_owned(),
        false => format!("{}{} is not served\"", &found[1], &found[2]),
    };
    for (_, file) in
        files.0.iter_mut().filter(|(path, _)| path.contains("templates/") && !capabilities.version.is_empty())
    {
        if let std::borrow::Cow::Owned(text) = ASKS_FOR_API.replace_all(&file.text(), answer) {
            *file = File::made(text);
        }
    }
    let folder = tools::scratch()?;
    files.write_into(folder.path())?;
    Ok(Arc::new(folder))
}

fn refers_elsewhere(schema: &File) -> bool {
    let schema: serde_json::Value = serde_json::from_slice(&schema.bytes).unwrap_or_default();
    let is_built_in = |url: &str| url.split('/').nth(2) == Some("json-schema.org") && url.contains("schema");
    let leads_out = |(key, target): (&String, &serde_json::Value)| match (key.as_str(), target.as_str()) {
        ("$ref" | "$dynamicRef" | "$recursiveRef", Some(target)) => !target.starts_with('#'),
        ("$schema", Some(target)) => !is_built_in(target),
        _ => false,
    };
    schema.is_null() || schema.nodes().iter().any(|(_, node)| node.entries().any(leads_out))
}

/// The fields that the values which were not given cannot change.
pub type Fixed = Box<dyn Fn(&podfate_manifests::Object) -> Vec<Vec<Step>>>;
