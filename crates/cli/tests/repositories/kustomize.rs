//! Overlays, their bases, and the lines that their values come from.

use crate::common::Folder;
use crate::{TOO_LITTLE, deployment, repository};

/// Its memory limit is on line 10.
fn patch(memory: &str) -> String {
    let containers = format!(
        "      containers:\n        - name: app\n          resources:\n            limits: {{memory: {memory}}}\n"
    );
    format!(
        "apiVersion: apps/v1\nkind: Deployment\nmetadata: {{name: web}}\nspec:\n  template:\n    spec:\n{containers}"
    )
}

fn with_base(memory: &str, overlay: &str) -> Folder {
    repository(&[
        ("base/web.yaml", &deployment("web", memory)),
        ("base/kustomization.yaml", "\u{feff}resources:\r\n- web.yaml\r\n"),
        ("prod/kustomization.yaml", &format!("resources: [../base]\n{overlay}")),
    ])
}

#[test]
#[ignore = "needs kustomize"]
fn a_finding_points_where_the_value_was_last_written() {
    let indented = |text: String| text.lines().map(|line| format!("    {line}\n")).collect::<String>();
    let operation =
        "- op: replace\n  path: /spec/template/spec/containers/0/resources/limits\n  value:\n    memory: 100m";
    let sidecar = patch("1Gi").replace("name: app", "name: proxy\n          image: proxy");
    for (base, overlay, place) in [
        ("1Gi", "patches: [{path: memory.yaml}]".into(), "prod/memory.yaml:10"),
        ("1Gi", format!("patches:\n- patch: |\n{}", indented(patch(TOO_LITTLE))), "prod/kustomization.yaml:13"),
        (
            "1Gi",
            format!("patches:\n- target: {{kind: Deployment}}\n  patch: |\n{}", indented(operation.into())),
            "prod/kustomization.yaml:8",
        ),
        ("1Gi", "namePrefix: eu-\ncomponents: [../small]".into(), "small/memory.yaml:10"),
        ("1Gi", "images:\n- name: registry.example/web\n  newTag: 'no good'".into(), "prod/kustomization.yaml:4"),
        // The patch puts another container in front.
        (TOO_LITTLE, format!("patches:\n- patch: |\n{}", indented(sidecar)), "base/web.yaml:13"),
    ] {
        let folder = with_base(base, &overlay);
        ["prod", "small"].iter().for_each(|name| drop(folder.write(&format!("{name}/memory.yaml"), patch(TOO_LITTLE))));
        folder.write(
            "small/kustomization.yaml",
            "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\npatches: [{path: memory.yaml}]",
        );
        folder.check(".").exits(1).points_at(&[place]);
    }
}

#[test]
#[ignore = "needs kustomize"]
fn a_value_that_cannot_be_traced_gets_no_carets() {
    let target = "{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.resources.limits.memory]}";
    let overlay = format!(
        "configMapGenerator: [{{name: c, literals: [m=100m]}}]\nreplacements: [{{source: {{kind: ConfigMap, fieldPath: data.m}}, targets: [{target}]}}]"
    );
    with_base("1Gi", &overlay).run(&["check", "."]).exits(1).prints("--> ./base/web.yaml:13").never_shows("^^");
}

#[test]
#[ignore = "needs kustomize"]
fn a_named_patch_is_judged_through_its_overlay_and_an_unlisted_one_is_no_workload() {
    let folder = with_base("1Gi", "patches: [{path: ../patches/memory.yaml}]");
    folder.write("dev/kustomization.yaml", "resources: [../base]");
    folder.write("patches/memory.yaml", patch(TOO_LITTLE));
    folder.write("patches/unlisted.yaml", patch("1Gi"));
    folder.write("dev/draft.yaml", deployment("draft", TOO_LITTLE));
    folder.check("patches/memory.yaml").exits(1).judges(&["default: prod: default/web fails"]);
    folder.check("base").exits(0).judges(&["default: base: default/web runs"]);
    folder.check(".").judges(&["default: dev: default/web runs", "default: prod: default/web fails"]);
    folder.run(&["check", "."]).prints("that no kustomization lists: dev/draft.yaml, patches/unlisted.yaml.");
}

#[test]
#[ignore = "needs kustomize"]
fn any_file_of_the_repository_may_be_used_and_only_paths_are_paths() {
    let folder = repository(&[
        ("shared/web.yaml", &deployment("web", TOO_LITTLE)),
        (
            "prod/kustomization.yaml",
            "resources: [../shared/web.yaml]\nconfigMapGenerator: [{name: c, literals: [ENV=staging]}]",
        ),
        ("prod/staging/kustomization.yaml", "resources: [a.yaml]"),
        ("prod/staging/a.yaml", &deployment("staged", "1Gi")),
    ]);
    folder.check(".").judges(&["default: prod: default/web fails", "default: prod/staging: default/staged runs"]);
}

#[test]
#[ignore = "needs kustomize"]
fn a_base_is_judged_when_its_overlay_does_not_render() {
    let folder = with_base(TOO_LITTLE, "components: [../absent]");
    folder
        .check(".")
        .exits(2)
        .judges(&["default: base: default/web fails"])
        .leaves(&[("prod", "../absent does not exist")]);
    folder.write("base/kustomization.yaml", "resources: [web.yaml, ../prod]");
    folder.check(".").exits(2).leaves(&[("base", "is among its own bases"), ("prod", "is among its own bases")]);
    repository(&[("kustomization.yaml", "transformers: [.]")])
        .check(".")
        .exits(2)
        .leaves(&[(".", "is among its own bases")]);
}

#[test]
#[ignore = "needs kustomize"]
fn a_generator_that_finds_nothing_to_merge_into_is_named() {
    with_base("1Gi", "configMapGenerator: [{name: settings, behavior: merge, literals: [a=b]}]")
        .check(".")
        .exits(2)
        .leaves(&[("prod", "a generator's ConfigMap settings does not exist")]);
}

#[test]
#[ignore = "needs kustomize"]
fn a_base_that_may_be_deployed_itself_is_named() {
    let folder = with_base("1Gi", "");
    folder.write("dev/kustomization.yaml", "resources: [../prod]");
    folder.run(&["check", "."]).exits(0).prints("apart from their overlays: prod.");
}

#[test]
#[ignore = "needs kustomize"]
fn without_git_a_base_may_lie_above_the_working_folder() {
    let folder = with_base(TOO_LITTLE, "");
    std::fs::remove_dir_all(folder.path().join(".git")).unwrap();
    let mut command = folder.command(&["check", ".", "-o", "json"]);
    crate::Ran::of(command.current_dir(folder.path().join("prod"))).exits(1).points_at(&["../base/web.yaml:13"]);
}

#[test]
#[ignore = "needs Helm and kustomize"]
fn helm_charts_are_rendered_and_not_judged_again() {
    let charts = "namePrefix: eu-\nhelmCharts:\n- name: web\n  releaseName: web\n  valuesInline: {memory: 100m}";
    let folder = repository(&[("kustomization.yaml", charts)]).with_chart("charts/web");
    folder.check(".").exits(1).judges(&["default: .: default/eu-web fails"]).points_at(&["kustomization.yaml:5"]);
}

#[test]
#[ignore = "needs kustomize"]
fn secrets_that_sops_has_encrypted_count_with_their_keys() {
    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: db}, data: {password: 'ENC[AES256_GCM,data:AA,type:str]'}, sops: {version: 3.9.0}}";
    let generator = "{apiVersion: viaduct.ai/v1, kind: ksops, metadata: {name: secrets}, files: [db.yaml]}";
    for (key, code) in [("password", 0), ("user", 1)] {
        let env =
            format!("env: [{{name: A, valueFrom: {{secretKeyRef: {{name: db, key: {key}}}}}}}]\n          resources:");
        let folder = repository(&[
            ("web.yaml", &deployment("web", "1Gi").replace("resources:", &env)),
            ("kustomization.yaml", "resources: [web.yaml]\ngenerators: [secrets.yaml]"),
            ("secrets.yaml", generator),
            ("db.yaml", secret),
        ]);
        folder.check(".").exits(code);
    }
}

#[test]
#[ignore = "needs kustomize"]
fn an_encrypted_secret_may_replace_or_extend_that_of_its_base() {
    let secret = |annotations: &str, key: &str| {
        let metadata = format!("{{name: db, annotations: {{{annotations}}}}}");
        format!("{{apiVersion: v1, kind: Secret, metadata: {metadata}, stringData: {{{key}: 'ENC[AA]'}}, sops: {{}}}}")
    };
    let generator = "{apiVersion: viaduct.ai/v1, kind: ksops, metadata: {name: secrets}, files: [db.yaml]}";
    for (behavior, key, code) in
        [("replace", "new", 0), ("replace", "old", 1), ("merge", "new", 0), ("merge", "old", 0)]
    {
        let env =
            format!("env: [{{name: A, valueFrom: {{secretKeyRef: {{name: db, key: {key}}}}}}}]\n          resources:");
        let folder = repository(&[
            ("base/web.yaml", &deployment("web", "1Gi").replace("resources:", &env)),
            ("base/kustomization.yaml", "resources: [web.yaml]\ngenerators: [secrets.yaml]"),
            ("base/secrets.yaml", generator),
            ("base/db.yaml", &secret("", "old")),
            ("prod/kustomization.yaml", "resources: [../base]\nnamespace: shop\ngenerators: [secrets.yaml]"),
            ("prod/secrets.yaml", generator),
            ("prod/db.yaml", &secret(&format!("kustomize.config.k8s.io/behavior: {behavior}"), "new")),
        ]);
        folder.check(".").leaves(&[]).exits(code);
    }
}

#[test]
#[ignore = "needs kustomize"]
fn a_built_in_transformer_may_be_written_in_the_kustomization() {
    let transformer = "apiVersion: builtin\n  kind: NamespaceTransformer\n  metadata: {name: all, namespace: shop}";
    let kustomization = format!("resources: [web.yaml]\ntransformers:\n- |\n  {transformer}");
    repository(&[("web.yaml", &deployment("web", "1Gi")), ("kustomization.yaml", &kustomization)])
        .check(".")
        .judges(&["default: .: shop/web runs"]);
}
