//! No text says that a pod runs when it does not start.

use crate::common::Folder;
use crate::samples::*;

const TEXT_FORMATS: [&str; 4] = ["text", "markdown", "junit", "github"];
const ADVICE: &str = "does not count 1 workload that will not start";

/// A pod that the kubelet admits, on a pool whose kernel is too old for its user namespace.
fn stopped_by_the_runtime() -> Folder {
    let pool = "apiVersion: podfate.dev/v1alpha1
kind: NodePool
metadata: {name: old}
spec:
  node: {status: {nodeInfo: {kubeletVersion: v1.34.3, kernelVersion: 5.15.0}}}
  kubelet: {clusterDNS: [10.96.0.10]}
  facts: {runtime: {handlers: [{name: '', features: {userNamespaces: true}}]}}
";
    Folder::with(&[("app.yaml", &deployment("web", "hostUsers: false")), ("fleet.yaml", pool)])
}

fn waive(folder: &Folder, rule: &str) {
    let head = "apiVersion: podfate.dev/v1alpha1\nkind: CheckConfiguration";
    folder.write(".podfate.yaml", format!("{head}\nwaivers: [{{rule: {rule}, name: web, reason: soon}}]"));
}

fn explain<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&["explain", "app.yaml", "--cluster", "fleet.yaml"], more].concat()
}

#[test]
fn explain_names_the_runtime_that_stops_a_pod_waived_or_not() {
    let folder = stopped_by_the_runtime();
    let conclusion = "\nDeployment web on old: does not start (stopped by the runtime)\n  ";
    folder.run(&explain(&[])).exits(1).prints(conclusion);
    waive(&folder, "idmap-unsupported");
    folder.run(&explain(&[])).exits(0).prints(conclusion);
}

#[test]
fn a_workload_that_only_a_waiver_lets_pass_is_waived_in_text_and_runs_in_json() {
    let cases = [
        (stopped_by_the_runtime(), "idmap-unsupported"),
        (release(&deployment("web", UNSAFE_SYSCTL)), "sysctl-forbidden"),
        (release(&deployment("web", NOWHERE)), "unschedulable"),
    ];
    for (folder, rule) in cases {
        waive(&folder, rule);
        for format in TEXT_FORMATS {
            folder.run(&check(&["-o", format])).exits(0).prints(": 1 waived.");
        }
        folder.run(&check(&["-o", "markdown"])).prints("| `Deployment default/web` | waived |");
        let report = folder.run(&check(&["-o", "json"])).json();
        assert_eq!(report["workloads"][0]["verdict"], "runs", "{rule}");
        assert_eq!(report["summary"]["verdicts"]["runs"], 1, "{rule}");
    }
}

#[test]
fn a_pool_whose_runtime_stops_the_pod_is_waived_in_the_grid() {
    let folder = stopped_by_the_runtime();
    waive(&folder, "idmap-unsupported");
    folder.run(&check(&["-o", "markdown"])).prints("| waived | waived |\n");
}

#[test]
fn a_waived_warning_leaves_a_workload_running() {
    let folder = release(&deployment("web", SECRET_TWICE));
    waive(&folder, "duplicate-list-key");
    folder
        .run(&check(&[]))
        .exits(0)
        .prints("runs     runs   runs  runs\n")
        .prints(": 1 runs.")
        .prints("Waived 1 finding.");
}

#[test]
fn an_unschedulable_workload_fails_the_run_and_a_milder_line_says_what_it_lets_pass() {
    let folder = release(&deployment("web", NOWHERE));
    for format in TEXT_FORMATS {
        let ran = folder.run(&check(&["-o", format, "--fail-on", "fails-somewhere"]));
        ran.exits(0).prints(ADVICE).prints("--fail-on");
    }
    assert!(!folder.run(&check(&[])).exits(1).stdout.contains(ADVICE));
    folder.write("app.yaml", deployment("web", PLAIN));
    assert!(!folder.run(&check(&[])).exits(0).stdout.contains(ADVICE));
}
