//! `check .` on a repository with charts and kustomizations, and the GitHub Action.

use serde_json::Value;

use crate::common::{Folder, PODFATE, Ran, command, repository};

const DEPLOYMENT: &str = "apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: app, env: [{name: A, valueFrom: {configMapKeyRef: {name: settings, key: a}}}]}]
";
const PATCH: &str = "- {op: add, path: /spec/template/spec/securityContext, value: {sysctls: [{name: net.core.somaxconn, value: '1'}]}}";
const TEMPLATE: &str = "{{- if true }}
apiVersion: v1
kind: Pod
metadata:
  name: {{ .Release.Name }}
spec:
  hostPID: {{ .Values.host }}
  hostUsers: false
  containers: [{name: app, image: app}]
{{- end }}
";

fn overlay(key: &str, rest: &str) -> String {
    let settings = format!("{{name: settings, literals: [{key}=1], options: {{disableNameSuffixHash: true}}}}");
    format!("resources: [../../base]\nconfigMapGenerator: [{settings}]\n{rest}")
}

fn sample() -> Folder {
    Folder::with(&[
        ("base/kustomization.yaml", "\u{feff}resources:\r\n- web.yaml\r\n"),
        ("base/web.yaml", DEPLOYMENT),
        ("overlays/dev/kustomization.yaml", &overlay("a", "")),
        (
            "overlays/prod/kustomization.yaml",
            &overlay("a", "patches: [{path: patch.yaml, target: {kind: Deployment}}]"),
        ),
        ("overlays/prod/patch.yaml", PATCH),
        ("overlays/test/kustomization.yaml", &overlay("b", "")),
        ("charts/Shop_1/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}"),
        ("charts/Shop_1/values.yaml", "host: false"),
        ("charts/Shop_1/templates/pod.yaml", TEMPLATE),
        ("charts/common/Chart.yaml", "{apiVersion: v2, name: common, version: 1.0.0, type: library}"),
        (
            "plain.yaml",
            "{apiVersion: v1, kind: Pod, metadata: {name: plain}, spec: {containers: [{name: app, image: app}]}}",
        ),
    ])
}

#[test]
#[ignore = "needs Helm and kustomize: run .ci/steps/reports"]
fn each_chart_and_overlay_is_rendered_once_and_judged_apart() {
    let report = sample().run(&["check", ".", "--set", "host=true", "-o", "json"]).exits(1).json();
    let row = |it: &Value| {
        ["name", "renderedFrom", "file", "verdict"].map(|key| it[key].as_str().unwrap_or("-").to_owned()).join(" ")
    };
    assert_eq!(
        Vec::from_iter(report["workloads"].as_array().unwrap().iter().map(row)),
        [
            "plain - ./plain.yaml runs",
            "shop-1 ./charts/Shop_1 ./charts/Shop_1/templates/pod.yaml fails",
            "web ./overlays/dev ./base/web.yaml runs",
            "web ./overlays/prod ./base/web.yaml fails",
            "web ./overlays/test ./base/web.yaml fails",
        ]
    );
    assert_eq!(report["workloads"][1]["pools"][0]["findings"][0]["line"], 7);
}

#[test]
#[ignore = "needs Helm and kustomize: run .ci/steps/reports"]
fn what_cannot_be_rendered_is_an_error_beside_the_other_results() {
    let folder = sample();
    folder.write("charts/Shop_1/templates/bad.yaml", "{{ fail \"no licence\" }}");
    folder.write("exec/kustomization.yaml", "generators: [run.yaml]");
    let function = "{config.kubernetes.io/function: 'exec: {path: /usr/bin/touch, args: [ran]}'}";
    folder.write(
        "exec/run.yaml",
        format!("{{apiVersion: a.example/v1, kind: Run, metadata: {{name: a, annotations: {function}}}}}"),
    );
    folder
        .run(&["check", "."])
        .exits(2)
        .complains("no licence")
        .complains("kustomize cannot render it")
        .prints("Checked 4 workloads");
    assert!(!folder.path().join("exec/ran").exists());
}

#[test]
fn a_missing_tool_is_one_error() {
    let folder = sample();
    for (path, words) in [("charts", "no helm on the path"), ("overlays", "no kustomize or kubectl on the path")] {
        let ran = Ran::of(folder.command(&["check", path]).env("PATH", "")).exits(2).complains(words);
        assert_eq!(ran.stderr.lines().count(), 1, "{}", ran.stderr);
    }
    folder.run(&["check", "base", "--no-render"]).exits(0).prints("1 runs");
    folder.run(&["check", "plain.yaml", "--set", "a=b"]).exits(2).complains("are for charts");
}

#[test]
fn helms_words_about_a_pulled_chart_are_no_object() {
    let input = format!("Pulled: registry.example/shop:1.0.0\nDigest: sha256:abc\n---\n{DEPLOYMENT}");
    Folder::new().run_with_stdin(&["check", "-"], &input).exits(0).prints("Skipped 0");
}

#[test]
#[ignore = "needs Helm and kustomize: run .ci/steps/reports"]
fn the_action_annotates_sums_up_and_fails() {
    let folder = sample();
    let mut action = command(repository().join("deploy/action/run"));
    action.current_dir(folder.path()).envs([
        ("INPUT_BINARY", PODFATE),
        ("INPUT_PATHS", "charts\r\n\r\nplain.yaml\n"),
        ("INPUT_ARGS", "--set=host=true\n--release=my-shop"),
        ("INPUT_SARIF_FILE", "out.sarif"),
        ("GITHUB_STEP_SUMMARY", "summary.md"),
        ("GITHUB_OUTPUT", "output"),
    ]);
    Ran::of(&mut action).exits(1).prints("::error file=charts/Shop_1/templates/pod.yaml,line=7");
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("output"), "exit-code=1\n");
    assert!(read("summary.md").contains("Pod default/my-shop") && read("out.sarif").contains("invalid-user-namespace"));
}
