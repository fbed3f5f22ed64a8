//! Reads a case file, and spreads each of its tables into single cases.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    #[serde(rename = "case")]
    pub title: String,

    pub spec: String,
    pub kind: Option<String>,
    pub running: bool,
    pub manifest: Option<String>,
    pub manifests: Vec<Value>,

    pub node: Option<Node>,
    pub nodes: BTreeMap<String, Node>,
    pub pools: BTreeMap<String, Node>,
    pub api: Option<Value>,
    pub residents: BTreeMap<String, Value>,
    pub objects: Vec<Value>,

    pub run: Option<String>,
    pub config: Option<Value>,
    pub call: Option<String>,
    pub request: Map<String, Value>,

    pub verdict: Option<String>,
    pub outcome: Option<Value>,
    #[serde(deserialize_with = "even_null")]
    pub starts: Option<Value>,
    #[serde(deserialize_with = "even_null")]
    pub stage: Option<Value>,
    pub answer: Map<String, Value>,
    pub findings: Vec<Expected>,
    pub refused: Option<String>,
    pub exits: Option<i32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Node {
    pub version: Option<String>,
    pub os: Option<String>,
    pub kernel: Option<String>,
    pub labels: Map<String, Value>,
    pub taints: Vec<Value>,
    pub status: Map<String, Value>,
    pub kubelet: Option<Value>,
    pub facts: Map<String, Value>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Expected {
    /// The severity, or `waived`, and the rule.
    pub is: String,
    pub field: Option<String>,
    /// The label of the line's mark.
    pub at: String,
    pub pools: Option<Vec<String>>,
    pub reason: Option<String>,
    pub fact: Option<String>,
    pub says: Option<String>,
    pub effect: Option<String>,
    pub fix: Option<String>,
}

impl Expected {
    pub fn rule(&self) -> &str {
        self.is.rsplit(' ').next().unwrap()
    }
}

fn even_null<'de, D: Deserializer<'de>>(given: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(given).map(Some)
}

/// One document of a case file.
pub struct Table {
    pub content: Map<String, Value>,
    /// The line of each row, or of the document if it has none.
    pub lines: Vec<usize>,
}

pub fn of_tables(file: &str, tables: Vec<Table>) -> Vec<Case> {
    let mut cases = Vec::new();
    for Table { content: mut table, lines } in tables {
        let rows = table.remove("rows").map_or(vec![Value::Object(Map::new())], list);
        assert!(!rows.is_empty() && rows.len() == lines.len(), "{file}: the rows of {} are no list", table["case"]);
        for (row, line) in rows.into_iter().zip(lines) {
            let place = format!("{file}:{line}");
            let mut whole = Value::Object(table.clone());
            merge(&mut whole, row);
            for (text, values) in spread(whole) {
                let case: Case = serde_json::from_str(&text).unwrap_or_else(|error| panic!("{place}: {error}"));
                cases.push(Case { title: format!("{place}: {}{values}", case.title), ..case });
            }
        }
    }
    cases
}

/// Maps are merged key by key. Anything else is replaced.
pub fn merge(base: &mut Value, over: Value) {
    match (base, over) {
        (Value::Object(base), Value::Object(over)) => {
            over.into_iter().for_each(|(key, value)| merge(base.entry(key).or_insert(Value::Null), value));
        }
        (base, over) => *base = over,
    }
}

fn list(value: Value) -> Vec<Value> {
    if let Value::Array(items) = value { items } else { vec![value] }
}

/// The case as JSON for each combination of the values under `each`, with a note of those values.
fn spread(mut case: Value) -> Vec<(String, String)> {
    let each = case.as_object_mut().unwrap().remove("each").unwrap_or_default();
    let mut spread = vec![(case.to_string(), String::new())];
    for (name, values) in each.as_object().into_iter().flatten() {
        let (blank, values) = (format!("<{name}>"), list(values.clone()));
        let fill = |(text, note): &(String, String), value: &Value| {
            let json = value.to_string();
            let inner = if value.is_string() { json[1..json.len() - 1].to_owned() } else { json.replace('"', "\\\"") };
            // A blank that is a whole value keeps the type of what fills it.
            (text.replace(&format!("\"{blank}\""), &json).replace(&blank, &inner), format!("{note} [{name}={json}]"))
        };
        spread = spread.iter().flat_map(|case| values.iter().map(move |value| fill(case, value))).collect();
    }
    spread
}
