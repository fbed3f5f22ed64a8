//! The types as Go source, in the form that gofmt leaves alone.

use std::fmt::Write;

use serde_json::Value;

use super::schema::{Field, Interface, description, references};

const HEAD: &str = "// Code generated from policies/api. DO NOT EDIT.\n\npackage podfate\n\nimport \"encoding/json\"\n";

pub fn source(interface: &Interface) -> String {
    let mut go = String::from(HEAD);
    writeln!(go, "\n// InterfaceVersion is the version of the operations that these types describe.").unwrap();
    writeln!(go, "const InterfaceVersion = {}", crate::INTERFACE_VERSION).unwrap();
    for (name, definition) in &interface.types {
        let words = interface.words(name);
        writeln!(go, "\n// {name}: {}", description(definition)).unwrap();
        if !words.is_empty() {
            writeln!(go, "//\n// It is one of {}.\ntype {name} = string", words.join(", ")).unwrap();
            continue;
        }
        let mut fields = interface.fields(name);
        let mut body = String::new();
        if let Some(embedded) = definition["x-embeds"].as_str() {
            let inherited = interface.fields(embedded);
            fields.retain(|field| inherited.iter().all(|it| it.key != field.key));
            writeln!(body, "\t{embedded}").unwrap();
        }
        for Field { key, schema, description, is_required } in fields {
            let is_case = definition["oneOf"].is_array();
            let (kind, omit) = (go_type(interface, schema, is_case), if is_required { "" } else { ",omitzero" });
            writeln!(body, "\t// {description}\n\t{} {kind} `json:\"{key}{omit}\"`", exported(key)).unwrap();
        }
        let body = if body.is_empty() { "{}".into() } else { format!(" {{\n{body}}}") };
        writeln!(go, "type {name} struct{body}").unwrap();
    }
    for operation in &interface.operations {
        let (request, name, answer) = (&operation.request, operation.name, &operation.answer);
        writeln!(go, "\nfunc ({request}) operation() (string, *{answer}) {{\n\treturn \"{name}\", nil\n}}").unwrap();
    }
    go
}

/// A value that may be absent is a pointer, unless it is text.
fn go_type(interface: &Interface, schema: &Value, is_optional: bool) -> String {
    let inner = |schema| go_type(interface, schema, false);
    let types = schema["type"].as_array().cloned().unwrap_or_else(|| vec![schema["type"].clone()]);
    let pointer = if is_optional || types.len() > 1 || schema["anyOf"].is_array() { "*" } else { "" };
    match (types[0].as_str(), references(schema).first()) {
        (Some("string"), _) => "string".into(),
        (Some("boolean"), _) => format!("{pointer}bool"),
        (Some("integer"), _) if schema["format"] == "uint32" => format!("{pointer}uint32"),
        (Some("integer"), _) => format!("{pointer}int"),
        (Some("array"), _) if schema["prefixItems"].is_array() => {
            format!("[{}]{}", schema["maxItems"], inner(&schema["prefixItems"][0]))
        }
        (Some("array"), _) => format!("[]{}", inner(&schema["items"])),
        (Some("object"), _) => {
            let of_named_keys = schema["properties"].as_object().and_then(|keys| keys.values().next());
            format!("map[string]{}", inner(of_named_keys.unwrap_or(&schema["additionalProperties"])))
        }
        (_, Some(name)) if interface.words(name).is_empty() => format!("{pointer}{name}"),
        (_, Some(name)) => (*name).into(),
        _ => "json.RawMessage".into(),
    }
}

fn exported(key: &str) -> String {
    match key {
        "id" | "os" | "uid" => key.to_uppercase(),
        _ => (key[..1].to_uppercase() + &key[1..]).replace("Api", "API").replace("Id", "ID"),
    }
}
