//! YAML scalars: any text survives being written, and a number means what Rust reads in it.
#![no_main]

use podfate_manifests::{read_bytes, to_yaml};
use serde_json::{Value, json};

fn read(yaml: &str) -> Option<Value> {
    let input = read_bytes("f", yaml);
    let [object] = &input.objects[..] else { return None };
    input.problems.is_empty().then(|| serde_json::from_str(object.json()).expect("an object is JSON"))
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let document = json!({"a": {text: [text]}});
    assert_eq!(read(&to_yaml(&document)), Some(document));

    let Some(plain) = read(&format!("a: {text}\n")) else { return };
    let is_word = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "+-._".contains(c));
    if !is_word {
        return;
    }
    assert_eq!(read(&format!("a: !!str {text}\n")), Some(json!({"a": text})));
    // A leading zero makes an integer octal.
    let is_decimal = !text.trim_start_matches(['+', '-']).starts_with('0');
    match (text.parse::<i64>(), text.parse::<f64>()) {
        (Ok(whole), _) if is_decimal => assert_eq!(plain["a"], whole),
        (_, Ok(float)) if is_decimal && float.is_finite() => assert_eq!(plain["a"].as_f64(), Some(float)),
        _ => assert!(plain["a"].as_str().is_none_or(|read| read == text), "{plain}"),
    }
});
