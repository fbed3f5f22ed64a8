use podfate_manifests::{read_bytes, to_yaml};
use serde_json::{Map, Value, json};

use crate::{problems, values};

/// Every awkward text, as a key and as a value, and every way to nest.
pub fn treacherous_values() -> Value {
    let long = "k".repeat(2000);
    let words =
        "y no On null ~ 0644 1e3 1.10 0x1F 1_000 .inf 2001-12-14 22:22 << = - --- a: #a *a &a !a @a %a 1Gi [a] {a} '";
    let others =
        ["", " a ", "a: b", "a #b", "a\n---\nb\n", "\t\r\0\u{1b}\u{7f}\u{85}\u{a0}\u{2028}\u{FEFF}", "😀\"\\", &long];
    let texts: Map<String, Value> = words.split(' ').chain(others).map(|text| (text.into(), text.into())).collect();
    json!([texts, [[1, [2]], [], {}], {"a": [{"b": {"c": []}, "d": [null, true, -1.5, 1e-7, i64::MAX]}]}])
}

#[test]
fn written_yaml_reads_back_unchanged() {
    let value = json!({"spec": treacherous_values()});
    let input = read_bytes("f", to_yaml(&value));
    assert_eq!((values(&input), problems(&input)), (vec![value], vec![]));
}

#[test]
fn the_layout_is_kubectls() {
    let value = json!({"a": [{"b": "16Gi", "c": "110"}], "d": {"e/f": "v1.34.3"}});
    assert_eq!(to_yaml(&value), "a:\n- b: 16Gi\n  c: \"110\"\nd:\n  e/f: v1.34.3\n");
}
