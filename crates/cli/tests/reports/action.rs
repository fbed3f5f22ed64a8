//! The GitHub Action.

use crate::common::{Folder, PODFATE, Ran, command, repository};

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

#[test]
#[ignore = "needs Helm: run .ci/steps/reports"]
fn the_action_annotates_sums_up_and_fails() {
    let folder = Folder::with(&[
        ("charts/Shop_1/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}"),
        ("charts/Shop_1/values.yaml", "host: false"),
        ("charts/Shop_1/templates/pod.yaml", TEMPLATE),
        (
            "plain.yaml",
            "{apiVersion: v1, kind: Pod, metadata: {name: plain}, spec: {containers: [{name: app, image: app}]}}",
        ),
    ]);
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
