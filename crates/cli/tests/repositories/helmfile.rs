//! helmfile's releases and environments.

use std::collections::BTreeSet;

use crate::common::{Ran, command};
use crate::{configuration, repository};

const HELMFILE: &str = "environments:
  default: {}
  dev:
    values: [{memory: 1Gi, worker: {enabled: false}}]
  prod:
    values: [{memory: 2Gi, worker: {enabled: true}}]
---
templates:
  own: {chart: ./charts/web, namespace: shop}
releases:
- name: web
  inherit: [{template: own}]
  values: [web.yaml.gotmpl]
- name: worker
  inherit: [{template: own}]
  condition: worker.enabled
  values:
  - small.yaml
  - cpu: 1
- {name: gone, chart: ./charts/web, installed: false}
- name: fixed
  inherit: [{template: own}]
  values: [small.yaml]
  set: [{name: memory, value: {{ .Values.memory }} }]
";

#[test]
#[ignore = "needs Helm and helmfile"]
fn each_environment_gets_what_helmfile_template_gives() {
    let files = [
        ("helmfile.yaml.gotmpl", HELMFILE),
        ("small.yaml", "memory: 100m"),
        ("web.yaml.gotmpl", r#"memory: {{ .Values.memory }}{{ readFile "empty" }}"#),
        ("empty", ""),
    ];
    let folder = repository(&files).with_chart("charts/web");
    let rows = [
        "dev: web: shop/web runs",
        "dev: fixed: shop/fixed runs",
        "prod: web: shop/web runs",
        "prod: worker: shop/worker fails",
        "prod: fixed: shop/fixed runs",
    ];
    folder.check(".").exits(1).judges(&rows).points_at(&["small.yaml:1"]);
    folder.check("small.yaml").judges(&[rows[1], rows[3], rows[4]]);
    let specs = |yaml: &str| {
        BTreeSet::from_iter(
            podfate_manifests::read_bytes("", yaml)
                .objects
                .iter()
                .map(|it| format!("{:?} {}", it.name(), it.value()["spec"])),
        )
    };
    for environment in ["dev", "prod"] {
        let mut helmfile = command("helmfile");
        helmfile.current_dir(folder.path()).env("HOME", folder.path().join(".home")).args([
            "template",
            "--skip-deps",
            "-e",
            environment,
        ]);
        let ours = folder.run(&["render", ".", "--environment", environment]).exits(0).stdout;
        assert_eq!(specs(&ours), specs(&Ran::of(&mut helmfile).exits(0).stdout));
    }
}

#[test]
#[ignore = "needs Helm and helmfile"]
fn a_helmfile_of_any_name_is_an_environment_and_one_that_it_includes_is_not() {
    let remote = "repositories: [{name: public, url: registry.example/charts, oci: true}]\nreleases:\n- {name: web, chart: public/web, version: 1.0.0, values: [{memory: 100m}]}";
    let folder = repository(&[("clusters/eu.yaml", "helmfiles: [../parts/*.yaml]"), ("parts/web.yaml", remote)])
        .with_chart(".copies/web");
    folder.check(".").exits(2).leaves(&[("web", "is not in the cache: web 1.0.0")]);
    folder
        .check(". --charts .copies")
        .exits(1)
        .judges(&["clusters/eu: web: default/web fails"])
        .points_at(&["parts/web.yaml:3"]);
}

#[test]
#[ignore = "needs Helm and helmfile"]
fn the_process_environment_is_not_read_and_what_it_would_give_is_unknown() {
    let helmfile = r#"releases: [{name: web, chart: ./web, values: [{memory: '{{ requiredEnv "MEMORY" }}'}]}]"#;
    let folder = repository(&[("helmfile.yaml.gotmpl", helmfile)]).with_chart("web");
    folder.write("web/templates/web.yaml", crate::deployment("web", "{{ quote .Values.memory }}"));
    Ran::of(folder.command(&["check", ".", "-o=json"]).env("MEMORY", "hunter2"))
        .judges(&["default: web: default/web unknown"])
        .never_shows("hunter2");
    folder.write(".podfate.yaml", configuration("environments: {default: {variables: {MEMORY: 100m}}}"));
    folder.check(".").exits(1);
}

#[test]
#[ignore = "needs Helm, helmfile and kustomize"]
fn patches_apply_and_absent_secrets_are_unknown() {
    let patch = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {containers: [{name: app, resources: {limits: {memory: 100m}}}]}}}}";
    let helmfile = format!(
        "releases:\n- {{name: web, chart: ./web, strategicMergePatches: [{patch}]}}\n- {{name: db, chart: ./web, secrets: [absent.yaml]}}"
    );
    let folder = repository(&[("helmfile.yaml", &helmfile)]).with_chart("web");
    folder.check(".").judges(&["default: web: default/web fails", "default: db: default/db unknown"]);
}
