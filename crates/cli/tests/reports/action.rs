//! The GitHub Action.

use crate::common::{Folder, PODFATE, Ran, command, git, repository};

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

#[test]
#[cfg(unix)]
fn on_a_pull_request_the_action_fetches_the_base_and_judges_the_change() {
    let job = |image: &str| {
        let pod = format!("{{restartPolicy: Never, containers: [{{name: app, image: '{image}'}}]}}");
        format!("{{apiVersion: batch/v1, kind: Job, metadata: {{name: setup}}, spec: {{template: {{spec: {pod}}}}}}}")
    };
    let (origin, clone) = (Folder::with(&[("job.yaml", &job("app:1"))]), Folder::new());
    origin.commit();
    let base = git(&origin, "rev-parse HEAD");
    origin.write("job.yaml", job("app:2"));
    origin.commit();
    git(&clone, &format!("clone --depth=1 file://{} .", origin.path().display()));

    let run = |since| {
        let mut action = command(repository().join("deploy/action/run"));
        action.current_dir(clone.path()).envs([("INPUT_BINARY", PODFATE), ("INPUT_SINCE", since)]);
        Ran::of(action.envs(["GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT"].map(|name| (name, origin.path().join(name)))))
    };
    run("none").exits(0);
    run(base.trim()).exits(1).prints("immutable-field");
}
