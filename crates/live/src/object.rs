//! Objects as the API server sends them, and podfate's own kinds.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::{Failure, Resource};

/// An object of a list or a watch.
pub struct Object {
    /// Its name.
    pub name: String,
    /// Its namespace, or empty for a kind that has none.
    pub namespace: String,
    /// The whole object as text, which is many times smaller than a parsed tree.
    pub json: String,
    pub(crate) version: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Metadata {
    name: String,
    namespace: String,
    resource_version: String,
}

impl Object {
    /// Adds the `kind` and `apiVersion` that a list's items go without.
    pub(crate) fn read(resource: Resource, object: &RawValue) -> Result<Self, Failure> {
        #[derive(Deserialize)]
        struct Head {
            kind: Option<String>,
            #[serde(default)]
            metadata: Metadata,
        }
        let Head { kind, metadata } = parse(object.get())?;
        let json = match object.get().strip_prefix('{') {
            Some(rest) if kind.is_none() => {
                let comma = if rest.trim_start() == "}" { "" } else { "," };
                format!(r#"{{"apiVersion":"{}","kind":"{}"{comma}{rest}"#, resource.api_version, resource.kind)
            }
            _ => object.get().to_owned(),
        };
        Ok(Self { name: metadata.name, namespace: metadata.namespace, json, version: metadata.resource_version })
    }
}

/// Reads an answer that must be a JSON object.
pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Failure> {
    if !text.trim_start().starts_with('{') {
        return Err(Failure::Other(format!("the answer is not a JSON object: {text:.60}")));
    }
    serde_json::from_str(text).map_err(|error| Failure::Other(format!("cannot read the answer: {error}")))
}

/// A NodeFacts object.
pub fn node_facts(node: &str, spec: Value) -> Value {
    let Resource { api_version, kind, .. } = Resource::NODE_FACTS;
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": node}, "spec": spec})
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_gets_its_kind_unless_it_has_one() {
        let read = |text: &str| {
            let object = Object::read(Resource::NODES, &RawValue::from_string(text.into()).unwrap());
            object.map(|object| object.json.parse::<Value>().unwrap())
        };
        assert_eq!(read("{ }"), Ok(json!({"apiVersion": "v1", "kind": "Node"})));
        assert_eq!(read(r#"{"spec": 1}"#), Ok(json!({"apiVersion": "v1", "kind": "Node", "spec": 1})));
        assert_eq!(read(r#"{"kind": "Other"}"#), Ok(json!({"kind": "Other"})));
        assert_eq!(read("[]"), Err(Failure::Other("the answer is not a JSON object: []".into())));
    }
}
