//! Argo CD's Applications and ApplicationSets.

use crate::{TOO_LITTLE, deployment, repository};

const URL: &str = "repoURL: 'https://git.example/shop'";

/// `source` begins on line 6.
fn application(name: &str, source: &str) -> String {
    let destination = "{server: 'https://kubernetes.default.svc', namespace: shop}";
    format!(
        "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {{name: {name}}}\nspec:\n  destination: {destination}\n{source}\n"
    )
}

#[test]
#[ignore = "needs Helm"]
fn a_charts_options_count_in_argos_order() {
    for (helm, places) in [
        ("valueFiles: [/small.yaml]", &["small.yaml:1"][..]),
        ("valueFiles: [../../sm*.yaml, absent.yaml]\n      ignoreMissingValueFiles: true", &["small.yaml:1"]),
        ("valueFiles: [/small.yaml]\n      valuesObject: {memory: 1Gi}", &[]),
        ("values: |\n        cpu: 1\n        memory: 100m", &["web.yaml:12"]),
        ("valuesObject: {memory: 1Gi}\n      parameters:\n      - name: memory\n        value: 100m", &["web.yaml:13"]),
    ] {
        let source = format!("  source:\n    {URL}\n    path: charts/web\n    helm:\n      {helm}");
        let folder = repository(&[("web.yaml", &application("web", &source)), ("small.yaml", "memory: 100m")])
            .with_chart("charts/web");
        folder.check(".").points_at(places).leaves(&[]);
    }
}

#[test]
#[ignore = "needs Helm"]
fn one_source_may_hold_the_values_of_another() {
    let chart = "{repoURL: 'https://charts.example', chart: web, targetRevision: 1.0.0, helm: {releaseName: front, valueFiles: [$own/small.yaml]}}";
    let sources = format!(
        "  sources: [{chart}, {{{URL}, ref: own}}, {{{URL}, path: more, directory: {{recurse: true, exclude: '*/old.yaml'}}}}]"
    );
    let folder = repository(&[
        ("web.yaml", &application("web", &sources)),
        ("small.yaml", "memory: 100m"),
        ("more/deep/worker.yaml", &deployment("worker", "1Gi")),
        ("more/deep/old.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: old}}"),
    ]);
    let folder = folder.with_chart("copies/web");
    let rows = ["in-cluster: web: shop/front fails", "in-cluster: web: shop/worker runs"];
    folder.check("small.yaml --charts copies").judges(&rows).points_at(&["small.yaml:1"]);
}

#[test]
#[ignore = "needs Helm and kustomize"]
fn an_application_may_make_others() {
    let kustomize =
        "kustomize: {namePrefix: eu-, images: ['registry.example/web=mirror.example/web:{{ .Values.tag }}']}";
    let child = application("web", &format!("  source: {{{URL}, path: web, {kustomize}}}"));
    let folder = repository(&[
        (
            "root.yaml",
            &application("root", &format!("  source: {{{URL}, path: apps, helm: {{valuesObject: {{tag: no good}}}}}}")),
        ),
        ("apps/Chart.yaml", "{apiVersion: v2, name: apps, version: 1.0.0}"),
        ("apps/templates/web.yaml", &child),
        (
            "apps/templates/plugin.yaml",
            &application("other", &format!("  source: {{{URL}, path: other, plugin: {{name: make}}}}")),
        ),
        ("other/Makefile", ""),
        ("web/kustomization.yaml", "resources: [web.yaml]"),
        ("web/web.yaml", &deployment("web", "1Gi")),
    ]);
    folder
        .check(".")
        .exits(2)
        .judges(&["in-cluster: web: shop/eu-web fails"])
        .leaves(&[("other", "plugin make")])
        .complains("--exclude other");
    folder.check(". --exclude other").exits(1);
}

#[test]
fn a_wave_sees_only_what_is_synced_before_it_or_with_it() {
    for (of_job, of_secret, code) in [
        ("argocd.argoproj.io/hook: PreSync", "", 1),
        ("helm.sh/hook: pre-upgrade", "", 1),
        ("", "argocd.argoproj.io/sync-wave: '1'", 1),
        ("argocd.argoproj.io/sync-wave: '1'", "argocd.argoproj.io/sync-wave: '1'", 0),
        ("argocd.argoproj.io/hook: PostSync", "argocd.argoproj.io/sync-wave: '9'", 0),
    ] {
        let pod = "{restartPolicy: Never, containers: [{name: a, image: app, envFrom: [{secretRef: {name: db}}]}]}";
        let folder = repository(&[
            ("web.yaml", &application("web", &format!("  source: {{{URL}, path: web}}"))),
            (
                "web/job.yaml",
                &format!(
                    "{{apiVersion: batch/v1, kind: Job, metadata: {{name: a, annotations: {{{of_job}}}}}, spec: {{template: {{spec: {pod}}}}}}}"
                ),
            ),
            (
                "web/db.yaml",
                &format!("{{apiVersion: v1, kind: Secret, metadata: {{name: db, annotations: {{{of_secret}}}}}}}"),
            ),
        ]);
        folder.check(". --complete").exits(code);
    }
}

#[test]
#[ignore = "needs jsonnet"]
fn jsonnet_gets_its_arguments_and_no_file_from_outside() {
    let pod = "function(memory) {apiVersion: 'v1', kind: 'Pod', metadata: {name: 'a'}, spec: {containers: [{name: 'a', image: 'a', resources: {limits: {memory: memory}}}]}}";
    let source =
        format!("  source: {{{URL}, path: web, directory: {{jsonnet: {{tlas: [{{name: memory, value: 100m}}]}}}}}}");
    let folder = repository(&[("web.yaml", &application("web", &source)), ("web/pod.jsonnet", pod)]);
    folder.check(".").exits(1).judges(&["in-cluster: web: shop/a fails"]);
    let outside = crate::Folder::new();
    folder.write("web/pod.jsonnet", format!("error importstr {:?}", outside.write("token", "hunter2")));
    folder.check(".").exits(2).never_shows("hunter2");
}

/// Its generator is on line 6.
fn set(is_go: bool, generator: &str, [name, cluster, memory]: [&str; 3]) -> String {
    format!(
        "apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {{name: all}}
spec:
  goTemplate: {is_go}
  generators: [{generator}]
  template:
    metadata: {{name: '{name}'}}
    spec:
      destination: {{name: '{cluster}', namespace: shop}}
      source: {{{URL}, path: charts/web, helm: {{parameters: [{{name: memory, value: '{memory}'}}]}}}}"
    )
}

#[test]
#[ignore = "needs Helm"]
fn each_generator_makes_its_applications_in_both_syntaxes() {
    let list = "{list: {elements: [{team: blue, memory: 1Gi}, {team: red, memory: 100m}]}}";
    let folders = format!("{{git: {{{URL}, directories: [{{path: 'teams/*'}}, {{path: teams/old, exclude: true}}]}}}}");
    let files = format!("{{git: {{{URL}, files: [{{path: 'teams/*/team.yaml'}}]}}}}");
    let clusters = "{clusters: {selector: {matchLabels: {tier: prod}}, values: {memory: 1Gi}}}";
    let matrix = format!(
        "{{matrix: {{generators: [{list}, {{git: {{{URL}, files: [{{path: 'teams/{{{{ .team }}}}/team.yaml'}}]}}}}]}}}}"
    );
    let merge = format!(
        "{{merge: {{mergeKeys: [team], generators: [{list}, {{list: {{elements: [{{team: red, memory: 2Gi}}, {{team: grey}}]}}}}]}}}}"
    );
    let (one_fails, both_run) = (
        ["eu: blue: shop/blue runs", "eu: red: shop/red fails"],
        ["eu: blue: shop/blue runs", "eu: red: shop/red runs"],
    );
    for (is_go, generator, template, rows, places) in [
        (false, list, ["{{team}}", "eu", "{{ memory }}"], &one_fails[..], &["all.yaml:6"][..]),
        (
            true,
            list,
            ["{{ .team | upper | lower | trunc 9 }}", "eu", r#"{{ dig "memory" "" . }}"#],
            &one_fails,
            &["all.yaml:6"],
        ),
        (false, &folders, ["{{path[1]}}", "eu", "1Gi"], &both_run, &[]),
        (true, &folders, ["{{ .path.basename }}", "eu", "1Gi"], &both_run, &[]),
        (false, &files, ["{{path.basename}}", "eu", "{{limits.memory}}"], &one_fails, &["teams/red/team.yaml:2"]),
        (true, &matrix, ["{{ .team }}", "eu", "{{ .limits.memory }}"], &one_fails, &["teams/red/team.yaml:2"]),
        (false, &merge, ["{{team}}", "eu", "{{memory}}"], &both_run, &[]),
        (true, clusters, ["web", "{{ .name }}", "{{ .values.memory }}"], &["us: web: shop/web runs"], &[]),
    ] {
        let secret = |name: &str, tier: &str| {
            format!(
                "---\n{{apiVersion: v1, kind: Secret, metadata: {{name: c-{name}, labels: {{argocd.argoproj.io/secret-type: cluster, tier: {tier}}}}}, stringData: {{name: {name}, server: 'https://{name}.example'}}}}\n"
            )
        };
        let folder = repository(&[
            ("all.yaml", &set(is_go, generator, template)),
            ("secrets/clusters.yaml", &(secret("us", "prod") + &secret("lab", "dev"))),
            ("teams/blue/team.yaml", "limits:\n  memory: 1Gi"),
            ("teams/red/team.yaml", &format!("limits:\n  memory: {TOO_LITTLE}")),
            ("teams/old/README.md", ""),
        ]);
        folder.with_chart("charts/web").check(".").leaves(&[]).judges(rows).points_at(places);
    }
}

#[test]
fn a_generator_that_cannot_be_run_is_no_pass() {
    for (generator, name, words) in [
        ("{pullRequest: {github: {owner: shop}}}", "web", "the generator pullRequest"),
        ("{clusters: {selector: {matchLabels: {tier: prod}}}}", "web", "the Secrets of Argo CD's clusters"),
        ("{list: {elements: [{}]}}", "{{ randAlpha 5 }}", "podfate cannot render this"),
    ] {
        repository(&[("all.yaml", &set(true, generator, [name, "eu", "1Gi"]))])
            .check(".")
            .exits(2)
            .leaves(&[("all", words)]);
    }
}

#[test]
fn an_application_that_two_parents_apply_is_judged_once() {
    for (path, judged) in [("web", 1), ("other", 2)] {
        let folder = repository(&[
            ("roots.yaml", &[applying("a", "a"), applying("b", "b")].join("---\n")),
            ("a/web.yaml", &applying("web", "web")),
            ("b/web.yaml", &applying("web", path).replace("name: web", "name: web, labels: {parent: b}")),
            ("web/web.yaml", &deployment("web", "1Gi")),
            (&format!("{path}/web.yaml"), &deployment(path, "1Gi")),
        ]);
        assert_eq!(folder.check(".").exits(0).list("workloads").len(), judged);
    }
}

/// A DaemonSet that takes port 80 of every node.
fn ingress(name: &str) -> String {
    let ports = "ports: [{containerPort: 80, hostPort: 80}]\n          resources:";
    deployment(name, "1Gi").replace("Deployment", "DaemonSet").replace("resources:", ports)
}

fn applying(name: &str, path: &str) -> String {
    application(name, &format!("  source: {{{URL}, path: {path}}}"))
}

#[test]
fn roots_that_repeat_each_others_names_are_two_instances() {
    for [prod, test] in [["prod/root.yaml", "test/root.yaml"], ["argo/prod.yaml", "argo/test.yaml"]] {
        let folder = repository(&[
            (prod, &applying("ingress", "nginx")),
            (test, &applying("ingress", "traefik")),
            ("nginx/all.yaml", &ingress("nginx")),
            ("traefik/all.yaml", &ingress("traefik")),
        ]);
        folder.check(".").exits(0).judges(&["prod: ingress: shop/nginx runs", "test: ingress: shop/traefik runs"]);
        // Under names of their own, one instance can hold both.
        folder.write(test, applying("other", "traefik"));
        folder.check(".").exits(1);
    }
}

#[test]
fn a_stray_copy_of_an_application_splits_no_cluster() {
    let others = ["a", "b", "c", "nginx"].map(|name| applying(name, name)).join("---\n");
    let folder = repository(&[
        ("apps/all.yaml", &[others, applying("d", "d")].join("---\n")),
        ("infra/traefik.yaml", &applying("traefik", "traefik")),
        ("samples/a.yaml", &applying("a", "b")),
        ("nginx/all.yaml", &ingress("nginx")),
        ("traefik/all.yaml", &ingress("traefik")),
    ]);
    for name in ["a", "b", "c", "d"] {
        folder.write(&format!("{name}/all.yaml"), deployment(name, "1Gi"));
    }
    folder.check(".").exits(1);
}

#[test]
#[ignore = "needs kustomize"]
fn overlays_of_one_application_are_two_instances_unless_they_rename_it() {
    for (suffix, code) in [("", 0), ("-test", 1)] {
        let patch = "{target: {kind: Application}, patch: '- {op: replace, path: /spec/source/path, value: traefik}'}";
        let folder = repository(&[
            ("argo/base/kustomization.yaml", "resources: [root.yaml]"),
            ("argo/base/root.yaml", &applying("ingress", "nginx")),
            ("argo/prod/kustomization.yaml", "resources: [../base]"),
            (
                "argo/test/kustomization.yaml",
                &format!("{{resources: [../base], nameSuffix: '{suffix}', patches: [{patch}]}}"),
            ),
            ("nginx/all.yaml", &ingress("nginx")),
            ("traefik/all.yaml", &ingress("traefik")),
        ]);
        folder.check(".").exits(code);
    }
}
