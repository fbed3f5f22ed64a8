//! Generated and broken input, through everything that writes.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::api_server::{Cluster, Reply, list};
use crate::common::{Folder, Ran};
use crate::marked::{self, assert_unmarked, has_mark, seeds};
use crate::registry::Registry;

const FORMATS: [&str; 7] = ["text", "json", "sarif", "junit", "github", "markdown", "html"];

/// Runs `line` with the caches inside `folder`, and searches what it prints.
#[track_caller]
fn run(folder: &Folder, line: &str, context: &str) -> Ran {
    let mut command = folder.command(&Vec::from_iter(line.split(' ')));
    for name in ["XDG_CACHE_HOME", "XDG_STATE_HOME", "DOCKER_CONFIG"] {
        command.env(name, folder.path().join("written"));
    }
    for name in ["HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY"] {
        command.env_remove(name).env_remove(name.to_lowercase());
    }
    let ran = Ran::of(&mut command);
    let output = format!("{}{}", ran.stdout, ran.stderr);
    assert!(ran.code <= 2 && !output.contains("Usage:"), "podfate {line}: {output}");
    assert_unmarked(&output, format_args!("podfate {line}, on {context}"));
    ran
}

/// The paths of all fields below `value`.
fn fields(value: &Value, path: &str) -> Vec<String> {
    let below: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (format!("{path}[{index}]"), item)).collect()
        }
        Value::Object(entries) => entries.iter().map(|(key, item)| (format!("{path}[{}]", json!(key)), item)).collect(),
        _ => Vec::new(),
    };
    below.iter().flat_map(|(path, value)| fields(value, path)).chain([path.to_owned()]).collect()
}

#[test]
fn the_search_finds_the_mark_in_every_object_and_in_base64() {
    for (_, mut rng) in seeds(20) {
        let secret = marked::secret(&mut rng);
        let others = [marked::pod(&mut rng, "app"), marked::volume(&mut rng), marked::kubeconfig(&mut rng, "http://a")];
        assert!(others.iter().chain([&secret["data"]["password"]]).all(|it| has_mark(&it.to_string())));
    }
}

/// Whichever field a later rule points at.
#[test]
fn no_source_line_has_the_mark() {
    for (seed, mut rng) in seeds(1000) {
        let text = marked::manifests(&mut rng, "app");
        let input = podfate_manifests::read_bytes("all.yaml", text.as_str()).require_kinds();
        assert_unmarked(&format!("{:?}", input.problems), format_args!("seed {seed}:\n{text}"));
        for pod in input.objects.iter().filter(|object| object.kind() == Some("Pod")) {
            for field in fields(&pod.json().parse().unwrap(), "") {
                assert_unmarked(&pod.locate(&field).text, format_args!("{field}, seed {seed}:\n{text}"));
            }
        }
    }
}

/// Gives how many bytes there were.
fn search_written_files(folder: &Folder, seed: u64) -> usize {
    let files = walkdir::WalkDir::new(folder.path().join("written")).into_iter().flatten();
    let search = |file: walkdir::DirEntry| {
        let content = fs::read(file.path()).unwrap_or_default();
        assert_unmarked(&format!("{:?} {}", file.path(), String::from_utf8_lossy(&content)), seed);
        content.len()
    };
    files.map(search).sum()
}

#[test]
#[ignore = "needs Helm and kustomize: run .ci/steps/repositories"]
fn no_renderer_shows_or_caches_the_mark() {
    let (mut exits, mut cached) = (BTreeSet::new(), 0);
    for (seed, mut rng) in seeds(40) {
        let text = marked::manifests(&mut rng, "app");
        let spec =
            "{path: ./flux, sourceRef: {kind: GitRepository, name: flux-system}, postBuild: {substitute: {A: a}}}";
        let flux = format!(
            "{{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {{name: a}}, spec: {spec}}}"
        );
        let folder = Folder::with(&[
            ("overlay/kustomization.yaml", "resources: [all.yaml]"),
            ("overlay/all.yaml", &text),
            ("chart/Chart.yaml", "{apiVersion: v2, name: a, version: 1.0.0}"),
            ("chart/templates/all.yaml", &text),
            ("root/apps.yaml", &flux),
            ("flux/all.yaml", &text),
        ]);
        for format in ["text", "json", FORMATS[seed as usize % FORMATS.len()]] {
            exits.insert(run(&folder, &format!("check . -v -o {format}"), &format!("seed {seed}:\n{text}")).code);
        }
        cached += search_written_files(&folder, seed);
    }
    assert!(exits.contains(&1) && exits.contains(&2) && cached > 0, "the input reaches too little: {exits:?}");
}

#[test]
fn no_command_on_files_shows_or_caches_the_mark() {
    let (registry, mut exits, mut cached) = (Registry::plain(), BTreeSet::new(), 0);
    for (seed, mut rng) in seeds(30) {
        let text = marked::manifests(&mut rng, &registry.image("app:1"));
        let pod = marked::pod(&mut rng, "app").to_string();
        let folder = Folder::with(&[("all.yaml", &text), ("pod.json", &pod), ("runtime.json", "{}")]);
        let run = |line: &str| run(&folder, line, &format!("seed {seed}:\n{text}")).code;
        exits.extend(FORMATS.map(|format| run(&format!("check all.yaml -v -o {format}"))));
        let format = FORMATS[seed as usize % FORMATS.len()];
        run(&format!("check pod.json --cluster all.yaml -o {format}"));
        run(&format!("what-if all.yaml --host-users=false -o {format}"));
        run(&format!("check all.yaml --resolve-images=files -o {format}"));
        run("check .");
        run("check all.yaml --write-baseline written/baseline.yaml");
        run("explain all.yaml -v");
        run("explain all.yaml -o json");
        run("images all.yaml --files");
        run("status all.yaml --runtime runtime.json");
        run("status pod.json --runtime runtime.json --cluster all.yaml");
        cached += search_written_files(&folder, seed);
    }
    assert!(exits.contains(&1) && exits.contains(&2) && cached > 0, "the input reaches too little: {exits:?}");
}

/// It prints whole objects, so it knows a volume's options only if their field's name is intact.
#[test]
fn render_shows_no_mark() {
    for (seed, mut rng) in seeds(60) {
        let mut others = [marked::pod(&mut rng, "app"), marked::volume(&mut rng), marked::storage_class(&mut rng)];
        others.iter_mut().take(seed as usize % 4).for_each(|object| marked::mistype(&mut rng, object));
        let mut secret = [marked::secret(&mut rng)];
        // Under another name, kubectl's copy would be an ordinary annotation.
        if seed % 2 == 0 {
            secret[0]["metadata"]["annotations"].take();
        }
        let secret =
            if seed % 2 == 0 { marked::spoil(&mut rng, &mut secret) } else { marked::spell(&mut rng, &secret) };
        let others = marked::spell(&mut rng, &others);
        let folder = Folder::with(&[("secret.yaml", &secret), ("others.yaml", &others)]);
        run(&folder, "render secret.yaml others.yaml", &format!("seed {seed}:\n{secret}")).prints("name: share");
    }
}

#[test]
fn no_command_shows_the_mark_of_a_kubeconfig() {
    let cluster = Cluster::start(|_| Some(Reply::Failure(401, "Unauthorized")));
    let sound: Value = fs::read_to_string(cluster.folder.path().join("kubeconfig")).unwrap().parse().unwrap();
    let server = sound["clusters"][0]["cluster"]["server"].as_str().unwrap();
    for (seed, mut rng) in seeds(90) {
        let kubeconfig = marked::kubeconfig(&mut rng, server);
        let text = marked::spoil(&mut rng, &mut [kubeconfig.clone()]);
        // A damaged address or command must not be tried.
        let (address, user) = (&kubeconfig["clusters"][0]["cluster"], &kubeconfig["users"][0]["user"]);
        let program = [&user["exec"]["command"], &user["auth-provider"]["config"]["cmd-path"]];
        let mut targets =
            [&address["server"], &address["proxy-url"]].into_iter().chain(program).filter_map(Value::as_str);
        let is_safe = targets.all(|target| text.contains(target));
        let (folder, context) = (Folder::with(&[("config", &text)]), format!("seed {seed}:\n{text}"));
        let live = ["snapshot", "check --live", "explain pod/web"][seed as usize % 3];
        if is_safe {
            run(&folder, &format!("{live} --kubeconfig config --request-timeout 5s"), &context).exits(2);
        }
        run(&folder, "check config", &context);
    }
    assert!(cluster.count("/version") > 0);
}

#[test]
fn no_command_shows_the_mark_of_a_cluster() {
    for (seed, mut rng) in seeds(7) {
        let pod = marked::failed_pod(&mut rng, "a");
        let message = &pod["status"]["containerStatuses"][0]["state"]["waiting"]["message"];
        let event =
            json!({"type": "Warning", "reason": "Failed", "message": message, "involvedObject": {"uid": "uid-web"}});
        let lists = [
            ("secrets", marked::secret(&mut rng)),
            ("persistentvolumes", marked::volume(&mut rng)),
            ("storageclasses", marked::storage_class(&mut rng)),
            ("pods", pod.clone()),
            ("events", event),
        ];
        let cluster = Cluster::start(move |target| {
            let last = target.split('?').next()?.rsplit('/').next()?;
            match lists.iter().find(|(resource, _)| *resource == last) {
                Some((_, object)) => Some(list("", vec![object.clone()], "")),
                None => (last == "web").then(|| Reply::Json(pod.clone())),
            }
        });
        let run =
            |line: &str| run(&cluster.folder, &format!("{line} --kubeconfig kubeconfig"), &format!("seed {seed}"));
        let (format, short) = (FORMATS[seed as usize % FORMATS.len()], FORMATS[seed as usize % 2]);
        run("snapshot -A --secret-keys").exits(0).prints("password").prints("name: share").prints("name: smb");
        run(&format!("check --live -A -o {format}"));
        run(&format!("explain pod/web -n shop -v -o {short}")).exits(1).prints("$(");
        run(&format!("explain -A -o {short}")).exits(1);
    }
}
