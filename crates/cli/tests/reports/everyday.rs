//! Adopting podfate in a large repository: operators' kinds, a baseline, waivers that end, and a digest.

use serde_json::{Value, json};

use crate::common::{Folder, PODFATE, Ran, command, repository};
use crate::samples::{UNSAFE_SYSCTL, deployment};

fn run(args: &[&str]) -> Ran {
    Ran::of(command(PODFATE).args(args).current_dir(repository().join("crates/cli/tests/reports/fleets")))
}

#[test]
fn operators_templates_are_judged_and_their_other_kinds_named() {
    for config in [&[][..], &["--config", "custom-kinds.yaml"]] {
        let report = run(&[&["check", "operator-kinds.yaml", "-o", "json"], config].concat()).exits(1).json();
        let rules = |it: &Value| {
            Vec::from_iter(it["pools"][0]["findings"].as_array().unwrap().iter().map(|it| it["rule"].clone()))
        };
        let found = Value::from_iter(report["workloads"].as_array().unwrap().iter().map(rules));
        assert_eq!(found, Value::from_iter(vec![vec!["sysctl-forbidden"]; 5].into_iter().chain([vec![]])));
    }
    run(&["check", "operator-kinds.yaml"]).prints("Kafka kafka, Prometheus prom, TaskRun tr, Workflow wf. `--live`");
    run(&["check", "istio.yaml"]).exits(0).prints("the sidecar that Istio injects was not judged");
}

#[test]
fn a_waived_finding_is_no_result_and_a_rule_has_its_help() {
    let log = run(&["check", "waived.yaml", "-o", "sarif"]).exits(0).json();
    assert_eq!(log["runs"][0]["results"], json!([]));
    assert_eq!(log["runs"][0]["properties"]["waived"][0]["suppressions"][0]["justification"], "accepted");
    assert!(log["runs"][0]["tool"]["driver"]["rules"][0]["help"]["markdown"].as_str().unwrap().contains("```yaml"));
}

#[test]
fn a_baseline_lets_old_findings_pass_and_new_ones_fail() {
    let folder = Folder::with(&[("old.yaml", &deployment("old", UNSAFE_SYSCTL))]);
    let first = folder.run(&["check", ".", "-o", "json"]).exits(1).stdout;
    folder.write("baseline.json", format!("\u{feff}{}", first.replace('\n', "\r\n")));
    let check = |more: &[&str]| folder.run(&[&["check", ".", "--baseline", "baseline.json"], more].concat());
    check(&[]).exits(0).prints("known[sysctl-forbidden]").prints("1 known");
    // A report that was made with a baseline is one too.
    folder.write("baseline.json", check(&["-o", "json"]).prints(r#""known": true"#).stdout);
    check(&[]).exits(0);
    folder.write("old.yaml", deployment("old", &UNSAFE_SYSCTL.replace("somaxconn", "rmem_max")));
    check(&[]).exits(1);
    folder.write("baseline.json", "{\"runs\": []}");
    check(&[]).exits(2).complains("baseline.json is not a report");
}

#[test]
fn waivers_that_cover_nothing_are_listed() {
    let config = "apiVersion: podfate.dev/v1alpha1
kind: CheckConfiguration
waivers:
  - {rule: sysctl-*, name: w*, reason: in use, expires: 2026-03-01}
  - {rule: node-affinity, reason: mended since}
";
    let folder = Folder::with(&[("web.yaml", &deployment("web", UNSAFE_SYSCTL)), (".podfate.yaml", config)]);
    let on = |now| folder.run(&["check", "web.yaml", "--now", now]);
    on("2026-03-01T23:59:59Z").exits(0).prints("Unused waivers: node-affinity (line 5).");
    on("2026-03-02T00:00:00Z").exits(1).prints("sysctl-* (line 4, expired after 2026-03-01)");
}

#[test]
fn a_large_report_is_a_digest_by_cause() {
    let spec = |number: usize| if number < 60 { "hostPID: true" } else { "securityContext: {runAsUser: 70000}" };
    let input: String = (0..90).map(|number| deployment(&format!("app-{number}"), spec(number))).collect();
    let what_if = |more: &[&str]| {
        Folder::new().run_with_stdin(&[&["what-if", "-", "--host-users=false"], more].concat(), &input).exits(1).stdout
    };
    let text = what_if(&[]);
    assert!(text.lines().count() < 40 && text.contains("Start with invalid-user-namespace"), "{text}");
    assert!(text.find("60 workloads  error").unwrap() < text.find("30 workloads  error").unwrap(), "{text}");
    assert!(what_if(&["-v"]).contains("app-89"));
}

#[test]
#[cfg(target_os = "linux")]
fn it_runs_in_a_small_address_space() {
    let folder = Folder::with(&[("web.yaml", &deployment("web", ""))]);
    let mut shell = command("sh");
    shell.args(["-c", "ulimit -v 4194304 && exec \"$0\" check web.yaml", PODFATE]);
    Ran::of(shell.current_dir(folder.path()).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")))
        .exits(0)
        .prints("1 runs");
}
