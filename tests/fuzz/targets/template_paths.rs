//! The path to a custom kind's templates, beside a search through every field. Then the way back into a chart's template.
#![no_main]

use podfate_manifests::{Template, read_bytes};
use podfate_rules::fuzzing::find_templates;
use serde_json::{Value, json};

/// Each path into `value`, as its steps. A step in brackets is a list's.
fn every_path(value: &Value) -> Vec<Vec<String>> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (format!("[{index}]"), item)).collect(),
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), field)).collect(),
        _ => Vec::new(),
    };
    let below = |(step, child): (String, &Value)| {
        every_path(child).into_iter().map(move |rest| [vec![step.clone()], rest].concat())
    };
    [Vec::new()].into_iter().chain(children.into_iter().flat_map(below)).collect()
}

fn matches(wanted: &str, step: &str) -> bool {
    let index = |text: &str| text.strip_prefix('[')?.strip_suffix(']')?.parse::<usize>().ok();
    ["*", "[*]", step].contains(&wanted) || index(wanted).is_some_and(|wanted| Some(wanted) == index(step))
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (pattern, template) = text.split_once('\n').unwrap_or((text, ""));
    let object =
        json!({"a": [{"a": [[0, 1], []], "b": 2}, {"b": {"a": 3, "0": 4}}], "b": {"a": {"b": [5]}, "b": null}});
    if let Some(found) = find_templates(pattern, &object) {
        let spaced = pattern.replace('[', ".[");
        let wanted: Vec<&str> = spaced.split('.').filter(|step| !step.is_empty()).collect();
        let fits =
            |path: &Vec<String>| path.len() == wanted.len() && wanted.iter().zip(path).all(|(a, b)| matches(a, b));
        let expected = every_path(&object).into_iter().filter(fits).map(|path| path.join(".").replace(".[", "["));
        assert_eq!(found, Vec::from_iter(expected));
    }

    let mut rendered = read_bytes("-", podfate_manifests::to_yaml(&object)).objects.remove(0);
    let file = Template::new("t.yaml", template.into());
    rendered.set_origin("chart", std::sync::Arc::new(file.at(file.lines().last().unwrap_or_default())));
    let span = rendered.locate(pattern);
    let lines = 1 + template.matches(['\n', '\r']).count();
    assert!((1..=lines).contains(&span.line) && span.text_offset <= span.text.chars().count(), "{span:?}");
});
