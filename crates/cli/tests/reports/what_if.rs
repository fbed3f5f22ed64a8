//! `what-if`.

use serde_json::json;

use crate::common::{Folder, Ran, repository};
use crate::samples::*;

fn on_the_example_fleet(folder: &Folder, manifests: &str, flags: &[&str]) -> Ran {
    let fleet = repository().join("examples/readiness/fleet.yaml");
    folder.run_with_stdin(&[&["what-if", "-", "--cluster", fleet.to_str().unwrap()], flags].concat(), manifests)
}

fn on_pool(pool: &str) -> String {
    deployment(pool, &format!("nodeSelector: {{pool: {pool}}}"))
}

/// It fails as things are, on a pool that is ready.
fn broken() -> String {
    deployment("broken", &format!("{UNSAFE_SYSCTL}\n      nodeSelector: {{pool: current}}"))
}

#[test]
fn json_gives_the_readiness_and_both_sides_of_the_change() {
    let input = [on_pool("current"), on_pool("legacy"), on_pool("batch"), broken()].concat();
    let report = on_the_example_fleet(&Folder::new(), &input, &["--host-users=false", "-o", "json"]).exits(1).json();
    assert_eq!(report["whatIf"], json!({"hostUsers": false}));
    assert_eq!(report["summary"]["readiness"], json!({"ready": 1, "blocked": 1, "unknown": 1, "already-failing": 1}));
    let blocked = &report["workloads"][1];
    assert_eq!([&blocked["readiness"], &blocked["before"], &blocked["after"]], ["blocked", "runs", "fails"]);
    let pool = &blocked["pools"][0];
    assert_eq!([&pool["name"], &pool["before"], &pool["after"]], ["legacy", "runs", "sandbox-error"]);
    assert_eq!(pool["findings"][0]["file"], "<stdin>");
}

#[test]
fn only_what_the_change_blocks_fails_the_run() {
    let cases = [
        (broken(), "unknown", 0),
        (on_pool("batch"), "blocked", 0),
        (on_pool("batch"), "unknown", 1),
        (on_pool("legacy"), "unknown", 1),
        (on_pool("legacy"), "never", 0),
    ];
    for (input, line, code) in cases {
        on_the_example_fleet(&Folder::new(), &input, &["--host-users", "false", "--fail-on", line]).exits(code);
    }
}

#[test]
fn the_version_and_the_gates_are_those_after_the_change() {
    // Kubelets have allowed this sysctl since 1.32.
    let folder = release(&deployment("web", "securityContext: {sysctls: [{name: net.ipv4.tcp_rmem, value: '1 2 3'}]}"));
    let ran = folder.run(&["what-if", "app.yaml", "--kubelet-version", "1.31"]).exits(1);
    ran.prints("SysctlForbidden").prints("What if kubelets are 1.31?\nChecked 1 workload on 1 pool: 1 blocked.");
    folder.run(&["what-if", "app.yaml", "--kubelet-version", "1.33"]).exits(0).prints("1 ready.");

    let gates = ["what-if", "app.yaml", "--feature-gate", "UserNamespacesSupport=false,ImageVolume=true", "-o", "json"];
    let expected = json!({"featureGates": {"UserNamespacesSupport": false, "ImageVolume": true}});
    assert_eq!(folder.run(&gates).json()["whatIf"], expected);
}

#[test]
fn a_missing_or_malformed_change_is_refused() {
    let folder = release(&deployment("web", PLAIN));
    let refusals: [(&[&str], &str); 5] = [
        (&[], "required arguments"),
        (&["--host-users=true"], "invalid value 'true'"),
        (&["--feature-gate", "ImageVolume"], "expected NAME=true or NAME=false"),
        (&["--feature-gate", "UserNamespaceSupport=false"], "error: --feature-gate: "),
        (&["--kubelet-version", "next"], "error: --kubelet-version: "),
    ];
    for (flags, message) in refusals {
        folder.run(&[&["what-if", "app.yaml"], flags].concat()).exits(2).complains(message);
    }
}
