//! Whole files: each object is JSON that reads back the same as JSON and as YAML, and each position is in the file.
#![no_main]

use podfate_manifests::{Span, read_bytes, to_yaml};
use serde_json::{Value, json};

fn values(text: String) -> Vec<Value> {
    let input = read_bytes("f", text);
    assert_eq!(input.problems, []);
    input.objects.iter().map(|object| serde_json::from_str(object.json()).unwrap()).collect()
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let lines = 1 + bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
    let is_in_file = |span: &Span| {
        (1..=lines).contains(&span.line) && span.length >= 1 && span.text_offset <= span.text.chars().count()
    };
    let input = read_bytes("f", bytes);
    for problem in &input.problems {
        assert!(!problem.message.is_empty() && problem.span.as_ref().is_none_or(is_in_file), "{problem:?}");
    }
    assert!(input.objects.is_sorted_by_key(|object| object.line()) || bytes.contains(&b'*'), "out of order");
    for object in &input.objects {
        let value: Value = serde_json::from_str(object.json()).expect("an object is JSON");
        assert_eq!(object.name(), value["metadata"]["name"].as_str().filter(|name| !name.is_empty()));
        for key in value.as_object().into_iter().flat_map(|fields| fields.keys()).take(5) {
            let span = object.locate(&format!("[{}][0]", json!(key)));
            assert!(is_in_file(&span), "{span:?}");
        }
        // Under a key, so that a value that looks like a List is not unwrapped.
        let wrapped = [json!({"a": value})];
        if depth(&wrapped[0]) <= podfate_manifests::limits::NESTING {
            assert_eq!(values(wrapped[0].to_string()), wrapped);
            assert_eq!(values(to_yaml(&wrapped[0])), wrapped);
        }
    }
});
