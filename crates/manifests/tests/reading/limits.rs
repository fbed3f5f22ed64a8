use podfate_manifests::limits::{FILE_BYTES, NESTING};
use podfate_manifests::{read_bytes, read_paths};

use crate::{problems, values};

#[test]
fn nesting_is_read_up_to_the_limit_and_refused_past_it() {
    let yaml = |levels: usize| format!("a:\n{}1\n", "- ".repeat(levels - 1));
    let flow = |levels: usize| format!("a: {}{}", "[".repeat(levels - 1), "]".repeat(levels - 1));
    let json = |levels: usize| format!("{}1{}", r#"{"a":"#.repeat(levels), "}".repeat(levels));
    for nested in [yaml, flow, json] {
        assert_eq!(values(&read_bytes("f", nested(NESTING))).len(), 1);
        for levels in [NESTING + 1, 100_000] {
            let problems = problems(&read_bytes("f", nested(levels)));
            assert!(problems[0].ends_with("nested deeper than the limit of 100 levels"), "{problems:?}");
        }
    }
}

#[test]
fn aliases_cannot_nest_past_the_limit() {
    let chain: String = (1..200).map(|n| format!("a{n}: &a{n} [*a{}]\n", n - 1)).collect();
    let input = read_bytes("f", format!("a0: &a0 1\n{chain}"));
    assert_eq!(problems(&input), ["f:101:14: nested deeper than the limit of 100 levels"]);
}

#[test]
fn an_alias_bomb_is_refused_and_the_next_document_is_read() {
    let layers: String = (1..30).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9))).collect();
    let input = read_bytes("f", format!("a0: &a0 x\n{layers}---\nb: [&b 1, *b]\n"));
    assert!(problems(&input)[0].ends_with("aliases make this file grow by more than the limit of 64 MiB"));
    assert_eq!(input.objects[0].json(), r#"{"b":[1,1]}"#);
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let sparse = tempfile::NamedTempFile::new().unwrap();
    sparse.as_file().set_len(FILE_BYTES + 1).unwrap();
    assert!(problems(&read_paths([sparse.path()]))[0].contains("larger than the limit of 2 GiB"));
}

#[test]
fn fifty_thousand_items_in_one_list_are_read() {
    let items: String = (0..50_000).map(|n| format!("- metadata:\n    name: p{n}\n")).collect();
    let input = read_bytes("f", format!("apiVersion: v1\nitems:\n{items}kind: PodList\n"));
    let last = &input.objects[49_999];
    assert_eq!((last.kind(), last.name(), last.locate("metadata.name").line), (Some("Pod"), Some("p49999"), 100_002));
}

#[test]
fn a_stream_that_is_read_on_several_threads_keeps_its_order_and_lines() {
    let padding = "é".repeat(500);
    let document = |n| format!("---\n# {padding}\nmetadata: {{name: p{n}{}\n", if n == 1500 { "" } else { "}" });
    let input = read_bytes("f", (0..2000).map(document).collect::<String>());
    let found: Vec<_> = input.objects.iter().map(|object| (object.name().unwrap().to_owned(), object.line())).collect();
    assert_eq!(found, (0..2000).filter(|&n| n != 1500).map(|n| (format!("p{n}"), 3 * n + 3)).collect::<Vec<_>>());
    assert_eq!(input.problems.iter().map(|problem| problem.line()).collect::<Vec<_>>(), [Some(4503)]);
}
