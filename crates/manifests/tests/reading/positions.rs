use podfate_manifests::{Object, read_bytes};

const CHART: &str = "\
---
# Source: shop/templates/config.yaml
kind: ConfigMap
---
# Source: shop/templates/pod.yaml
kind: Pod
metadata:
  labels: {é: é, a.b/c: 'x'}
spec:
  hostUsers: true
  containers:
  - &first
    name: app   # the main one
    args:
    - |
      text
  - <<: *first
    image:
  hostUsers: false
";

const DUMP: &str = "\
items:
- kind: Pod
  spec: &shared
    hostPID: true
- kind: Pod
  spec:
    args:
    - |
      text
    hostIPC: true
# between
-   kind: Pod
    spec: *shared
- {kind: Pod,
  spec: {os: {name: linux}}}
kind: List
";

/// As `line:column underlined text`.
fn located(object: &Object, field: &str) -> String {
    let span = object.locate(field);
    let marked: String = span.text.chars().skip(span.text_offset).take(span.length).collect();
    format!("{}:{} {marked}", span.line, span.column)
}

#[test]
fn fields_are_found_whatever_the_line_ends() {
    for line_end in ["\n", "\r\n"] {
        let input = read_bytes("chart.yaml", CHART.replace('\n', line_end));
        let pod = &input.objects[1];
        assert_eq!((pod.file(), pod.line(), pod.helm_source()), ("chart.yaml", 6, Some("shop/templates/pod.yaml")));
        for (field, expected) in [
            ("", "6:1 kind: Pod"),
            ("status.phase", "6:1 kind: Pod"),
            ("spec", "9:1 spec"),
            ("spec.hostUsers", "19:3 hostUsers: false"),
            (r#"metadata.labels["a.b/c"]"#, "8:18 a.b/c: 'x'"),
            ("spec.containers[0].name", "13:5 name: app"),
            ("spec.containers[0].securityContext.runAsUser", "13:5 name: app   # the main one"),
            ("spec.containers[1].name", "13:5 name: app"),
            ("spec.containers[1].image", "18:5 image"),
            ("spec.containers[2].name", "11:3 containers"),
        ] {
            assert_eq!(located(pod, field), expected, "{field}");
        }
        assert_eq!(located(&input.objects[0], "kind"), "3:1 kind: ConfigMap");
    }
}

#[test]
fn fields_are_found_in_the_items_of_a_list() {
    let pods = read_bytes("f", DUMP).objects;
    assert_eq!(pods.iter().map(Object::line).collect::<Vec<_>>(), [2, 5, 12, 14]);
    assert_eq!(located(&pods[0], "spec.hostPID"), "4:5 hostPID: true");
    assert_eq!(located(&pods[1], "spec.hostIPC"), "10:5 hostIPC: true");
    assert_eq!(located(&pods[2], "spec"), "13:5 spec: *shared");
    assert_eq!(located(&pods[2], "spec.hostPID"), "4:5 hostPID: true");
    assert_eq!(located(&pods[3], "spec.os.name"), "15:15 name: linux");
}

#[test]
fn fields_are_found_in_documents_that_begin_oddly() {
    for (text, expected) in [
        ("  kind: Pod\n  spec:\n    a: 1\n", "3:5 a: 1"),
        ("&all\nkind: Pod\nspec:\n  a: 1\n", "4:3 a: 1"),
        ("&key kind: Pod\nspec:\n  a: 1\n", "3:3 a: 1"),
        ("\"kind\": Pod\nspec:\n  a: \"1\"", "3:3 a: \"1\""),
        ("a: 1\n---\n\u{FEFF}kind: Pod\nspec:\n  a: 1\n", "5:3 a: 1"),
        ("kind: Pod\rspec:\r  a: 1\r", "3:3 a: 1"),
        ("kind: Pod\nspec:\n  a: 1\n  b:", "3:3 a: 1"),
        ("kind: Pod\nspec:\n  a: |\n    text\n", "3:3 a"),
    ] {
        assert_eq!(located(read_bytes("f", text).objects.last().unwrap(), "spec.a"), expected, "{text:?}");
    }
}

#[test]
fn a_very_long_line_is_cut_around_the_field() {
    let item = format!(r#"{{"pad":"{}","spec":{{"a":[1,true]}}}}"#, "é".repeat(1000));
    let input = read_bytes("f", format!(r#"{{"kind":"List","items":[{item},{item}]}}"#));
    assert_eq!(located(&input.objects[1], "spec.a[1]"), "1:2083 true");
    assert!(input.objects[0].locate("spec").text.chars().count() <= 320);
}

#[test]
fn a_line_of_a_template_is_shown_unless_it_may_hold_a_password() {
    let lines = [
        ("kind: Pod", true),
        ("volumes: [{name: a, secret: {secretName: db}}]", true),
        ("volumes: [{name: a, csi: {volumeAttributes: {password: hunter2}}}]", false),
        ("---", false),
        ("kind: Secret", false),
        ("  image: hunter2", false),
        ("---", false),
        ("kind: Pod", true),
        ("  image: {{ .Values.image }}", true),
    ];
    let template = podfate_manifests::Template::new("all.yaml", lines.map(|(line, _)| line).join("\n"));
    for (line, (text, is_shown)) in template.lines().zip(lines).filter(|(_, (text, _))| *text != "---") {
        let podfate_manifests::Written::Line(span) = template.at(line) else { panic!("{text} is no line") };
        assert_eq!(span.text, if is_shown { text } else { "" });
    }
}
