//! What a release was rendered without, because it lies in the cluster.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use podfate_api::Unresolved;
use podfate_manifests::{Object, Step};
use regex::Regex;

use crate::json::Lenient;

/// A placeholder of envsubst, or of a CI system, a script or a person who fills in files before applying them.
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r#"\$\{\{? *[A-Za-z_][^}"\\]*\}\}?"#,
        r"\$\([A-Za-z_][\w.-]*\)",
        r"\$[A-Z_][A-Z0-9_]+",
        r#"\{\{[^{}"\\]+\}\}"#,
        r"<[A-Za-z_][\w -]*>",
    ];
    Regex::new(&forms.join("|")).expect("it is valid")
});

/// Below these keys such a text belongs to the shell or to the kubelet.
const OWN_SYNTAX: [&str; 5] = ["args", "command", "data", "env", "stringData"];

/// What a whole release lacks.
#[derive(Clone, Default)]
pub struct Lacking {
    /// The texts that stand for values that were not given.
    pub texts: BTreeSet<String>,
    /// The ConfigMaps, Secrets and files of Helm values that were not given.
    pub values: Vec<String>,
    /// Whether it is unknown who applies it, so that anything like `${NAME}` may still be filled in.
    pub any_placeholder: bool,
}

/// The text that stands for a value until it is given.
pub fn placeholder(name: &str) -> String {
    format!("${{{name}}}")
}

impl Lacking {
    /// `fixed` gives the fields that the missing values cannot change.
    pub fn in_object(&self, object: &Object, fixed: impl FnOnce() -> Vec<Vec<Step>>) -> Option<Box<Unresolved>> {
        let mut texts: BTreeSet<String> =
            self.texts.iter().filter(|text| object.json().contains(*text)).cloned().collect();
        if self.any_placeholder
            && object.kind() != Some("CustomResourceDefinition")
            && PLACEHOLDER.is_match(object.json())
        {
            let value = object.value();
            let is_own = |path: &[Step]| {
                let is_secret = object.kind() == Some("Secret") && path.first().and_then(Step::key) == Some("data");
                // A text in place of the whole map or list is nobody's syntax.
                let above = path.split_last().map_or(path, |(_, above)| above);
                let is_below = above.iter().filter_map(Step::key).any(|key| OWN_SYNTAX.contains(&key));
                (is_below && !is_secret) || path.last().and_then(Step::key) == Some("subPathExpr")
            };
            for (_, node) in value.nodes().iter().filter(|(path, _)| !is_own(path)) {
                texts.extend(PLACEHOLDER.find_iter(node.text()).map(|found| found.as_str().to_owned()));
            }
        }
        let fixed =
            if self.values.is_empty() { BTreeSet::new() } else { fixed().iter().map(|it| Step::join(it)).collect() };
        (!texts.is_empty() || !self.values.is_empty())
            .then(|| Box::new(Unresolved { texts, values: self.values.clone(), fixed }))
    }

    /// What was not given and may have made a renderer fail, for its error.
    pub fn names(&self, used_in: &str) -> Vec<String> {
        self.values.iter().chain(self.texts.iter().filter(|text| used_in.contains(*text))).cloned().collect()
    }
}
