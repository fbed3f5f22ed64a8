//! Files as editors, shells and template engines leave them. `kubectl.rs` holds each to the real kubectl.

use podfate_manifests::read_bytes;
use serde_json::{Value, json};

use crate::{problems, values};

pub struct Case {
    pub name: String,
    pub bytes: Vec<u8>,
    /// The `spec` of each object, or part of the message that refuses the file.
    pub expected: Result<Vec<Value>, &'static str>,
}

fn case(name: &str, bytes: impl Into<Vec<u8>>, expected: Result<Vec<Value>, &'static str>) -> Case {
    Case { name: name.to_owned(), bytes: bytes.into(), expected }
}

fn thing(spec: &str) -> String {
    format!("apiVersion: example.com/v1\nkind: Thing\nmetadata:\n  name: a\nspec: {spec}\n")
}

fn json_thing(spec: &str) -> String {
    format!(r#"{{"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {{"name": "a"}}, "spec": {spec}}}"#)
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

pub fn cases() -> Vec<Case> {
    let values = spellings().into_iter().chain(structures()).map(|(spec, value)| (spec, Ok(vec![value])));
    let faults = FAULTS.iter().map(|&(spec, message)| (spec, Err(message)));
    let small = values.chain(faults).map(|(spec, expected)| case(spec, thing(spec), expected));
    small.chain(encodings()).chain(streams()).chain(json_files()).chain(lists()).collect()
}

fn spellings() -> Vec<(&'static str, Value)> {
    vec![
        ("[y, Y, yes, Yes, YES, on, On, ON, True, TRUE]", json!(vec![true; 10])),
        ("[n, N, no, No, NO, off, Off, OFF, False, FALSE]", json!(vec![false; 10])),
        ("[yEs, oN, tRUE, nULL, 'no', \"on\"]", json!(["yEs", "oN", "tRUE", "nULL", "no", "on"])),
        ("[~, null, Null, NULL, None, nil]", json!([null, null, null, null, "None", "nil"])),
        ("[0644, 0o644, 0O644, -0644, 00, 0_644]", json!([420, 420, 420, -420, 0, 420])),
        ("[08, 0999, 09.5]", json!([8, 999, 9.5])),
        ("[0x1F, 0X1f, -0x10, 0b101, -0b11, 0x, 0xg]", json!([31, 31, -16, 5, -3, "0x", "0xg"])),
        ("[1_000, +12, -0, _1, 1__0]", json!([1000, 12, 0, "_1", 10])),
        ("[1.00062e+09, 1e3, 1E3, 2.0, 5.]", json!([1_000_620_000, 1000, 1000, 2, 5])),
        ("[1.5, .5, -.5, 1.10, 1e-7]", json!([1.5, 0.5, -0.5, 1.1, 1e-7])),
        ("[9223372036854775807, -9223372036854775808]", json!([i64::MAX, i64::MIN])),
        ("[123456789012345678901234567890, 1e999]", json!([1.234_567_890_123_456_8e29, "1e999"])),
        ("[1.2.3, 100m, 1Gi, 1e, +, ., -inf, +nan]", json!(["1.2.3", "100m", "1Gi", "1e", "+", ".", "-inf", "+nan"])),
        ("\n- 22:22\n- 2001-12-14\n- 2001-12-14T21:59:43Z", json!(["22:22", "2001-12-14", "2001-12-14T21:59:43Z"])),
        ("[=, <<, a#b]", json!(["=", "<<", "a#b"])),
        ("[!!str 1, !!int '7', !!float 1, !!bool 'yes', !!null '']", json!(["1", 7, 1, true, null])),
        ("[!custom 1, ! 2, !!binary aGk=]", json!(["1", "2", "hi"])),
        (r#""\t\x41\u00e9\U0001F600\e\0\ \"""#, json!("\tAé😀\u{1b}\0 \"")),
        ("'it''s\n  folded\n\n  here'", json!("it's folded\nhere")),
        ("plain\n  folded # comment", json!("plain folded")),
        ("|\n  a\n   b\n\n", json!("a\n b\n")),
        ("|+\n  a\n", json!("a\n\n")),
        (">-\n  a\n  b\n\n  c", json!("a b\nc")),
        ("|2\n    a\n  --- b\n  # c", json!("  a\n--- b\n# c\n")),
        ("\t1\t# tabs", json!(1)),
        ("“smart”", json!("“smart”")),
    ]
}

fn structures() -> Vec<(&'static str, Value)> {
    vec![
        ("{on: 1, n: 2, 0x10: 3, 1.50: 4, 'yes': 5}", json!({"true": 1, "false": 2, "16": 3, "1.5": 4, "yes": 5})),
        ("{1e7: 1, 1e-5: 2, 100000.0: 3, .inf: 4}", json!({"1e+07": 1, "1e-05": 2, "100000": 3, ".inf": 4})),
        ("{a: 1, b: 2, a: 3}", json!({"a": 3, "b": 2})),
        ("\n  a: {x: 1}\n  a: {z: 2}", json!({"a": {"z": 2}})),
        ("[&a {x: 1}, {<<: *a, x: 2}]", json!([{"x": 1}, {"x": 2}])),
        ("[&a {x: 1}, {x: 2, <<: *a}]", json!([{"x": 1}, {"x": 1}])),
        ("[&a {x: 1}, &b {x: 2, z: 3}, {<<: [*a, *b]}]", json!([{"x": 1}, {"x": 2, "z": 3}, {"x": 1, "z": 3}])),
        ("{<<: {x: 1}, <<: {z: 2}}", json!({"x": 1, "z": 2})),
        ("{'<<': {x: 1}}", json!({"<<": {"x": 1}})),
        ("[&a 1, *a, &a 2, *a]", json!([1, 1, 2, 2])),
        ("[&k a, {*k : 1}]", json!(["a", {"a": 1}])),
        ("\n  ? a\n  : 1\n  ? b", json!({"a": 1, "b": null})),
        ("{a, b: , c: [1, 2, ], }", json!({"a": null, "b": null, "c": [1, 2]})),
        ("[a: 1, b]", json!([{"a": 1}, "b"])),
        ("\n  a: [\n1,\n2\n]", json!({"a": [1, 2]})),
        ("\n  a: \"x\nz\"", json!({"a": "x z"})),
        ("\n-\n- - 1\n-   a: 1\n    b: 2", json!([null, [1], {"a": 1, "b": 2}])),
        ("!!set {a, b}", json!({"a": null, "b": null})),
        ("{image: app:1, url: http://a/b}", json!({"image": "app:1", "url": "http://a/b"})),
    ]
}

const FAULTS: &[(&str, &str)] = &[
    (".inf", "no such number"),
    ("[.NaN]", "no such number"),
    ("!!int x", "not the !!int"),
    ("!!binary '%'", "base64"),
    ("{~: 1}", "key cannot be empty"),
    ("{[a]: 1}", "key must be text"),
    ("{<<: 1}", "`<<` needs a mapping"),
    ("*missing", "anchor"),
    ("&a [*a]", "cannot contain itself"),
    ("\n\ta: 1", "tab"),
    ("\n  a: 1\n b: 2", "invalid YAML"),
    ("a: b", "invalid YAML"),
    ("'open", "invalid YAML"),
    ("[1, 2", "invalid YAML"),
    ("[wget, http://a/?b=1]", "needs quotes"),
    ("[--listen, :8080]", "needs quotes"),
    ("@home", "invalid YAML"),
    (r#""C:\data""#, "escape"),
    ("{{ .Values.spec }}", "render it first"),
    ("\n<<<<<<< HEAD\n  a: 1\n=======\n  a: 2\n>>>>>>> other", "invalid YAML"),
    ("\u{1b}[32m1\u{1b}[0m", "without colours"),
    ("a\u{7f}", "U+007F"),
];

fn encodings() -> Vec<Case> {
    let text = format!("{}---\n{}", thing("café 😀"), thing("|\n  a\n  b"));
    let marked = format!("\u{FEFF}{text}");
    let clean = || Ok(vec![json!("café 😀"), json!("a\nb\n")]);
    let latin1: Vec<u8> = thing("café").chars().map(|c| c as u8).collect();
    let utf32: Vec<u8> = marked.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect();
    vec![
        case("byte order mark", marked.clone(), clean()),
        case("mark before a separator", format!("\u{FEFF}---\n{text}"), clean()),
        case("mark after a separator", text.replace("---\n", "---\n\u{FEFF}"), clean()),
        case("CRLF", text.replace('\n', "\r\n"), clean()),
        case("mixed line ends", text.replacen('\n', "\r\n", 3), clean()),
        case("no final newline", text.trim_end(), clean()),
        case("UTF-16LE from PowerShell", utf16(&marked.replace('\n', "\r\n"), u16::to_le_bytes), clean()),
        case("UTF-16BE", utf16(&marked, u16::to_be_bytes), clean()),
        case("UTF-16 without a mark", utf16(&text, u16::to_le_bytes), Err("not text")),
        case("UTF-32", utf32, Err("not text")),
        case("Latin-1", latin1, Ok(vec![json!("caf\u{FFFD}")])),
        case("bare CR", thing("1").replace('\n', "\r"), Ok(vec![json!(1)])),
        case("bare CR after a separator", format!("---\n{text}").replace('\n', "\r"), Err("bare CR")),
        case("gzip", [0x1F, 0x8B, 8, 0], Err("not text")),
    ]
}

fn streams() -> Vec<Case> {
    let (one, two) = (thing("1"), thing("2"));
    let both = || Ok(vec![json!(1), json!(2)]);
    let indented: String = one.lines().map(|line| format!("    {line}\n")).collect();
    vec![
        case("blank documents", format!("---\n\n---\n{one}---\n---\n# only this\n---\n{two}---\n"), both()),
        case("null document", format!("{one}---\nnull\n---\n{two}"), both()),
        case("comment on a separator", format!("{one}--- # next\n{two}"), both()),
        case("blanks on a separator", format!("{one}--- \t\n{two}"), both()),
        case("end markers", format!("{one}...\n---\n{two}...\n"), both()),
        case("indented document", format!("{indented}---\n{two}"), both()),
        case("missing separator", format!("{one}{two}"), Ok(vec![json!(2)])),
        case("four dashes", format!("{one}----\n{two}"), Err("only a comment after it")),
        case("tag on a separator", format!("--- !thing\n{one}"), Err("only a comment after it")),
        case("directive", format!("%YAML 1.1\n---\n{one}"), Err("invalid YAML")),
        case("alias across documents", format!("{}---\n{}", thing("&a 1"), thing("*a")), Err("anchor")),
        case("bare text", format!("Release \"x\" has been upgraded\n---\n{one}"), Err("bare value")),
        case("helm's preamble", format!("Pulled: chart\nDigest: abc\n---\n{one}"), Ok(vec![json!(1)])),
        case("code fence", format!("```yaml\n{one}```\n"), Err("invalid YAML")),
        case("no-break space", one.replace("kind: ", "kind:\u{a0}"), Err("invalid YAML")),
        case("C++ comment", format!("// mine\n{one}"), Err("invalid YAML")),
        case("no kind", one.replace("kind:", "Kind:"), Err("no `kind`")),
    ]
}

fn json_files() -> Vec<Case> {
    let (one, two) = (json_thing("1"), json_thing("2"));
    let both = || Ok(vec![json!(1), json!(2)]);
    let spec = |name, spec, expected| case(name, json_thing(spec), Ok(vec![expected]));
    vec![
        case("JSON lines", format!("{one}\n{two}\n"), both()),
        case("JSON back to back", format!("{one}{two}"), both()),
        case("JSON with separators", format!("{one}\n---\n{two}\n"), both()),
        case("JSON, then YAML", format!("{one}\n---\n{}", thing("2")), both()),
        case("JSON with tabs and CRLF", format!("\r\n{one}\r\n{two}").replace(", ", ",\r\n\t"), both()),
        case("JSON in UTF-16", utf16(&format!("\u{FEFF}{one}\r\n{two}"), u16::to_le_bytes), both()),
        case("flow YAML", one.replace('"', ""), Ok(vec![json!(1)])),
        spec("JSON numbers", "[1.0, 1e3, -0.5, 1E+2]", json!([1, 1000, -0.5, 100])),
        spec("JSON escapes", r#"["\ud83d\ude00\/", "\\", "\"", "no"]"#, json!(["😀/", "\\", "\"", "no"])),
        spec("JSON duplicate", r#"{"a": 1, "\u0061": 2, "<<": {}}"#, json!({"a": 2, "<<": {}})),
        spec("JSON trailing comma", "[1, 2,]", json!([1, 2])),
        case("JSON cut short", &one[..40], Err("invalid JSON: the input ends")),
        case("JSON missing a comma", one.replacen(',', "", 1), Err("invalid JSON: expected `,`")),
        case("JSON array", format!("[{one}, {two}]"), Err("bare list")),
    ]
}

fn lists() -> Vec<Case> {
    let (one, two) = (json_thing("1"), json_thing("2"));
    let both = || Ok(vec![json!(1), json!(2)]);
    let list = |kind: &str, items: &str| format!("apiVersion: v1\nitems: {items}\nkind: {kind}\n");
    let json_list = |items: &str| format!(r#"{{"apiVersion": "v1", "kind": "List", "items": [{items}]}}"#);
    let untyped = "\n- {metadata: {name: a}, spec: 1}\n- {kind: '', metadata: {name: b}, spec: 2}";
    vec![
        case("List", list("List", &format!("\n- {one}\n- {two}")), both()),
        case("JSON List", json_list(&format!("{one}, {two}")), both()),
        case("typed list", list("ThingList", untyped), both()),
        case("aliased item", list("List", &format!("\n- &a {one}\n- {{<<: *a, spec: 2}}")), both()),
        case("empty Lists", format!("{}---\n{}---\n{one}\n---\n{two}", list("List", "[]"), list("List", "")), both()),
        case("List of untyped items", list("List", untyped), Err("not a Kubernetes object")),
        case("List of text", list("List", "[a]"), Err("not an object")),
        case("items as a mapping", list("List", "{a: 1}"), Err("`items` must be a list")),
    ]
}

#[test]
fn each_file_gives_its_objects_or_names_the_cause() {
    let mut wrong = Vec::new();
    for Case { name, bytes, expected } in cases() {
        let input = read_bytes("f", bytes).require_kinds();
        let specs: Vec<Value> = values(&input).iter().map(|object| object["spec"].clone()).collect();
        let problems = problems(&input);
        let is_right = match &expected {
            Ok(expected) => problems.is_empty() && specs == *expected,
            Err(cause) => problems.iter().any(|problem| problem.contains(cause)),
        };
        if !is_right {
            wrong.push(format!("{name:?}: expected {expected:?}, got {specs:?} and {problems:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_bad_document_hides_no_other() {
    let yaml = read_bytes("f", format!("{}---\n{}---\n{}", thing("1"), thing("'open"), thing("3")));
    assert_eq!(yaml.objects.iter().map(|object| object.line()).collect::<Vec<_>>(), [1, 13]);
    assert_eq!(yaml.problems.iter().map(|problem| problem.line()).collect::<Vec<_>>(), [Some(11)]);

    let json = read_bytes("f", ["1", "2", "[3", "4"].map(json_thing).join("\n"));
    assert_eq!(json.objects.iter().map(|object| object.line()).collect::<Vec<_>>(), [1, 2, 4]);
    assert_eq!(json.problems.iter().map(|problem| problem.line()).collect::<Vec<_>>(), [Some(3)]);
}

#[test]
fn what_kubectl_drops_in_silence_is_reported() {
    let two = format!("{}---\n{}", thing("1"), thing("2"));
    for text in [two.replace("---", "..."), two.replace('\n', "\r")] {
        let input = read_bytes("f", text);
        assert_eq!(values(&input).iter().map(|object| &object["spec"]).collect::<Vec<_>>(), [1]);
        assert!(problems(&input)[0].contains("kubectl would silently ignore"), "{input:?}");
    }
}

#[test]
fn indentation_pasted_from_a_web_page_is_reported() {
    let input = read_bytes("f", thing("1").replace("  name", "\u{a0}\u{a0}name"));
    assert_eq!(problems(&input), ["f:4:1: this line is indented with no-break spaces (U+00A0); use ordinary ones"]);
}

#[test]
fn documents_without_a_kind_are_the_callers_to_judge() {
    let input = read_bytes("f", "kubeletconfig: {maxPods: 5}\n---\nitems: [{id: a}]\n---\n- 1\n");
    assert_eq!(values(&input), [json!({"kubeletconfig": {"maxPods": 5}}), json!({"items": [{"id": "a"}]}), json!([1])]);
    let input = input.require_kinds();
    assert_eq!((input.objects.len(), input.problems.len()), (0, 3));
}

#[test]
fn lists_inside_lists_are_unwrapped() {
    let input = read_bytes("f", "kind: List\nitems:\n- {apiVersion: v1, kind: PodList, items: [{}]}\n");
    assert_eq!(values(&input), [json!({"apiVersion": "v1", "kind": "Pod"})]);
}
