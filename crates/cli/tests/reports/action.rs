//! The GitHub Action.

use crate::common::{Folder, PODFATE, Ran, command, git, repository};
#[cfg(unix)]
use crate::samples::{PLAIN, UNSAFE_SYSCTL, deployment, release};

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
        ("GITHUB_ACTION_PATH", "/"),
        ("RUNNER_TEMP", "."),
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
        action.envs(["GITHUB_ACTION_PATH", "RUNNER_TEMP"].map(|name| (name, origin.path())));
        Ran::of(action.envs(["GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT"].map(|name| (name, origin.path().join(name)))))
    };
    run("none").exits(0);
    run(base.trim()).exits(1).prints("immutable-field");
}

/// The step of `docs/ci.md`, with podfate checked out among the user's files. A stand-in for rustup installs this build.
#[test]
#[cfg(unix)]
fn the_documented_usage_judges_only_the_users_files() {
    use std::os::unix::fs::PermissionsExt;

    let read = |path: std::path::PathBuf| std::fs::read_to_string(path).unwrap();
    let manual = read(repository().join("docs/ci.md"));
    let steps = manual.split_once("## The GitHub Action").unwrap().1.split("```").nth(1).unwrap();
    let step =
        format!("{{apiVersion: v1, kind: Step, metadata: {{name: a}}, with: {{{}}}}}", inputs_of(steps).join(", "));
    let inputs = podfate_manifests::read_bytes("ci.md", step.as_str()).objects[0].value()["with"].take();

    let (workspace, runner) = (release(&deployment("web", PLAIN)), Folder::new());
    workspace.write("podfate/examples/wrong.yaml", deployment("example", UNSAFE_SYSCTL));
    workspace.write("podfate/Cargo.toml", read(repository().join("Cargo.toml")));
    let rustup = format!(
        "#!/bin/sh\necho \"$@\" >>\"$RUNNER_TEMP/log\"\nmkdir -p \"$RUNNER_TEMP/podfate/bin\"\nln -sf {PODFATE:?} \"$RUNNER_TEMP/podfate/bin\"\n"
    );
    std::fs::set_permissions(runner.write("rustup", rustup), std::fs::Permissions::from_mode(0o755)).unwrap();

    let mut action = command(repository().join("deploy/action/run"));
    action.current_dir(workspace.path()).env("RUNNER_TEMP", runner.path());
    action.env("PATH", format!("{}:{}", runner.path().display(), std::env::var("PATH").unwrap()));
    action.env("GITHUB_ACTION_PATH", workspace.path().canonicalize().unwrap().join("./podfate"));
    action.envs(["GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT"].map(|name| (name, runner.path().join(name))));
    for (name, value) in inputs.as_object().unwrap() {
        action.env(format!("INPUT_{}", name.to_uppercase().replace('-', "_")), value.as_str().unwrap());
    }
    Ran::of(&mut action).exits(0);
    assert!(read(runner.path().join("GITHUB_STEP_SUMMARY")).contains("Checked 1 workload on 3 pools: 1 runs."));
    assert!(read(workspace.path().join("podfate.sarif")).contains("sarif"));
    let build = format!("run {} cargo install", env!("CARGO_PKG_RUST_VERSION"));
    assert!(read(runner.path().join("log")).contains(&build));
}

/// The lines below a step's last `with`, without their comments.
#[cfg(unix)]
fn inputs_of(steps: &str) -> Vec<&str> {
    let lines = steps.rsplit_once("with:\n").unwrap().1.lines();
    lines.filter_map(|line| line.split('#').next()).map(str::trim).collect()
}
