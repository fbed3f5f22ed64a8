//! The two syntaxes of an ApplicationSet's templates.

use std::sync::LazyLock;

use gotmpl::{MissingKey, Template};
use regex::{Captures, Regex};
use serde_json::Value;

use crate::json::Lenient;
use crate::unjudged::{Cause, Result};

static TAG: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{\{([^{}]*)\}\}").expect("it is valid"));

#[derive(Clone, Copy)]
pub enum Syntax {
    /// `{{path.basename}}`, with parameters that are flat.
    Tags,
    Go {
        is_strict: bool,
    },
}

impl Syntax {
    pub fn of(spec: &Value) -> Self {
        let is_strict = spec["goTemplateOptions"].texts().any(|option| option == "missingkey=error");
        if spec["goTemplate"] == true { Self::Go { is_strict } } else { Self::Tags }
    }

    pub fn text(self, text: &str, parameters: &Value) -> Result<String> {
        match self {
            _ if !text.contains("{{") => Ok(text.into()),
            Self::Tags => {
                let value = |tag: &Captures| parameters[tag[1].trim()].scalar().unwrap_or_else(|| tag[0].into());
                Ok(TAG.replace_all(text, value).into())
            }
            Self::Go { is_strict } => {
                let mut template = Template::new("template").funcs(super::functions::all());
                if is_strict {
                    template = template.missing_key(MissingKey::Error);
                }
                let rendered = template.parse(text).and_then(|it| it.execute_to_string(&gotmpl::to_value(parameters)?));
                rendered.map_err(|error| match error.to_string() {
                    error if error.contains("function") && error.contains("defined") => {
                        Cause::Unsupported.because(error)
                    }
                    error => Cause::Broken.because(error),
                })
            }
        }
    }

    /// Renders every key and every string.
    pub fn value(self, template: &Value, parameters: &Value) -> Result<Value> {
        match template {
            Value::String(text) => self.text(text, parameters).map(Value::from),
            Value::Array(items) => items.iter().map(|item| self.value(item, parameters)).collect(),
            Value::Object(fields) => {
                fields.iter().map(|(key, it)| Ok((self.text(key, parameters)?, self.value(it, parameters)?))).collect()
            }
            other => Ok(other.clone()),
        }
    }

    /// Parameters in the shape that this syntax wants.
    pub fn shaped(self, parameters: Value) -> Value {
        let Self::Tags = self else { return parameters };
        let key = |path: &[podfate_manifests::Step]| {
            let name = |step: &podfate_manifests::Step| match step {
                podfate_manifests::Step::Key(key) => key.clone(),
                podfate_manifests::Step::Index(index) => index.to_string(),
            };
            path.iter().map(name).collect::<Vec<_>>().join(".")
        };
        parameters.nodes().into_iter().filter_map(|(path, node)| Some((key(&path), node.scalar()?))).collect()
    }
}
