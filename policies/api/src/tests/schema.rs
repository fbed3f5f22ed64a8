//! The operations as JSON Schema, and the few shapes in it that the generators meet.

use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use crate::{InputError, Options, operation};

pub struct Interface {
    pub operations: Vec<Operation>,
    /// Each type's schema, by name.
    pub types: Map<String, Value>,
}

/// An operation, with the names of its types.
pub struct Operation {
    pub name: &'static str,
    pub request: String,
    pub answer: String,
}

/// One key of an object.
pub struct Field<'a> {
    pub key: &'a str,
    pub schema: &'a Value,
    pub description: String,
    pub is_required: bool,
}

impl Interface {
    pub fn new() -> Self {
        let mut generator = SchemaSettings::draft2020_12().into_generator();
        let name_of = |schema: &schemars::Schema| references(schema.as_value())[0].to_owned();
        let operations = operation::schemas(&mut generator).into_iter().map(|(name, [request, answer])| Operation {
            name,
            request: name_of(&request),
            answer: name_of(&answer),
        });
        let operations = operations.collect();
        generator.subschema_for::<(InputError, Options)>();
        Self { operations, types: generator.take_definitions(true) }
    }

    pub fn document(&self) -> Value {
        let reference = |name: &str| json!({"$ref": format!("#/$defs/{name}")});
        let pair = |it: &Operation| json!({"properties": {"request": reference(&it.request), "answer": reference(&it.answer)}});
        json!({
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "The JSON operations of the podfate policy",
            "description": "Generated from policies/api. Each property is an operation, with its request and its answer.",
            "properties": Map::from_iter(self.operations.iter().map(|it| (it.name.into(), pair(it)))),
            "$defs": self.types,
        })
    }

    /// The keys of a struct, or the cases of an enum of which each is an object with one key. Required keys come first.
    pub fn fields(&self, name: &str) -> Vec<Field<'_>> {
        let definition = &self.types[name];
        let cases = definition["oneOf"].as_array().into_iter().flatten();
        let mut fields = Vec::new();
        for owner in [definition].into_iter().chain(cases) {
            for (key, schema) in owner["properties"].as_object().into_iter().flatten() {
                let is_case = owner != definition;
                let is_required = !is_case && owner["required"].as_array().is_some_and(|it| it.contains(&json!(key)));
                let description = description(if is_case { owner } else { schema });
                fields.push(Field { key, schema, description, is_required });
            }
        }
        fields.sort_by_key(|field| !field.is_required);
        fields
    }

    /// The words of an enum of words. Empty for any other type.
    pub fn words(&self, name: &str) -> Vec<&str> {
        self.types[name]["oneOf"].as_array().into_iter().flatten().filter_map(|case| case["const"].as_str()).collect()
    }
}

/// A schema's doc comment, on one line.
pub fn description(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ")
}

/// The names of the types that a schema refers to, at any depth.
pub fn references(schema: &Value) -> Vec<&str> {
    match schema {
        Value::String(text) => Vec::from_iter(text.strip_prefix("#/$defs/")),
        Value::Array(items) => items.iter().flat_map(references).collect(),
        Value::Object(fields) => fields.values().flat_map(references).collect(),
        _ => Vec::new(),
    }
}
