//! Charts, as a real install would render them.

use crate::{TOO_LITTLE, deployment, repository};

#[test]
#[ignore = "needs Helm"]
fn a_finding_points_at_the_values_and_at_the_template_only_where_the_value_is_its_own() {
    let folder = repository(&[("small.yaml", "cpu: 100m\n\nmemory: 100m\n")]).with_chart("web");
    folder.check("web").exits(0).judges(&["default: web: default/web runs"]);
    folder.check("web --values small.yaml").exits(1).points_at(&["small.yaml:3"]);
    folder
        .run(&["check", "web", "--set", "memory=100m"])
        .exits(1)
        .prints("web/templates/web.yaml:13")
        .never_shows("^^");
    folder.write("web/values.yaml", "cpu: 100m\nmemory: 100m\n");
    folder.check("web").exits(1).points_at(&["web/values.yaml:2"]);
    folder.write("web/templates/web.yaml", deployment("web", TOO_LITTLE));
    folder.check("web").exits(1).points_at(&["web/templates/web.yaml:13"]);
}

#[test]
#[ignore = "needs Helm"]
fn a_file_dependency_is_used_where_it_lies() {
    let about = "{apiVersion: v2, name: shop, version: 1.0.0, dependencies: [{name: web, alias: front, version: 1.x, repository: 'file://../web'}]}";
    let folder =
        repository(&[("shop/Chart.yaml", about), ("shop/values.yaml", "front:\n  memory: 100m")]).with_chart("web");
    folder.write("common/Chart.yaml", "{apiVersion: v2, name: common, version: 1.0.0, type: library}");
    folder.check(".").exits(1).judges(&["default: shop: default/shop fails"]).points_at(&["shop/values.yaml:2"]);
    folder.check("web/templates/web.yaml").judges(&["default: shop: default/shop fails"]);
    assert_eq!(std::fs::read_dir(folder.path().join("shop")).unwrap().count(), 2);
}

#[test]
#[ignore = "needs Helm"]
fn a_chart_that_no_release_uses_is_judged_with_each_of_its_ci_values() {
    let folder =
        repository(&[("web/ci/large-values.yaml", "memory: 1Gi"), ("web/ci/small-values.yaml", "memory: 100m")])
            .with_chart("web");
    folder.check(".").judges(&[
        "default: web (large-values.yaml): default/web runs",
        "default: web (small-values.yaml): default/web fails",
    ]);
}

#[test]
#[ignore = "needs Helm"]
fn a_chart_gets_the_version_of_each_cluster_and_of_each_side_of_a_change() {
    let memory = r#"{{ if semverCompare ">=1.33-0" .Capabilities.KubeVersion.Version }}100m{{ else }}1Gi{{ end }}"#;
    let folder = repository(&[]).with_chart("web");
    folder.write("web/templates/web.yaml", deployment("web", memory));
    for version in ["1.32", "1.33"] {
        let pool = format!(
            "{{apiVersion: podfate.dev/v1alpha1, kind: NodePool, metadata: {{name: a}}, spec: {{node: {{status: {{nodeInfo: {{kubeletVersion: v{version}.0}}}}}}}}}}"
        );
        folder.write(&format!("clusters/{version}.yaml"), pool);
    }
    folder.check("web --kubelet-version 1.32").exits(0);
    let ran = folder.check("web --clusters clusters").exits(1).judges(&["default: web: default/web fails-somewhere"]);
    assert_eq!(ran.list("workloads")[0]["clusters"][0]["verdict"], "runs");
    let ran =
        folder.run(&["what-if", "web", "--cluster=clusters/1.32.yaml", "--kubelet-version=1.33", "-o=json"]).exits(1);
    assert_eq!(["before", "after"].map(|side| ran.list("workloads")[0][side].clone()), ["runs", "fails"]);
}

#[test]
#[ignore = "needs Helm"]
fn a_chart_learns_which_api_versions_are_served() {
    for (api, more, is_served) in [
        ("batch/v1/CronJob", "", true),
        ("policy/v1beta1", "", false),
        ("monitoring.example/v1", "", false),
        ("monitoring.example/v1", " --api-versions a/v1,monitoring.example/v1", true),
    ] {
        let folder = repository(&[]).with_chart("web");
        let memory = format!(r#"{{{{ if .Capabilities.APIVersions.Has "{api}" }}}}1Gi{{{{ else }}}}100m{{{{ end }}}}"#);
        folder.write("web/templates/web.yaml", deployment("web", &memory));
        folder.check(&format!("web{more}")).exits(i32::from(!is_served));
    }
}

#[test]
#[ignore = "needs Helm"]
fn a_chart_that_insists_on_an_operator_gets_it_if_the_repository_uses_its_kinds() {
    let folder = repository(&[]).with_chart("web");
    folder.write(
        "web/templates/needs.yaml",
        r#"{{ if not (.Capabilities.APIVersions.Has "monitoring.example/v1") }}{{ fail "no CRDs" }}{{ end }}"#,
    );
    folder.check(".").exits(2).leaves(&[("web", "no CRDs")]);
    folder.write("monitor.yaml", "{apiVersion: monitoring.example/v1, kind: Monitor, metadata: {name: a}}");
    folder.check(".").exits(0);
}

#[test]
#[ignore = "needs Helm"]
fn a_hook_sees_only_what_exists_before_it_and_a_test_is_not_installed() {
    let job = |hook: &str| {
        let pod = "{restartPolicy: Never, containers: [{name: a, image: app, envFrom: [{secretRef: {name: db}}]}]}";
        format!(
            "{{apiVersion: batch/v1, kind: Job, metadata: {{name: migrate, annotations: {{helm.sh/hook: '{hook}'}}}}, spec: {{template: {{spec: {pod}}}}}}}"
        )
    };
    for (hook, of_secret, code) in [
        ("pre-install,pre-upgrade", "", 1),
        ("pre-install", "helm.sh/hook: pre-install, helm.sh/hook-weight: '1'", 1),
        ("pre-install", "helm.sh/hook: pre-install, helm.sh/hook-weight: '-1'", 0),
        ("pre-upgrade", "", 0),
        ("post-install", "", 0),
        ("test", "helm.sh/hook: test", 0),
    ] {
        let folder = repository(&[("web/templates/job.yaml", &job(hook))]).with_chart("web");
        folder.write(
            "web/templates/db.yaml",
            format!("{{apiVersion: v1, kind: Secret, metadata: {{name: db, annotations: {{{of_secret}}}}}}}"),
        );
        assert_eq!(
            folder.check("web --complete").exits(code).list("workloads").len(),
            if hook == "test" { 1 } else { 2 }
        );
    }
}

#[test]
fn hooks_keep_their_order_in_helms_saved_output() {
    let job = "{apiVersion: batch/v1, kind: Job, metadata: {name: migrate, annotations: {helm.sh/hook: pre-install}}, spec: \
        {template: {spec: {restartPolicy: Never, containers: [{name: a, image: app, envFrom: [{secretRef: {name: db}}]}]}}}}";
    for (annotations, code) in [("", 1), ("helm.sh/hook: pre-install, helm.sh/hook-weight: '-1'", 0)] {
        let secret =
            format!("{{apiVersion: v1, kind: Secret, metadata: {{name: db, annotations: {{{annotations}}}}}}}");
        repository(&[("all.yaml", &format!("---\n{secret}\n---\n{job}"))]).check("all.yaml --complete").exits(code);
    }
}

#[test]
#[ignore = "needs Helm"]
fn an_error_of_helms_repeats_no_value() {
    let folder = repository(&[("secret.yaml", "db: {password: hunter2}")]).with_chart("web");
    for template in [
        r#"{{ fail (printf "too weak: %s" .Values.db.password) }}"#,
        "{{ fail (toString .Values) }}",
        "{{ .Values.db.password }}",
    ] {
        folder.write("web/templates/fails.yaml", template);
        folder.check("web --values secret.yaml").exits(2).leaves(&[("web", "fails.yaml")]).never_shows("hunter2");
    }
}
