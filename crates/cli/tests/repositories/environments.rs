//! Which releases see each other, and on which cluster they are judged.

use crate::{TOO_LITTLE, configuration, deployment, repository};

/// A pod that needs a key of the ConfigMap `web`.
fn pod(name: &str, key: &str) -> String {
    let env = format!("[{{name: A, valueFrom: {{configMapKeyRef: {{name: web, key: {key}}}}}}}]");
    format!(
        "{{apiVersion: v1, kind: Pod, metadata: {{name: {name}}}, spec: {{containers: [{{name: app, image: app, env: {env}}}]}}}}\n"
    )
}

fn config_map(key: &str) -> String {
    format!("{{apiVersion: v1, kind: ConfigMap, metadata: {{name: web}}, data: {{{key}: a}}}}\n")
}

#[test]
fn folders_and_files_with_rival_objects_are_judged_apart() {
    let both = |wanted, given| format!("{}---\n{}", pod("web", wanted), config_map(given));
    for [dev, prod] in [["dev/web.yaml", "prod/web.yaml"], ["dev.yaml", "prod.yaml"]] {
        let folder = repository(&[(dev, &both("DEBUG", "DEBUG")), (prod, &both("URL", "URL"))]);
        folder.run(&["check", "."]).exits(0).prints("2 run.").prints("Judged apart");
        folder.write(dev, both("URL", "OLD_URL"));
        folder.run(&["check", "."]).exits(1).prints("1 fails, 1 runs.");
    }
}

#[test]
fn rivals_keep_the_other_folders_of_their_side() {
    let folder = repository(&[
        ("dev/settings/a.yaml", &config_map("DEBUG")),
        ("dev/web/a.yaml", &pod("web", "DEBUG")),
        ("prod/settings/a.yaml", &config_map("URL")),
        ("prod/worker/a.yaml", &pod("worker", "DEBUG")),
    ]);
    folder.check(".").judges(&["default: dev/web: default/web runs", "default: prod/worker: default/worker fails"]);
}

#[test]
fn releases_that_only_repeat_an_object_still_share_a_quota() {
    let quota = "---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: '1'}}}";
    let folder = repository(&[("a/o.yaml", &(pod("a", "A") + quota)), ("b/o.yaml", &(pod("b", "A") + quota))]);
    folder.check(".").exits(1).judges(&["default: a: default/a runs", "default: b: default/b fails"]);
}

#[test]
fn each_of_many_rivals_shares_a_quota_with_what_has_no_rival() {
    let sized =
        |name, replicas: u32| deployment(name, "1Gi").replacen("spec:", &format!("spec:\n  replicas: {replicas}"), 1);
    let object =
        |kind, spec| format!("\n---\n{{apiVersion: v1, kind: {kind}, metadata: {{name: team}}, spec: {spec}}}\n");
    let common = sized("db", 3) + &object("ResourceQuota", "{hard: {pods: '8', limits.cpu: '8'}}");
    let with_default =
        |cpu| object("LimitRange", format!("{{limits: [{{type: Container, default: {{cpu: {cpu}}}}}]}}").leak());
    let folder = repository(&[("common.yaml", &(common + &with_default("100m")))]);
    for replicas in 1..=6 {
        folder.write(&format!("web-{replicas}.yaml"), sized("web", replicas));
    }
    // With this default, the other workload takes 6 CPUs.
    let larger =
        with_default("2").replace("name: team", "name: a-larger").replace("default:", "min: {cpu: 2}, default:");
    folder.write("web-7.yaml", sized("web", 2) + &larger);
    let workloads = folder.check(".").exits(1).list("workloads");
    let verdicts = Vec::from_iter(workloads.iter().map(|it| it["verdict"].as_str().unwrap()));
    assert_eq!(verdicts, ["runs", "runs", "runs", "runs", "runs", "runs", "fails", "fails"]);
}

#[test]
fn the_configuration_names_the_only_roots_and_their_clusters() {
    let pool = |name| {
        format!("{{apiVersion: podfate.dev/v1alpha1, kind: NodePool, metadata: {{name: {name}}}, spec: {{count: 3}}}}")
    };
    let folder = repository(&[
        ("a/web.yaml", &deployment("web", "1Gi")),
        ("b/web.yaml", &deployment("web", TOO_LITTLE)),
        ("old/web.yaml", &deployment("old", TOO_LITTLE)),
        ("fleets/prod.yaml", &pool("large")),
    ]);
    let releases = "releases: [{path: a, environment: dev, namespace: shop}, {path: b, name: web, environment: prod}]";
    folder.write(
        ".podfate.yaml",
        configuration(&format!("{releases}\nenvironments: {{prod: {{cluster: [fleets/prod.yaml]}}}}")),
    );
    let ran = folder.check(".").exits(1).judges(&["dev: a: shop/web runs", "prod: web: default/web fails"]);
    let pools = ran.list("workloads").into_iter().map(|it| it["pools"][0]["name"].clone());
    assert_eq!(Vec::from_iter(pools), ["stock-linux", "large"]);
    folder.check(". --environment dev").exits(0).judges(&["dev: a: shop/web runs"]);
    folder.check(". --environment test").exits(2).complains("there is no test; there are dev, prod");
    folder.run(&["check", "."]).prints("WORKLOAD                RELEASE  ENVIRONMENT  VERDICT");
}

#[test]
fn a_fault_in_the_layout_names_its_line() {
    for (keys, words) in [
        ("releases:\n- {paht: a}", "releases[0].paht: unknown field `paht`, expected one of `path`"),
        ("exclude: examples", "exclude: invalid type: string \"examples\", expected a sequence"),
        ("environments:\n  prod: {clusters: [a]}", "environments.prod.clusters: unknown field"),
    ] {
        let folder = repository(&[("web.yaml", &deployment("web", "1Gi")), (".podfate.yaml", &configuration(keys))]);
        folder
            .run(&["check", "."])
            .exits(2)
            .complains(words)
            .complains(&format!(".podfate.yaml:{}", 2 + keys.lines().count()));
    }
}
