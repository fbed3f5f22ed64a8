//! The configuration file: waivers, custom kinds and the verdict that fails a run.
//!
//! It is read strictly, because a misspelt key would quietly widen a waiver or loosen a gate.

use std::path::{Path, PathBuf};

use clap::{ValueEnum, ValueHint};
use podfate_host::Error;
use podfate_manifests::{Object, Problem};
use serde_json::{Value, json};

use crate::fail_on::FailOn;
use crate::input::{Unreadable, one_document, problem_with};

const DEFAULT_FILE: &str = ".podfate.yaml";
const API_VERSION: &str = "podfate.dev/v1alpha1";
const KIND: &str = "CheckConfiguration";

#[derive(Debug, clap::Args)]
pub struct ConfigArgs {
    /// Waivers, custom kinds and failOn [default: .podfate.yaml, if it exists]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    config: Option<PathBuf>,
}

/// A checked configuration, or the empty one.
#[derive(Default)]
pub struct Config {
    source: Option<Object>,
    value: Value,
}

impl ConfigArgs {
    pub fn load(&self) -> anyhow::Result<Config> {
        let found = || Some(Path::new(DEFAULT_FILE)).filter(|path| path.exists());
        let Some(path) = self.config.as_deref().or_else(found) else { return Ok(Config::default()) };
        let source = one_document(path)?;
        let value = serde_json::from_str(source.json())?;
        let mut checker = Checker { source: &source, problems: Vec::new() };
        checker.document(&value);
        if !checker.problems.is_empty() {
            return Err(Unreadable(checker.problems).into());
        }
        Ok(Config { source: Some(source), value })
    }
}

impl Config {
    pub fn file(&self) -> Option<&str> {
        self.source.as_ref().map(Object::file)
    }

    /// The line of a waiver.
    pub fn line_of_waiver(&self, index: usize) -> Option<usize> {
        Some(self.source.as_ref()?.locate(&format!("waivers[{index}]")).line)
    }

    pub fn fail_on(&self) -> Option<FailOn> {
        FailOn::from_str(self.value["failOn"].as_str()?, false).ok()
    }

    /// Its share of the policy's options.
    pub fn options(&self) -> Value {
        json!({"waivers": self.value["waivers"], "customKinds": self.value["customKinds"]})
    }

    /// Points into this file if that is what kept a fleet from loading, as a waiver of an unknown rule does.
    pub fn blame(&self, error: anyhow::Error) -> anyhow::Error {
        let (Some(source), Some(Error::Input(fault))) = (&self.source, error.downcast_ref()) else { return error };
        let option = fault.field.split(['[', '.']).next().unwrap_or_default();
        if fault.input == "options" && self.options().get(option).is_some() {
            problem_with(source, Error::Input(fault.clone())).into()
        } else {
            error
        }
    }
}

/// Gathers every fault of the file.
struct Checker<'a> {
    source: &'a Object,
    problems: Vec<Problem>,
}

impl Checker<'_> {
    fn document(&mut self, document: &Value) {
        if document["apiVersion"] != API_VERSION || document["kind"] != KIND {
            let field = if document["kind"] == KIND { "apiVersion" } else { "kind" };
            return self.refuse(field, &format!("a configuration has `apiVersion: {API_VERSION}` and `kind: {KIND}`"));
        }
        self.keys("", document, &["apiVersion", "kind", "failOn", "waivers", "customKinds"]);
        if !document["failOn"].is_null() {
            let values: Vec<_> = FailOn::value_variants().iter().filter_map(FailOn::to_possible_value).collect();
            let names: Vec<_> = values.iter().map(|value| value.get_name()).collect();
            if !names.iter().any(|name| document["failOn"] == *name) {
                self.refuse("failOn", &format!("expected one of {}", names.join(", ")));
            }
        }
        self.records(document, "waivers", &["rule", "reason"], &["kind", "namespace", "name", "expires"]);
        self.records(document, "customKinds", &["kind", "template"], &["group"]);
    }

    /// A list of maps whose values are all text.
    fn records(&mut self, document: &Value, list: &str, required: &[&str], optional: &[&str]) {
        let records = match &document[list] {
            Value::Null => return,
            Value::Array(records) => records,
            _ => return self.refuse(list, "expected a list"),
        };
        let known = [required, optional].concat();
        for (index, record) in records.iter().enumerate() {
            let path = format!("{list}[{index}]");
            if !record.is_object() {
                self.refuse(&path, &format!("expected a map with {}", required.join(" and ")));
                continue;
            }
            self.keys(&format!("{path}."), record, &known);
            for key in &known {
                let fault = match record.get(key) {
                    None if required.contains(key) => "this key is required",
                    Some(Value::Null) => "this key must not be empty",
                    // Only the core API group has an empty name.
                    Some(Value::String(text)) if text.trim().is_empty() && *key != "group" => {
                        "this key must not be empty"
                    }
                    None | Some(Value::String(_)) => continue,
                    Some(_) => "expected a string",
                };
                self.refuse(&format!("{path}.{key}"), fault);
            }
        }
    }

    fn keys(&mut self, prefix: &str, map: &Value, known: &[&str]) {
        for key in map.as_object().into_iter().flat_map(|map| map.keys()).filter(|key| !known.contains(&key.as_str())) {
            let help = suggestion(key, known).unwrap_or_else(|| format!("expected {}", known.join(", ")));
            self.refuse(&format!("{prefix}{key}"), &format!("unknown key; {help}"));
        }
    }

    fn refuse(&mut self, field: &str, message: &str) {
        self.problems.push(self.source.problem(field, format!("{field}: {message}")));
    }
}

fn suggestion(given: &str, known: &[&str]) -> Option<String> {
    const MOST_EDITS: usize = 2;
    let (edits, nearest) = known.iter().map(|name| (strsim::osa_distance(given, name), name)).min()?;
    (edits <= MOST_EDITS).then(|| format!("did you mean `{nearest}`?"))
}
