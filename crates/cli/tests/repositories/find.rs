//! What a walk takes for a release, and what it passes over.

use crate::common::Ran;
use crate::{TOO_LITTLE, configuration, deployment, repository};

#[test]
fn a_walk_passes_over_files_that_are_no_objects() {
    let folder = repository(&[
        ("deploy/web.yaml", &deployment("web", "1Gi")),
        ("package.json", r#"{"name": "web", "kind": "library"}"#),
        ("tsconfig.json", "// not JSON\n{"),
        ("mkdocs.yml", "plugins: !!python/name:search\n"),
        ("list.yaml", "- 1\n"),
    ]);
    folder.check(".").exits(0).judges(&["default: deploy: default/web runs"]);
    folder.run(&["check", "package.json"]).exits(2).complains("this object has no `apiVersion`");
}

#[test]
fn a_broken_file_that_looks_like_a_manifest_is_an_error() {
    let sound = deployment("web", "1Gi");
    for (broken, words) in [
        (sound.replace("  template:", "   template:").into_bytes(), "broken.yaml:6"),
        (sound.replace("kind: Deployment\n", "").into_bytes(), "this object has no `kind`"),
        (sound.bytes().flat_map(|byte| [byte, 0]).collect(), "the file is not text"),
    ] {
        let folder = repository(&[("web.yaml", &sound)]);
        folder.write("broken.yaml", broken);
        folder.run(&["check", "."]).exits(2).complains(words).prints("1 runs");
    }
}

#[test]
fn what_git_ignores_and_what_is_excluded_is_left_out() {
    let (sound, faulty) = (deployment("web", "1Gi"), deployment("bad", TOO_LITTLE));
    let folder =
        repository(&[("deploy/web.yaml", &sound), ("build/a.yaml", &faulty), ("examples/deep/a.yaml", &faulty)]);
    folder.write(".gitignore", "build/\n");
    folder.check(".").exits(1);
    folder.check(". --exclude examples").exits(0);
    folder.write(".podfate.yaml", configuration("exclude: [examples/**]"));
    folder.check(".").exits(0).judges(&["default: deploy: default/web runs"]);
    folder.check("build").exits(1).judges(&["default: build: default/bad fails"]);
}

#[test]
#[cfg(unix)]
fn a_folder_is_taken_once_however_many_links_lead_to_it() {
    let folder = repository(&[("level0/web.yaml", &deployment("web", "1Gi"))]);
    for level in 1..40 {
        std::fs::create_dir(folder.path().join(format!("level{level}"))).unwrap();
        for name in ["a", "b"] {
            let link = folder.path().join(format!("level{level}/{name}"));
            std::os::unix::fs::symlink(format!("../level{}", level - 1), link).unwrap();
        }
    }
    std::os::unix::fs::symlink("..", folder.path().join("level0/up")).unwrap();
    for start in [".", "level39"] {
        folder.check(start).exits(0).judges(&["default: level0: default/web runs"]);
    }
}

#[test]
fn a_placeholder_that_no_known_tool_fills_in_is_unknown_and_hides_no_other_fault() {
    let folder = repository(&[("web.yaml", &deployment("web", "1Gi").replace("registry.example", "${REGISTRY}"))]);
    folder.check(".").exits(0).judges(&["default: .: default/web unknown"]);
    folder.write("web.yaml", deployment("web", TOO_LITTLE).replace("web:1", "web:${TAG}"));
    folder.check(".").exits(1).points_at(&["web.yaml:13"]);
}

#[test]
fn a_placeholder_in_braces_or_angle_brackets_is_unknown_where_it_matters() {
    let sound = deployment("web", "1Gi");
    for (image, verdict) in
        [("a/{{tag}}", "unknown"), ("a/{{.}}", "unknown"), ("<image_url>", "unknown"), ("a/b>", "fails")]
    {
        let folder = repository(&[("web.yaml", &sound.replace("registry.example/web:1", image))]);
        folder.check(".").judges(&[&format!("default: .: default/web {verdict}")]);
    }
    let annotated = sound.replace("metadata: {labels:", "metadata: {annotations: {a: '<b>{{ .c }}'}, labels:");
    repository(&[("web.yaml", &annotated)]).check(".").judges(&["default: .: default/web runs"]);
}

#[test]
fn a_placeholder_in_place_of_a_whole_map_is_no_error() {
    let config_map = |data: &str| format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: cni}}\ndata: {data}\n");
    let folder = repository(&[("web.yaml", &deployment("web", "1Gi")), ("cni.yaml", &config_map("${RESOURCES}"))]);
    folder.check(".").exits(0);
    folder.write("cni.yaml", config_map("resources"));
    folder.check(".").exits(2);
}

#[test]
fn what_looks_deployable_and_was_not_read_is_named() {
    let folder = repository(&[
        ("web.yaml", &deployment("web", "1Gi")),
        ("pod.jsonnet", "{apiVersion: 'v1'}"),
        ("sums.jsonnet", "1 + 1"),
    ]);
    folder.run(&["check", "."]).exits(0).prints("podfate does not read: pod.jsonnet.");
    folder.write("shop.yaml", "{apiVersion: template.openshift.io/v1, kind: Template, metadata: {name: shop}}");
    folder.write("templates/a.yaml", "apiVersion: v1\nkind: Pod\n{{- if .Enabled }}\nspec: {}\n");
    folder
        .check(".")
        .exits(2)
        .leaves(&[("templates/a.yaml", "templates of another tool"), ("shop", "the kind Template")]);
    folder.check(". --exclude shop.yaml --exclude templates").exits(0);
}

#[test]
fn releases_that_were_not_judged_are_grouped_by_cause_in_every_format() {
    let folder = repository(&[]);
    for index in 0..300 {
        let chart = "spec: {repo: 'https://charts.example', chart: web}";
        folder.write(
            &format!("{index}.yaml"),
            format!("apiVersion: helm.cattle.io/v1\nkind: HelmChart\nmetadata: {{name: r{index}}}\n{chart}"),
        );
    }
    let ran = folder.run(&["check", "."]).exits(2).complains("300 releases not judged").complains("--fetch");
    assert!(ran.stdout.lines().count() + ran.stderr.lines().count() < 20);
    ran.prints("Judged 1 of 301 releases.").never_shows("--allow-empty");
    for format in ["json", "sarif", "junit", "github", "markdown", "html"] {
        folder.run(&["check", ".", "--allow-empty", "-o", format]).exits(2).prints("--fetch");
    }
}

#[test]
fn a_missing_tool_is_one_error() {
    let folder = repository(&[
        ("base/web.yaml", &deployment("web", "1Gi")),
        ("base/kustomization.yaml", "resources: [web.yaml]"),
    ])
    .with_chart("charts/web");
    ["dev", "prod"]
        .iter()
        .for_each(|name| drop(folder.write(&format!("{name}/kustomization.yaml"), "resources: [../base]")));
    let ran = Ran::of(folder.command(&["check", "."]).env("PATH", "")).exits(2);
    ran.complains("1 release not judged: there is no helm on the path")
        .complains("2 releases not judged: there is no kustomize or kubectl");
    folder.run(&["check", "base", "--no-render"]).exits(0).prints("1 runs");
    folder.run(&["check", "base/web.yaml", "--set", "a=b"]).exits(2).complains("are for charts");
}

#[test]
fn helms_words_about_a_pulled_chart_are_no_object() {
    let input = format!("Pulled: registry.example/shop:1.0.0\nDigest: sha256:abc\n---\n{}", deployment("web", "1Gi"));
    repository(&[]).run_with_stdin(&["check", "-"], &input).exits(0).never_shows("Skipped");
}

#[test]
fn render_prints_each_object_under_its_release_and_no_secret() {
    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: hunter2}}";
    let folder = repository(&[("prod/web.yaml", &deployment("web", TOO_LITTLE)), ("prod/db.yaml", secret)]);
    let ran = folder
        .run(&["render", "."])
        .exits(0)
        .prints("---\n# Release: manifests prod in default\n")
        .never_shows("hunter2");
    folder.run_with_stdin(&["check", "-"], &ran.stdout).exits(1).prints("memory-limit-too-low");
    folder.run(&["render", ".", "--show-secrets"]).exits(0).prints("password: hunter2");
}
