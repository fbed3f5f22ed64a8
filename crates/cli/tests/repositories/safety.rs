//! A repository is data: it runs nothing, reads nothing outside itself, reaches no host, and stays as it is.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use crate::common::{Folder, Ran, eventually};
use crate::{deployment, repository};

/// Checks each repository, in which OUTSIDE is a folder with a `token` and a `pod.yaml`, and HOST a listening port.
fn is_refused(cases: &[(&[(&str, &str)], &str)]) {
    for (files, words) in cases {
        let outside = Folder::with(&[("token", "hunter2"), ("pod.yaml", &deployment("hunter2", "1Gi"))]);
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let folder = repository(&[]).with_chart("web");
        folder.write(".git/token", "hunter2");
        let script = folder.write("run.sh", format!("#!/bin/sh\ntouch {}/ran\n", outside.path().display()));
        fs::set_permissions(script, fs::Permissions::from_mode(0o755)).unwrap();
        for (name, text) in *files {
            let text = text
                .replace("OUTSIDE", outside.path().to_str().unwrap())
                .replace("HOST", &listener.local_addr().unwrap().to_string());
            match text.strip_prefix("-> ") {
                Some(target) => symlink(target, folder.path().join(name)).unwrap(),
                None => drop(folder.write(name, text)),
            }
        }
        let before = tree(folder.path());
        for command in ["check", "render"] {
            let ran = folder.run(&[command, "."]).never_shows("hunter2").never_shows("aHVudGVyMg");
            if words.is_empty() {
                ran.exits(0)
            } else {
                ran.exits(2).complains(words)
            };
        }
        assert!(!outside.path().join("ran").exists() && listener.accept().is_err(), "{files:?}");
        assert_eq!(tree(folder.path()), before);
    }
}

fn tree(folder: &Path) -> Vec<String> {
    let mut entries: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap()).collect();
    entries.sort_by_key(fs::DirEntry::path);
    let describe = |it: &fs::DirEntry| match it.metadata().unwrap() {
        about if about.is_dir() => tree(&it.path()),
        about => vec![format!("{:?} {:?}", it.path(), about.modified())],
    };
    entries.iter().flat_map(describe).collect()
}

const KUSTOMIZATION: &str = "app/kustomization.yaml";
const LEAVES: &str = "leaves the repository";

#[test]
#[ignore = "needs Helm and kustomize"]
fn a_kustomization_can_do_nothing_but_use_its_repository() {
    let function = "{apiVersion: a.example/v1, kind: Run, metadata: {name: a, annotations: {config.kubernetes.io/function: 'exec: {path: ../run.sh}'}}}";
    let generator = "{apiVersion: builtin, kind: ConfigMapGenerator, metadata: {name: a}, files: [OUTSIDE/token]}";
    is_refused(&[
        (&[(KUSTOMIZATION, "resources: [OUTSIDE/pod.yaml]")], LEAVES),
        (&[(KUSTOMIZATION, "resources: [../../../../../../../../OUTSIDE/pod.yaml]")], LEAVES),
        (&[(KUSTOMIZATION, "resources: [link.yaml]"), ("app/link.yaml", "-> OUTSIDE/pod.yaml")], LEAVES),
        (&[(KUSTOMIZATION, "configMapGenerator: [{name: a, files: [a=../.git/token]}]")], LEAVES),
        (&[(KUSTOMIZATION, "ConfigMapGenerator: [{name: a, Files: [OUTSIDE/token]}]")], LEAVES),
        (&[(KUSTOMIZATION, "generators: [a.yaml]"), ("app/a.yaml", generator)], LEAVES),
        (&[(KUSTOMIZATION, "resources: ['file://OUTSIDE']")], LEAVES),
        (&[(KUSTOMIZATION, "generators: [a.yaml]"), ("app/a.yaml", function)], "podfate runs none"),
        (&[(KUSTOMIZATION, "resources: ['http://HOST/pod.yaml']")], "--fetch"),
        (&[(KUSTOMIZATION, "resources: ['http://HOST/shop/web//base?ref=main']")], "--fetch"),
        (&[(KUSTOMIZATION, "patches: [{path: 'http://HOST/patch.yaml'}]")], "--fetch"),
        (&[(KUSTOMIZATION, "helmCharts: [{name: web, repo: 'http://HOST'}]")], "--fetch"),
        (&[("link.yaml", "-> OUTSIDE/pod.yaml")], LEAVES),
        (&[("link", "-> OUTSIDE")], ""),
    ]);
}

#[test]
#[ignore = "needs Helm"]
fn a_chart_can_do_nothing_but_use_its_repository() {
    let depends = |repository: &str| {
        format!(
            "{{apiVersion: v2, name: web, version: 1.0.0, dependencies: [{{name: a, version: 1.0.0, repository: '{repository}'}}]}}"
        )
    };
    is_refused(&[
        (&[("web/token", "-> OUTSIDE/token"), ("web/templates/a.yaml", r#"{{ fail (.Files.Get "token") }}"#)], LEAVES),
        (&[("web/Chart.yaml", &depends("file://OUTSIDE"))], LEAVES),
        (&[("web/Chart.yaml", &depends("http://HOST"))], "--fetch"),
        (&[("web/values.schema.json", r#"{"$ref": "http://HOST/schema.json"}"#)], ""),
        (&[("web/values.schema.json", r#"{"\u0024ref": "http://HOST/schema.json"}"#)], ""),
        (&[("web/values.schema.json", r#"{"$schema": "http://HOST/schema.json"}"#)], ""),
        (
            &[("web/values.schema.json", r##"{"$ref": "#/$defs/a", "$defs": {"a": {"required": ["absent"]}}}"##)],
            "absent",
        ),
    ]);
}

#[test]
#[ignore = "needs Helm and helmfile"]
fn a_helmfile_can_do_nothing_but_use_its_repository() {
    let with = |rest: &str| format!("releases:\n- name: web\n  chart: ./web\n{rest}");
    let name = "helmfile.yaml.gotmpl";
    is_refused(&[
        (&[(name, &with("  hooks: [{events: [prepare], command: ./run.sh}]"))], "podfate runs none"),
        (&[(name, &with("hooks: [{events: [prepare], command: /bin/sh, args: [run.sh]}]"))], "podfate runs none"),
        (&[(name, &with("  hooks: [{events: [presync], command: ./run.sh}]"))], ""),
        (&[(name, &with("  postRenderer: ./run.sh"))], "podfate runs none"),
        (&[(name, &with("helmBinary: ./run.sh"))], ""),
        (&[(name, &with(r#"  namespace: {{ exec "./run.sh" (list) }}"#))], "podfate runs none"),
        (&[(name, &with(r#"  namespace: {{ readFile "OUTSIDE/token" }}"#))], LEAVES),
        (&[(name, &with(r#"  namespace: {{ readFile ".git/token" }}"#))], LEAVES),
        (&[(name, &with("  values: [OUTSIDE/token]"))], LEAVES),
        (&[(name, &with("bases: ['http://HOST/base.yaml']"))], "not judged"),
    ]);
}

#[test]
fn a_renderer_that_hangs_is_ended_in_time_and_with_podfate() {
    let folder = repository(&[]).with_chart("web");
    let tools = Folder::new();
    // The child holds a lock for as long as it lives.
    let (lock, started) = (tools.write("lock", ""), tools.path().join("started"));
    let script =
        format!("#!/bin/sh\n[ \"$1\" = version ] && exit\nflock {lock:?} sh -c 'touch {started:?}; sleep 600'\n");
    fs::set_permissions(tools.write("helm", script), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", tools.path().display(), std::env::var("PATH").unwrap());
    let has_ended = || fs::File::open(&lock).unwrap().try_lock().is_ok();

    let mut podfate = folder.command(&["check", "."]).env("PATH", &path).env("TMPDIR", tools.path()).spawn().unwrap();
    eventually("the renderer runs", || started.exists());
    assert!(!has_ended());
    podfate.kill().and_then(|()| podfate.wait()).unwrap();
    eventually("the renderer has ended with podfate", has_ended);

    Ran::of(folder.command(&["check", ".", "--render-timeout=2"]).env("PATH", &path))
        .exits(2)
        .complains("helm was ended after 2 s");
    eventually("the renderer has ended", has_ended);
}

#[test]
#[ignore = "needs Helm and kustomize"]
fn a_renderers_syntax_error_quotes_no_password() {
    let folder = repository(&[("overlay/kustomization.yaml", "resources: [db.yaml]")]).with_chart("web");
    for (password, cause) in [
        ("*hunter2", "unknown anchor referenced"),
        ("!!int hunter2", "cannot decode !!str as a !!int"),
        ("{[hunter2]: a}", "invalid map key"),
        ("{hunter2, hunter2}", "mapping key already defined"),
        ("a\n--- hunter2", "invalid document separator"),
    ] {
        let secret = format!("apiVersion: v1\nkind: Secret\nmetadata: {{name: db}}\nstringData:\n  a: {password}\n");
        folder.write("overlay/db.yaml", &secret);
        folder.write("web/templates/db.yaml", &secret);
        let ran = folder.run(&["check", "."]).exits(2);
        assert!(ran.stderr.contains(cause) && !(ran.stdout + &ran.stderr).contains("hunter2"), "{}", ran.stderr);
    }
}
