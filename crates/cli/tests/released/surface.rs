//! What a build offers, in the one form that is recorded and compared.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use serde_json::{Value, json};

/// Keys under which Kubernetes' own data stands, or names from the input. A corrected result may change what they hold.
const NOT_OURS: [&str; 7] =
    ["sandbox", "containers", "status", "conditions", "containerStatuses", "labels", "featureGates"];

/// Keys whose values are words that programs compare.
const VOCABULARY: [&str; 5] = ["verdict", "outcome", "readiness", "cause", "agreement"];

/// Promises by subject. As text, each subject is a line: `SUBJECT: PROMISE; PROMISE`.
#[derive(Default)]
pub struct Surface(BTreeMap<String, BTreeSet<String>>);

impl Surface {
    pub fn add(&mut self, subject: impl Display, promise: impl Display) {
        self.0.entry(subject.to_string()).or_default().insert(promise.to_string());
    }

    /// Adds each key of `value` with its type, at any depth.
    pub fn add_keys(&mut self, name: &str, value: &Value) {
        self.add_keys_at(name, "", value);
    }

    fn add_keys_at(&mut self, name: &str, path: &str, value: &Value) {
        for item in items(value) {
            self.add_keys_at(name, &format!("{path}[]"), item);
        }
        for (key, field) in value.as_object().into_iter().flatten() {
            let subject = format!("{name} {}", if path.is_empty() { "." } else { path });
            self.add(&subject, format!("{key} {}", type_of(field)));
            for item in items(field).filter(|item| !item.is_object()) {
                self.add(&subject, format!("{key}[] {}", type_of(item)));
            }
            if let Some(word) = field.as_str()
                && VOCABULARY.contains(&key.as_str())
            {
                self.add(format!("{name} says {key}"), word);
            }
            if !NOT_OURS.contains(&key.as_str()) {
                self.add_keys_at(name, &format!("{path}.{key}"), field);
            }
        }
    }

    /// The promises in the text `recorded` that are not among these.
    pub fn lacks(&self, recorded: &str) -> Vec<String> {
        let made = BTreeSet::from_iter(promises(&self.to_string()));
        promises(recorded).filter(|promise| !made.contains(promise)).collect()
    }
}

/// Each promise in a recorded text, as `SUBJECT: PROMISE`.
pub fn promises(recorded: &str) -> impl Iterator<Item = String> {
    recorded.lines().flat_map(|line| {
        let (subject, promises) = line.split_once(": ").unwrap();
        promises.split("; ").map(move |promise| format!("{subject}: {promise}"))
    })
}

impl Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (subject, promises) in &self.0 {
            writeln!(f, "{subject}: {}", Vec::from_iter(promises.iter().cloned()).join("; "))?;
        }
        Ok(())
    }
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "bool",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "list",
        Value::Object(_) => "object",
    }
}

#[test]
fn an_addition_passes_and_a_lost_or_retyped_key_does_not() {
    let of = |answer: Value| {
        let mut surface = Surface::default();
        surface.add_keys("check", &answer);
        surface
    };
    let recorded = of(json!({"pools": [{"count": 1, "outcome": "runs"}]})).to_string();
    let lacks = |pool: Value| of(json!({"pools": [pool]})).lacks(&recorded);
    assert_eq!(lacks(json!({"count": 2, "outcome": "runs", "starts": true})), [""; 0]);
    assert_eq!(lacks(json!({"outcome": "runs"})), ["check .pools[]: count number"]);
    assert_eq!(lacks(json!({"count": "1", "outcome": "runs"})), ["check .pools[]: count number"]);
    assert_eq!(lacks(json!({"count": 1, "outcome": "Runs"})), ["check says outcome: runs"]);
}
