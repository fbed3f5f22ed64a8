//! The keys of the configuration file and their types, with every fault at its line.

use clap::ValueEnum;
use podfate_manifests::{Object, Problem, Step};
use serde_json::Value;

use crate::fail_on::FailOn;

const API_VERSION: &str = "podfate.dev/v1alpha1";
const KIND: &str = "CheckConfiguration";

pub fn problems(source: &Object, document: &Value) -> Vec<Problem> {
    let mut checker = Checker { source, problems: Vec::new() };
    checker.document(document);
    checker.problems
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
        self.keys(
            "",
            document,
            &["apiVersion", "kind", "failOn", "waivers", "customKinds", "exclude", "releases", "environments"],
        );
        if !document["failOn"].is_null() {
            let values: Vec<_> = FailOn::value_variants().iter().filter_map(FailOn::to_possible_value).collect();
            let names: Vec<_> = values.iter().map(|value| value.get_name()).collect();
            if !names.iter().any(|name| document["failOn"] == *name) {
                self.refuse("failOn", &format!("expected one of {}", names.join(", ")));
            }
        }
        self.records(document, "waivers", &["rule", "reason"], &["kind", "namespace", "name", "expires"]);
        self.records(document, "customKinds", &["kind", "template"], &["group"]);
        self.texts("exclude", &document["exclude"]);
        self.records(document, "releases", &["path"], &["values", "name", "namespace", "environment"]);
        for (name, environment) in self.map("environments", &document["environments"]) {
            let path = Step::join(&[Step::Key("environments".into()), Step::Key(name.clone())]);
            self.map(&path, environment);
            self.keys(&format!("{path}."), environment, &["cluster", "variables"]);
            self.texts(&format!("{path}.cluster"), &environment["cluster"]);
            for (variable, value) in self.map(&format!("{path}.variables"), &environment["variables"]) {
                if value.is_array() || value.is_object() {
                    self.refuse(&format!("{path}.variables.{variable}"), "expected a string");
                }
            }
        }
    }

    fn map<'v>(&mut self, path: &str, value: &'v Value) -> Vec<(&'v String, &'v Value)> {
        if !value.is_null() && !value.is_object() {
            self.refuse(path, "expected a map");
        }
        value.as_object().into_iter().flatten().collect()
    }

    fn texts(&mut self, path: &str, value: &Value) {
        if !value.is_null() && !value.as_array().is_some_and(|items| items.iter().all(Value::is_string)) {
            self.refuse(path, "expected a list of strings");
        }
    }

    /// A list of maps whose values are all text, but for a release's `values`.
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
            self.texts(
                &format!("{path}.values"),
                if known.contains(&"values") { &record["values"] } else { &Value::Null },
            );
            for key in known.iter().filter(|key| **key != "values") {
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
