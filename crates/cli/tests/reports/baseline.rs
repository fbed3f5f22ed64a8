//! What a baseline knows, and what it must not hide.

use serde_json::Value;

use crate::common::{Folder, repository};

const POD: &str = "apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  securityContext: {sysctls: [{name: net.core.somaxconn, value: '1'}]}
  containers: [{name: app, image: app}]
";

/// Two pools. Those that are named allow the sysctl.
fn fleet(allowing: &[&str]) -> String {
    let pool = |name: &str| {
        let allowed = if allowing.contains(&name) { "net.core.somaxconn" } else { "" };
        let spec = format!("{{kubelet: {{allowedUnsafeSysctls: [{allowed}]}}}}");
        format!("---\n{{apiVersion: podfate.dev/v1alpha1, kind: NodePool, metadata: {{name: {name}}}, spec: {spec}}}\n")
    };
    pool("a") + &pool("b")
}

/// Saves `check` with these arguments as `written.yaml` and as `report.json`.
fn save(folder: &Folder, arguments: &[&str]) -> [&'static str; 2] {
    folder.run(&[&["check", "--write-baseline=written.yaml"], arguments].concat()).exits(0);
    folder.write("report.json", folder.run(&[&["check", "-o=json"], arguments].concat()).exits(1).stdout);
    ["--baseline=written.yaml", "--baseline=report.json"]
}

#[test]
fn a_fault_that_spreads_to_another_pool_or_cluster_is_new() {
    let folder = Folder::with(&[("web.yaml", POD), ("eu.yaml", &fleet(&["a"])), ("us.yaml", &fleet(&["a", "b"]))]);
    let arguments = ["web.yaml", "--clusters=eu.yaml", "--clusters=us.yaml"];
    let baselines = save(&folder, &arguments);
    for (eu, us, code) in [(&["a"][..], &["a", "b"][..], 0), (&[], &["a", "b"], 1), (&["a"], &["a"], 1)] {
        folder.write("eu.yaml", fleet(eu));
        folder.write("us.yaml", fleet(us));
        baselines
            .iter()
            .for_each(|baseline| drop(folder.run(&[&["check", baseline], &arguments[..]].concat()).exits(code)));
    }
}

#[test]
fn a_fault_that_spreads_from_dev_to_prod_is_new() {
    let folder = Folder::with(&[
        ("dev/web.yaml", POD),
        ("prod/web.yaml", &POD.replace("sysctls: [{name: net.core.somaxconn, value: '1'}]", "")),
    ]);
    for baseline in save(&folder, &["."]) {
        folder.run(&["check", ".", baseline]).exits(0).prints("1 runs, 1 known");
        folder.run(&["check", "dev/web.yaml", baseline]).exits(0);
    }
    folder.write("prod/web.yaml", POD);
    for baseline in ["--baseline=written.yaml", "--baseline=report.json"] {
        folder.run(&["check", ".", baseline]).exits(1).prints("1 fails, 1 known");
    }
}

#[test]
fn a_baseline_holds_when_a_message_is_reworded_and_not_when_a_finding_becomes_an_error() {
    let folder = Folder::with(&[("web.yaml", POD)]);
    let [written, report] = save(&folder, &["web.yaml"]);
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(!read("written.yaml").contains("message") && read("written.yaml").lines().count() < 20);
    folder.write("report.json", read("report.json").replace("not allowlisted", "is not allowed"));
    folder.run(&["check", "web.yaml", report]).exits(0);
    folder.write("written.yaml", read("written.yaml").replace("severity: error", "severity: unknown"));
    folder.run(&["check", "web.yaml", written]).exits(1);
}

#[test]
fn a_run_that_could_not_read_everything_writes_no_baseline() {
    let folder = Folder::with(&[("web.yaml", POD), ("written.yaml", "as it was")]);
    folder.run(&["check", "web.yaml", "absent.yaml", "--write-baseline=written.yaml"]).exits(2);
    assert_eq!(std::fs::read_to_string(folder.path().join("written.yaml")).unwrap(), "as it was");
}

#[test]
fn a_report_of_an_earlier_release_is_still_a_baseline() {
    let stored = repository().join("tests/released/v1alpha1/baseline.json");
    let report: Value = serde_json::from_slice(&std::fs::read(&stored).unwrap()).unwrap();
    assert!(report["workloads"][0]["release"].is_null());
    let (folder, stored) = (Folder::with(&[("dev/web.yaml", POD)]), format!("--baseline={}", stored.display()));
    folder.run(&["check", ".", &stored]).exits(0).prints("1 known");
    folder.write("prod/web.yaml", POD.replace("image: app", "image: app:2"));
    folder.run(&["check", ".", &stored]).exits(1).prints("1 fails, 1 known");
}
