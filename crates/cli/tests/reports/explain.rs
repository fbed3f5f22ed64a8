//! `explain` on files. The recordings hold what it says to the real kubelet; these tests hold how it says it.

use crate::samples::*;

#[test]
fn text_shows_the_requests_and_ends_with_the_outcome() {
    let ran = release(&[SERVICE, &deployment("web", PLAIN)].concat()).run(&["explain", "app.yaml"]).exits(0);
    let ran = ran.prints("Sandbox (RunPodSandboxRequest)\n  config:\n").prints("Container app (ContainerConfig)\n");
    ran.prints("Hosts file\n  # Kubernetes-managed hosts file.\n  127.0.0.1  localhost\n")
        .prints("note[stock-node]")
        .prints("Deployment web on stock-linux: runs\nPolicy sha256:");
}

#[test]
fn the_node_decides_and_findings_are_placed() {
    let folder = release(&deployment("web", UNSAFE_SYSCTL));
    let on = |node| folder.run(&["explain", "app.yaml", "--cluster", "fleet.yaml", "--node", node, "-o", "json"]);
    assert_eq!(on("edge").exits(0).json()["outcome"], "runs");
    let answer = on("batch").exits(1).json();
    assert_eq!([&answer["outcome"], &answer["reason"]], ["rejected", "SysctlForbidden"]);
    assert_eq!(answer["findings"][0]["line"], 10);
    assert_eq!(answer["policy"]["sha256"], podfate_host::Policy::embedded().unwrap().sha256());
    on("absent").exits(2).complains("error: --node: ");
}

#[test]
fn one_of_several_workloads_is_chosen_by_name() {
    let folder = release(&[SERVICE, &deployment("web", PLAIN), &deployment("db", UNSAFE_SYSCTL)].concat());
    folder
        .run(&["explain", "app.yaml"])
        .exits(2)
        .complains("choose one with --workload: Deployment/web, Deployment/db");
    folder.run(&["explain", "app.yaml", "--workload", "web"]).exits(0);
    folder.run(&["explain", "app.yaml", "--workload", "deployment/db"]).exits(1).prints("rejected (SysctlForbidden)");
    folder
        .run(&["explain", "app.yaml", "--workload", "Service/web"])
        .exits(2)
        .complains("no workload called Service/web");
}

#[test]
fn an_unreadable_pod_is_refused_at_its_field() {
    let pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers: app\n";
    release("").run_with_stdin(&["explain", "-"], pod).exits(2).complains("spec.containers: ").complains("<stdin>:5:");
}
