//! What `check` reads, its JSON and its exit codes.

use serde_json::{Value, json};

use crate::common::Folder;
use crate::samples::*;

fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|item| &item[key]).collect()
}

#[test]
fn json_gives_each_reachable_pool_its_outcome_and_placed_findings() {
    let folder = release(&[SERVICE, &deployment("web", UNSAFE_SYSCTL)].concat());
    let report = folder.run(&check(&["-o", "json", "-n", "shop"])).exits(1).json();

    assert_eq!(report["policy"]["sha256"], podfate_host::Policy::embedded().unwrap().sha256());
    let mut summary = report["summary"].clone();
    let not_checked = summary.as_object_mut().unwrap().remove("notChecked").unwrap();
    assert_eq!(each(&not_checked, "id"), ["namespace-policy", "images"]);
    assert_eq!(
        summary,
        json!({
            "checked": 1, "failed": 1, "skipped": 1, "skippedKinds": {"Service": 1}, "unreadable": 0, "waived": 0,
            "known": 0, "unusedWaivers": [],
            "verdicts": {"fails": 0, "fails-somewhere": 1, "unschedulable": 0, "unknown": 0, "degraded": 0, "runs": 0},
        })
    );
    let workload = &report["workloads"][0];
    let keys = ["kind", "namespace", "name", "file", "line", "verdict"];
    assert_eq!(
        json!(keys.map(|key| &workload[key])),
        json!(["Deployment", "shop", "web", "app.yaml", 6, "fails-somewhere"])
    );
    assert_eq!(each(&workload["pools"], "name"), ["batch", "edge", "general"]);
    assert_eq!(each(&workload["pools"], "outcome"), ["rejected", "runs", "rejected"]);
    assert_eq!(each(&workload["pools"], "reason"), ["SysctlForbidden", "", "SysctlForbidden"]);
    assert_eq!(workload["pools"][1]["findings"], json!([]));
    assert_eq!(workload["pools"][0]["findings"], workload["pools"][2]["findings"]);
    let finding = &workload["pools"][2]["findings"][0];
    let keys = ["rule", "severity", "file", "line"];
    assert_eq!(json!(keys.map(|key| &finding[key])), json!(["sysctl-forbidden", "error", "app.yaml", 15]));
}

#[test]
fn fail_on_draws_the_line_between_verdicts() {
    let only_batch = format!("{UNSAFE_SYSCTL}\n      nodeSelector: {{pool: batch}}");
    let verdicts = [
        ("fails", only_batch.as_str()),
        ("fails-somewhere", UNSAFE_SYSCTL),
        ("unschedulable", NOWHERE),
        ("unknown", NON_ROOT),
        ("degraded", SECRET_TWICE),
        ("runs", PLAIN),
    ];
    let folder = release(&verdicts.map(|(verdict, spec)| deployment(verdict, spec)).concat());
    let report = folder.run(&check(&["-o", "json"])).exits(1).json();
    assert_eq!(each(&report["workloads"], "verdict"), each(&report["workloads"], "name"));
    assert_eq!(report["summary"]["failed"], 3);

    for (failed, line) in
        ["never", "fails", "fails-somewhere", "unschedulable", "unknown", "degraded"].iter().enumerate()
    {
        let ran = folder.run(&check(&["-o", "json", "--fail-on", line])).exits(i32::from(failed > 0));
        assert_eq!(ran.json()["summary"]["failed"], failed, "--fail-on {line}");
    }
}

#[test]
fn a_bad_document_exits_2_and_hides_no_other() {
    let wrong_type = deployment("typed", "hostNetwork: [1]");
    let input = [&deployment("first", UNSAFE_SYSCTL), &wrong_type, "a: [\n---\n", &deployment("last", PLAIN)].concat();
    let ran = release(&input).run(&check(&["-o", "json", "--fail-on", "never"])).exits(2);
    let ran = ran.complains("error: spec.template.spec.hostNetwork: ").complains("--> app.yaml:22:");
    let report = ran.complains("22 |       hostNetwork: [1]").json();
    assert_eq!(each(&report["workloads"], "name"), ["first", "last"]);
    assert_eq!(report["summary"]["unreadable"], 2);
    assert_eq!(report["errors"][0]["line"], 22);
}

#[test]
fn a_missing_file_exits_2_beside_the_results_of_the_others() {
    let ran = release(&deployment("web", PLAIN)).run(&["check", "absent.yaml", "app.yaml"]);
    ran.exits(2).complains("absent.yaml").prints("Checked 1 workload").prints("Could not read 1 part of the input.");
}

#[test]
fn a_fault_in_the_cluster_stops_the_run_at_its_line() {
    let folder = release(&deployment("web", PLAIN));
    let bad = "apiVersion: podfate.dev/v1alpha1\nkind: NodePool\nmetadata: {name: b}\nspec:\n  count: many\n";
    folder.write("fleet.yaml", format!("{}---\n{bad}", pool("a", "linux", &[])));
    let ran = folder.run(&check(&[])).exits(2).complains("error: spec.count: ").complains("--> fleet.yaml:8:");
    assert_eq!(ran.stdout, "");
}

#[test]
fn an_empty_cluster_file_is_not_taken_for_a_stock_node() {
    let folder = release(&deployment("web", PLAIN));
    folder.write("fleet.yaml", "");
    folder.run(&check(&[])).exits(2).complains("--cluster fleet.yaml holds no objects");
}

#[test]
fn a_bad_option_is_blamed_on_its_flag() {
    let ran = release(&deployment("web", PLAIN)).run(&["check", "app.yaml", "--kubelet-version", "newest"]);
    ran.exits(2).complains("error: --kubelet-version: ");
}

#[test]
fn no_workload_exits_2_unless_allowed() {
    for input in ["", SERVICE] {
        Folder::new().run_with_stdin(&["check", "-"], input).exits(2).complains("--allow-empty");
        Folder::new().run_with_stdin(&["check", "-", "--allow-empty"], input).exits(0).prints("Checked no workload.");
    }
}

#[test]
fn objects_among_the_manifests_count_as_present() {
    let pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers:\n  \
               - {name: app, image: app, envFrom: [{configMapRef: {name: settings}}]}\n";
    let settings = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n";
    let folder = Folder::with(&[("app/pod.yaml", pod), ("app/settings.yaml", settings)]);
    folder.run(&["check", "app/pod.yaml", "--complete"]).exits(1).prints(r#"configmap "settings" not found"#);
    folder.run(&["check", "app", "--complete"]).exits(0);
}

#[test]
fn a_large_input_keeps_its_order_and_its_answers() {
    let spec = |number: usize| if number.is_multiple_of(7) { UNSAFE_SYSCTL } else { PLAIN };
    let input: String = (0..450).map(|number| deployment(&format!("web-{number}"), spec(number))).collect();
    let report = release(&input).run(&check(&["-o", "json"])).exits(1).json();
    let workloads = report["workloads"].as_array().unwrap();
    assert_eq!(workloads.len(), 450);
    for (number, workload) in workloads.iter().enumerate() {
        assert_eq!(workload["name"], format!("web-{number}"));
        assert_eq!(workload["verdict"], if spec(number) == PLAIN { "runs" } else { "fails-somewhere" });
    }
}
