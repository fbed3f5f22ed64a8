//! Flux's Kustomizations and HelmReleases.

use std::collections::BTreeSet;

use crate::common::{Folder, Ran, command};
use crate::{TOO_LITTLE, configuration, deployment, repository};

/// `rest` begins on line 9.
pub fn kustomization(name: &str, path: &str, rest: &str) -> String {
    format!(
        "apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {{name: {name}, namespace: flux-system}}
spec:
  interval: 1h
  prune: true
  path: {path}
  sourceRef: {{kind: GitRepository, name: flux-system}}
{rest}
"
    )
}

/// `rest` begins on line 6.
fn helm_release(rest: &str) -> String {
    let chart =
        "{spec: {chart: ./charts/web, sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}}}";
    format!(
        "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {{name: web, namespace: shop}}\nspec:\n  chart: {chart}\n{rest}\n"
    )
}

fn with_root(rest: &str, files: &[(&str, &str)]) -> Folder {
    let folder = repository(files);
    folder.write("clusters/prod/apps.yaml", kustomization("apps", "./apps", rest));
    folder
}

#[test]
#[ignore = "needs flux and kustomize"]
fn a_kustomization_gives_what_flux_builds() {
    let forms = [
        "${A} ${UNSET} $A $${A} $$ ${UNSET:=b} ${UNSET=b} ${UNSET:-${A}} ${A:+b} ${#A}",
        "${A^} ${A^^} ${B,} ${B,,} ${A:2} ${A:2:3} ${A/o/0} ${A//o/0} ${A/#sh/x} ${A/%eu/x}",
        "${A#*o} ${A##*o} ${A%o*} ${A%%o*}",
    ];
    let data: String = forms.iter().enumerate().map(|(index, form)| format!("  form{index}: 'x {form}'\n")).collect();
    let texts = format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: texts}}\ndata:\n{data}");
    let kept =
        texts.replace("name: texts", "name: kept, annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}");
    let web = deployment("web", "\"${MEMORY}\"")
        .replace("spec:\n  selector", "spec:\n  replicas: ${REPLICAS:=2}\n  selector");
    let variables = "  postBuild: {substitute: {A: shop.ord.eu, B: SHOP, MEMORY: 1Gi}}";
    let patch = r#"- {op: add, path: /metadata/labels, value: {tier: \"${B}\"}}"#;
    let edits = format!(
        "  targetNamespace: shop\n  namePrefix: eu-\n  components: [../extra]\n  patches: [{{target: {{kind: Deployment}}, patch: \"{patch}\"}}]"
    );
    let images = "  images: [{name: registry.example/web, newTag: '3'}]";
    let listed = "resources: [web.yaml, texts.yaml, deep/kept.yaml]\nimages: [{name: registry.example/web, newName: mirror.example/web, newTag: '2'}]";
    for (rest, own) in [
        (variables.into(), None),
        (format!("{variables}\n{edits}\n{images}"), None),
        (format!("{variables}\n{edits}\n{images}"), Some(listed)),
        (String::new(), Some(listed)),
    ] {
        let folder =
            with_root(&rest, &[("apps/web.yaml", &web), ("apps/texts.yaml", &texts), ("apps/deep/kept.yaml", &kept)]);
        folder.write("apps/inner/kustomization.yaml", "configMapGenerator: [{name: made, literals: [a=b]}]");
        folder.write(
            "extra/kustomization.yaml",
            "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\ncommonAnnotations: {extra: 'yes'}",
        );
        own.map(|own| folder.write("apps/kustomization.yaml", own));
        let ours = folder.run(&["render", ".", "--environment=prod"]).exits(0).stdout;
        let ours: String = ours
            .split("---\n")
            .filter(|it| it.starts_with("# Release: Kustomization apps"))
            .map(|it| format!("---\n{it}"))
            .collect();
        let mut flux = command("flux");
        flux.current_dir(folder.path()).env("KUBECONFIG", folder.path().join("no-kubeconfig"));
        flux.args([
            "build",
            "kustomization",
            "apps",
            "--path=apps",
            "--kustomization-file=clusters/prod/apps.yaml",
            "--dry-run",
        ]);
        assert_eq!(objects(&ours), objects(&Ran::of(&mut flux).exits(0).stdout), "{rest}");
    }
}

/// Without the labels by which Flux knows its own objects.
fn objects(yaml: &str) -> BTreeSet<String> {
    let object = |it: &podfate_manifests::Object| {
        let mut object = it.value();
        let mut labels = object["metadata"]["labels"].as_object().cloned().unwrap_or_default();
        labels.retain(|key, _| !key.starts_with("kustomize.toolkit.fluxcd.io/"));
        object["metadata"]["labels"] = labels.into();
        object.to_string()
    };
    let objects: BTreeSet<String> = podfate_manifests::read_bytes("", yaml).objects.iter().map(object).collect();
    assert!(objects.len() >= 3);
    objects
}

#[test]
#[ignore = "needs Helm and kustomize"]
fn each_root_is_an_environment_and_is_followed_at_any_depth() {
    let patch = "  patches:\n  - target: {kind: Kustomization}\n    patch: |\n      - op: add\n        path: /spec/postBuild\n        value: {substitute: {MEMORY: 100m}}";
    let folder = with_root(
        patch,
        &[
            ("apps/web.yaml", &kustomization("web", "./web", "")),
            ("web/release.yaml", &helm_release("  values:\n    memory: ${MEMORY:=1Gi}")),
        ],
    )
    .with_chart("charts/web");
    folder.write("clusters/dev/apps.yaml", kustomization("apps", "./apps", &patch.replace("100m", "2Gi")));
    // As after `flux bootstrap`, this root applies itself.
    folder.write("clusters/dev/flux-system/sync.yaml", kustomization("flux-system", "./clusters/dev", ""));
    folder.write("clusters/dev/flux-system/kustomization.yaml", "resources: [sync.yaml, controller.yaml]");
    folder.write("clusters/dev/flux-system/controller.yaml", deployment("controller", "1Gi"));
    let rows = [
        "clusters/dev: web: shop/web runs",
        "clusters/dev: flux-system: default/controller runs",
        "clusters/prod: web: shop/web fails",
    ];
    folder.check(".").exits(1).judges(&rows).points_at(&["clusters/prod/apps.yaml:14"]);
    folder.check(". --environment dev").exits(0).judges(&rows[..2]);
    folder.check("clusters/prod").judges(&rows[2..]);
    folder.check("charts/web/values.yaml").judges(&[rows[0], rows[2]]);
}

#[test]
#[ignore = "needs kustomize"]
fn a_kustomization_counts_as_skipped_only_if_it_was_not_followed() {
    let folder = with_root("", &[("apps/web.yaml", &deployment("web", "1Gi"))]);
    folder.run(&["check", "."]).exits(0).never_shows("Skipped");
    folder.run(&["check", ".", "--no-render"]).exits(0).prints("Skipped 1 other object: 1 Kustomization.");
}

#[test]
#[ignore = "needs kustomize"]
fn a_circle_of_kustomizations_ends() {
    let folder = repository(&[
        ("a/next.yaml", &kustomization("b", "./b", "  namePrefix: x")),
        ("b/next.yaml", &kustomization("a", "./a", "  namePrefix: x")),
        ("b/web.yaml", &deployment("web", TOO_LITTLE)),
    ]);
    let ran = folder.check(".").exits(1).leaves(&[]);
    assert!(ran.list("releases").len() < 8, "{}", ran.stdout);
}

#[test]
#[ignore = "needs kustomize"]
fn a_variable_that_lies_in_the_cluster_is_unknown_until_it_is_given() {
    let folder = with_root(
        "  postBuild: {substituteFrom: [{kind: ConfigMap, name: settings}]}",
        &[("apps/web.yaml", &deployment("web", "\"${MEMORY}\""))],
    );
    folder.check(".").exits(0).judges(&["clusters/prod: apps: default/web unknown"]);
    let settings =
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings, namespace: flux-system}\ndata:\n  MEMORY: 100m";
    folder.write("live.yaml", settings);
    folder.check(". --cluster live.yaml").exits(1).points_at(&["live.yaml:5"]);
    std::fs::rename(folder.path().join("live.yaml"), folder.path().join("clusters/prod/settings.yaml")).unwrap();
    folder.check(".").exits(1).points_at(&["clusters/prod/settings.yaml:5"]);
    folder.write(".podfate.yaml", configuration("environments: {prod: {variables: {MEMORY: 1Gi}}}"));
    folder.check(".").exits(0).judges(&["clusters/prod: apps: default/web runs"]);
}

#[test]
#[ignore = "needs kustomize"]
fn a_variable_from_a_secret_is_used_and_never_shown() {
    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: settings, namespace: flux-system}, stringData: {TAG: hunter2 x}}";
    let web = deployment("web", "1Gi").replace("web:1", "web:${TAG}");
    let folder = with_root(
        "  postBuild: {substituteFrom: [{kind: Secret, name: settings}]}",
        &[("apps/web.yaml", &web), ("clusters/prod/settings.yaml", secret)],
    );
    for format in ["text", "json", "sarif", "junit", "github", "markdown", "html"] {
        folder.run(&["check", ".", "-o", format]).exits(1).prints("Secret flux-system/settings").never_shows("hunter2");
    }
    folder.run(&["render", "."]).exits(0).never_shows("hunter2");
}

#[test]
#[ignore = "needs Helm and kustomize"]
fn a_helm_release_has_its_values_from_wherever_they_stand() {
    let from = "  valuesFrom: [{kind: ConfigMap, name: web}]";
    let held = "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: web, namespace: shop}\ndata:\n  one: 100m\n  values.yaml: |\n    cpu: 1\n    memory: 100m";
    let post = "  postRenderers:\n  - kustomize:\n      patches:\n      - target: {kind: Deployment}\n        patch: |\n          - {op: add, path: /spec/template/spec/containers/0/resources/limits/memory, value: 100m}";
    for (rest, places) in [
        ("  values:\n    cpu: 100m\n    memory: 100m".into(), &["apps/web.yaml:8"][..]),
        (format!("{from}\n{held}"), &["apps/web.yaml:15"]),
        (format!("{from}\n  values: {{memory: 1Gi}}\n{held}"), &[]),
        (
            format!("  valuesFrom: [{{kind: ConfigMap, name: web, valuesKey: one, targetPath: memory}}]\n{held}"),
            &["apps/web.yaml:12"],
        ),
        (post.into(), &["apps/web.yaml:11"]),
    ] {
        with_root("", &[("apps/web.yaml", &helm_release(&rest))])
            .with_chart("charts/web")
            .check(".")
            .points_at(places)
            .leaves(&[]);
    }
    let generator = "namespace: shop\nresources: [web.yaml]\nconfigMapGenerator: [{name: web, files: [values.yaml], options: {disableNameSuffixHash: true}}]";
    let folder = with_root(
        "",
        &[
            ("apps/web.yaml", &helm_release(from)),
            ("apps/kustomization.yaml", generator),
            ("apps/values.yaml", "\nmemory: 100m\n"),
        ],
    );
    folder.with_chart("charts/web").check("apps/values.yaml").exits(1).points_at(&["apps/values.yaml:2"]);
}

#[test]
#[ignore = "needs Helm"]
fn values_that_were_not_given_leave_open_all_but_what_overrides_them() {
    let from = "  targetNamespace: eu\n  valuesFrom: [{kind: Secret, name: web}]";
    let folder = repository(&[("web.yaml", &helm_release(from))]).with_chart("charts/web");
    folder.write("charts/web/values.yaml", "memory: 100m");
    folder.check(".").exits(0).judges(&["default: web: eu/eu-web unknown"]);
    folder.write("web.yaml", helm_release(&format!("{from}\n  values: {{memory: 100m}}")));
    folder.check(".").exits(1).points_at(&["web.yaml:8"]);
}

#[test]
#[ignore = "needs Helm"]
fn a_local_copy_of_the_right_version_stands_in_for_a_remote_chart() {
    let source = "{apiVersion: source.toolkit.fluxcd.io/v1, kind: OCIRepository, metadata: {name: web}, spec: {url: 'oci://registry.example/charts/web', ref: {semver: RANGE}}}";
    let release = "---\n{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: web}, spec: {chartRef: {kind: OCIRepository, name: web},\n  values: {memory: 100m}}}";
    let (charts, folder) = (
        Folder::new().with_chart("deep/down"),
        repository(&[("web.yaml", &format!("{}\n{release}", source.replace("RANGE", "1.x")))]),
    );
    let with_charts = format!(". --charts {}", charts.path().display());
    folder.check(".").exits(2).leaves(&[("web", "is not in the cache: web 1.x")]);
    folder.check(&with_charts).exits(1).points_at(&["web.yaml:4"]);
    folder.write("web.yaml", format!("{}\n{release}", source.replace("RANGE", "2.x")));
    folder.check(&with_charts).exits(2).leaves(&[("web", "--charts has 1.0.0")]);
}

#[test]
#[ignore = "needs kustomize"]
fn a_source_is_this_repository_by_its_url_and_only_failing_that_by_its_path() {
    let source = |name: &str, url: &str| {
        format!(
            "---\n{{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {{name: {name}}}, spec: {{url: '{url}'}}}}\n"
        )
    };
    let other = kustomization("apps", "./apps", "").replace("name: flux-system}", "name: other}")
        + &source("other", "https://git.example/other");
    let folder = repository(&[("root/apps.yaml", &other), ("apps/web.yaml", &deployment("web", "1Gi"))]);
    folder.check(".").exits(0).judges(&["root: apps: default/web runs"]);
    folder.write("root/own.yaml", source("own", "https://git.example/shop.git"));
    folder.check(".").exits(2).leaves(&[("apps", "https://git.example/other")]);
}

#[test]
#[ignore = "needs kustomize"]
fn an_artifact_is_made_of_the_folders_that_its_generator_copies() {
    let generator = "apiVersion: source.extensions.fluxcd.io/v1beta1
kind: ArtifactGenerator
metadata: {name: all, namespace: flux-system}
spec:
  sources: [{alias: own, kind: GitRepository, name: flux-system}]
  artifacts: [{name: apps, copy: [{from: '@own/apps/common/**', to: '@artifact/base/'}, {from: '@own/apps/prod/**', to: '@artifact/top/'}]}]";
    let folder = repository(&[
        (
            "root/apps.yaml",
            &kustomization("apps", "./top", "")
                .replace("GitRepository, name: flux-system", "ExternalArtifact, name: apps"),
        ),
        ("root/artifacts.yaml", generator),
        ("apps/common/web.yaml", &deployment("web", TOO_LITTLE)),
        ("apps/prod/kustomization.yaml", "resources: [../base/web.yaml]"),
    ]);
    folder.check(".").exits(1).judges(&["root: apps: default/web fails"]).points_at(&["apps/common/web.yaml:13"]);
}

#[test]
#[ignore = "needs Helm and kustomize"]
fn a_helm_release_that_two_overlays_make_is_named_by_each() {
    let patch =
        "patches: [{target: {kind: HelmRelease}, patch: '- {op: add, path: /spec/values, value: {memory: 100m}}'}]";
    let folder = repository(&[
        ("base/web.yaml", &helm_release("")),
        ("dev/kustomization.yaml", "resources: [../base/web.yaml]"),
        ("prod/kustomization.yaml", &format!("resources: [../base/web.yaml]\n{patch}")),
    ]);
    let rows = ["default: web (dev): shop/web runs", "default: web (prod): shop/web fails"];
    folder.with_chart("charts/web").check(".").judges(&rows).points_at(&["prod/kustomization.yaml:2"]);
}
