//! What is asked of a registry, and what is made of its answers.

use serde_json::json;

use crate::common::Ran;
use crate::scripted::{Registry, digest, layer_digest, manifest, manifest_digest};
use crate::{base64, images, pod_with, podfate};

#[test]
fn each_image_is_asked_for_once_and_no_layer_without_files() {
    let registry = Registry::plain();
    let folder = pod_with(&[&registry.image("app"), &registry.image("app:latest"), &registry.image("other:1")]);
    let ran = images(&folder, &[]).exits(0);
    let platform = json!({"os": "linux", "architecture": "arm64", "user": "65532", "cmd": ["/app"], "path": "/bin"});
    assert_eq!(ran.json()["items"][0]["spec"], json!({"digest": manifest_digest(), "platforms": [platform]}));
    assert_eq!((registry.asked("GET /v2/app/manifests/"), registry.asked("GET /v2/other/manifests/")), (1, 1));
    assert_eq!(registry.asked(&layer_digest()), 0);
}

#[test]
fn a_base_layer_is_downloaded_once_for_all_its_images() {
    // Each image is an empty tar of its own length on the usual layer.
    let top = |number: usize| "\0".repeat(1536 + 512 * number);
    let registry = Registry::start(move |request, _| {
        let number = request.split_once("/app-")?.1.split_once('/')?.0.parse().ok()?;
        let mut manifest: serde_json::Value = manifest().parse().unwrap();
        manifest["layers"].as_array_mut()?.push(json!({"digest": digest(&top(number)), "size": top(number).len()}));
        let body = if request.contains("/manifests/") { manifest.to_string() } else { top(number) };
        (request.contains("/manifests/") || request.contains(&digest(&body))).then_some((200, String::new(), body))
    });
    let names = Vec::from_iter((0..30).map(|number| registry.image(&format!("app-{number}:1"))));
    images(&pod_with(&Vec::from_iter(names.iter().map(String::as_str))), &["--files"]).exits(0);
    assert_eq!((registry.asked(&layer_digest()), registry.asked(&digest(&top(29)))), (1, 1));
}

#[test]
fn an_image_of_many_rivals_is_asked_for_once() {
    let registry = Registry::plain();
    let folder = pod_with(&[&registry.image("app:1")]);
    let pod = std::fs::read_to_string(folder.path().join("pod.json")).unwrap();
    for number in 0..20 {
        folder.write(
            &format!("{number}.json"),
            pod.replace(r#""name":"web""#, &format!(r#""name":"web","labels":{{"copy":"{number}"}}"#)),
        );
    }
    Ran::of(&mut podfate(&folder, &["check", ".", "--resolve-images=files"])).exits(1).prints("Checked 21 workloads");
    assert_eq!((registry.asked("/manifests/"), registry.asked(&layer_digest())), (2, 1));
}

#[test]
fn what_a_digest_names_is_cached_and_a_tag_is_not() {
    let registry = Registry::plain();
    let pinned = registry.image(&format!("pinned@{}", manifest_digest()));
    let folder = pod_with(&[&registry.image("app:1"), &pinned]);
    let first = images(&folder, &["--files"]).exits(0);
    let blobs = registry.asked("/blobs/");
    assert_eq!(images(&folder, &["--files"]).exits(0).stdout, first.stdout);
    assert_eq!(
        [registry.asked("/blobs/"), registry.asked("/pinned/manifests"), registry.asked("GET /v2/app/manifests")],
        [blobs, 1, 2]
    );
}

#[test]
fn a_rate_limit_is_waited_out_unless_it_is_long() {
    let registry = Registry::start(|request, earlier| {
        let wait = if request.contains("/slow/") { 3600 } else { 1 };
        (request.starts_with("HEAD") && earlier == 0).then(|| (429, format!("retry-after: {wait}\r\n"), String::new()))
    });
    let ran = images(&pod_with(&[&registry.image("app:1"), &registry.image("slow:1")]), &[]);
    let ran = ran.exits(2).complains("slow:1").complains("asks to wait 3600 s").prints("app:1");
    assert_eq!((ran.json()["items"].as_array().unwrap().len(), registry.asked("HEAD /v2/app/manifests/")), (1, 2));
}

#[test]
fn a_passing_failure_is_tried_again() {
    let registry = Registry::start(|request, earlier| {
        let status = if request.contains("/blobs/") { 504 } else { 500 };
        (request.contains("/app/") && earlier == 0).then(|| (status, "retry-after: 0\r\n".into(), String::new()))
    });
    images(&pod_with(&[&registry.image("app:1")]), &[]).exits(0).prints("65532");
}

#[test]
fn a_changed_file_of_the_cache_is_not_believed() {
    let registry = Registry::plain();
    let folder = pod_with(&[&registry.image(&format!("app@{}", manifest_digest()))]);
    let first = images(&folder, &["--files"]).exits(0);
    for file in std::fs::read_dir(folder.path().join("cache/podfate/images")).unwrap() {
        let path = file.unwrap().path();
        std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace("65532", "0")).unwrap();
    }
    assert_eq!(images(&folder, &["--files"]).exits(0).stdout, first.stdout);
}

#[test]
fn only_a_registrys_own_word_makes_an_image_missing() {
    let registry = Registry::start(|request, _| {
        let body = if request.contains("/gone/") { r#"{"errors": [{"code": "MANIFEST_UNKNOWN"}]}"# } else { "<html>" };
        request.contains("/manifests/").then(|| (404, String::new(), body.into()))
    });
    let folder = pod_with(&[&registry.image("gone:1")]);
    Ran::of(&mut podfate(&folder, &["check", "pod.json", "--resolve-images"])).exits(1).prints("[image-not-found]");
    let ran = images(&pod_with(&[&registry.image("portal:1")]), &[]).exits(2).complains("answered 404");
    assert_eq!(ran.json()["items"], json!([]));
}

#[test]
#[cfg(unix)]
fn a_credential_helpers_login_is_traded_for_a_token_and_never_written() {
    use std::os::unix::fs::PermissionsExt;

    let registry = Registry::start(|request, _| {
        let host = request.lines().find_map(|line| line.strip_prefix("host: "))?;
        if request.starts_with("GET /token") && request.contains(&base64("tester:secret-password")) {
            return Some((200, String::new(), r#"{"token": "secret-token"}"#.into()));
        }
        let challenge = format!("www-authenticate: Bearer realm=\"http://{host}/token\",service=\"test\"\r\n");
        (!request.contains("Bearer secret-token")).then(|| (401, challenge, String::new()))
    });
    let folder = pod_with(&[&registry.image("app:1")]);
    images(&folder, &[]).exits(2).complains("cannot read the image");
    folder.write("config.json", json!({"credHelpers": {&registry.host: "test"}}).to_string());
    let script = "#!/bin/sh\nread -r host\necho '{\"Username\": \"tester\", \"Secret\": \"secret-password\"}'\n";
    std::fs::set_permissions(folder.write("docker-credential-test", script), PermissionsExt::from_mode(0o755)).unwrap();
    let ran = Ran::of(podfate(&folder, &["images", "pod.json", "--files"]).env("PATH", folder.path())).exits(0);
    assert!(!format!("{ran:?}").contains("secret-"), "{ran:?}");
    for file in std::fs::read_dir(folder.path().join("cache/podfate/images")).unwrap() {
        let content = std::fs::read_to_string(file.unwrap().path()).unwrap();
        assert!(!content.contains("secret-"), "the cache holds {content}");
    }
}

#[test]
fn a_mirror_stands_in_under_the_images_own_name() {
    let mirror = Registry::plain();
    let ran =
        images(&pod_with(&["registry.invalid/app:1"]), &["--mirror", &format!("registry.invalid={}/hub", mirror.host)]);
    assert_eq!(ran.exits(0).json()["items"][0]["metadata"]["name"], "registry.invalid/app:1");
    assert_eq!(mirror.asked("GET /v2/hub/app/manifests/1"), 1);
}

#[test]
fn the_environments_proxy_is_used() {
    let proxy = Registry::start(|_, _| Some((403, String::new(), String::new())));
    let folder = pod_with(&["registry.invalid/app:1"]);
    let mut command = podfate(&folder, &["images", "pod.json"]);
    Ran::of(command.env("HTTPS_PROXY", format!("http://{}", proxy.host))).exits(2).complains("registry.invalid");
    assert!(proxy.asked("CONNECT registry.invalid:443") > 0);
}

#[test]
fn nothing_is_asked_offline_or_by_a_plain_check() {
    let registry = Registry::plain();
    let folder = pod_with(&[&registry.image("app:1")]);
    images(&folder, &["--offline"]).exits(2).complains("--offline forbids");
    Ran::of(&mut podfate(&folder, &["check", "pod.json"])).exits(0).prints("--resolve-images");
    assert_eq!(registry.asked(""), 0);
}

#[test]
fn saved_facts_give_the_answer_of_resolving_at_once() {
    let registry = Registry::plain();
    let folder = pod_with(&[&registry.image("app:1")]);
    folder.write("images.yaml", Ran::of(&mut podfate(&folder, &["images", "pod.json", "--files"])).exits(0).stdout);
    let check = |flags: &[&str]| Ran::of(podfate(&folder, &["check", "pod.json"]).args(flags)).exits(1);
    let saved = check(&["--cluster", "images.yaml"]).prints("The image has no /app");
    assert_eq!(saved.stdout, check(&["--resolve-images=files"]).stdout);
}
