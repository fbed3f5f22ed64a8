//! Where logins come from, and what a registry's refusal means.

use serde_json::json;

use crate::common::Ran;
use crate::scripted::{Registry, Reply};
use crate::{base64, images, log_in, pod_with, podfate};

fn not_found(code: &str) -> Option<Reply> {
    Some((404, String::new(), json!({"errors": [{"code": code}]}).to_string()))
}

/// A registry that shows its repositories only to `tester`, and has none called `gone`.
fn hiding() -> Registry {
    Registry::start(|request, _| {
        let is_hidden = !request.contains(&base64("tester:password")) || request.contains("/gone/");
        not_found("NAME_UNKNOWN").filter(|_| is_hidden && request.contains("/manifests/"))
    })
}

#[test]
fn a_repository_is_missing_only_to_someone_who_is_logged_in() {
    let registry = hiding();
    let folder = pod_with(&[&registry.image("app:1"), &registry.image("gone:1")]);
    assert_eq!(images(&folder, &[]).exits(2).complains("docker login").json()["items"], json!([]));
    log_in(&folder, &registry.host, "tester:password");
    let items = images(&folder, &[]).exits(0).json()["items"].take();
    assert_eq!([&items[0]["spec"]["missing"], &items[1]["spec"]["missing"]], [&json!(null), &json!(true)]);
}

#[test]
fn what_a_mirror_lacks_is_not_missing() {
    let mirror =
        Registry::start(|request, _| not_found("MANIFEST_UNKNOWN").filter(|_| request.contains("/manifests/")));
    let flags = ["--mirror", &format!("registry.invalid={}", mirror.host)];
    let ran = images(&pod_with(&["registry.invalid/app:1"]), &flags).exits(2).complains("says nothing of the registry");
    assert_eq!(ran.json()["items"], json!([]));
}

#[test]
fn a_challenge_is_answered_at_whichever_request_it_comes() {
    let registry = Registry::start(|request, earlier| {
        let host = request.lines().find_map(|line| line.strip_prefix("host: "))?;
        if request.starts_with("GET /token?service=test&scope=repository%3Aapp%3Apull ") {
            let status = if earlier == 0 { 500 } else { 200 };
            return Some((status, "retry-after: 0\r\n".into(), json!({"access_token": "public"}).to_string()));
        }
        let challenge = format!("www-authenticate: Bearer realm=\"http://{host}/token\",service=\"test\"\r\n");
        (request.contains("/app/") && !request.contains("Bearer public")).then(|| (401, challenge, String::new()))
    });
    images(&pod_with(&[&registry.image("app:1")]), &[]).exits(0).prints("65532");
}

#[test]
fn an_empty_or_broken_login_leaves_public_images_readable() {
    let (public, private) = (Registry::plain(), hiding());
    let folder = pod_with(&[&public.image("app:1")]);
    for config in
        [json!({"credsStore": ""}), json!({"auths": {&public.host: {"auth": ""}}}), json!({"credsStore": "absent"})]
    {
        folder.write("config.json", config.to_string());
        images(&folder, &[]).exits(0);
    }
    let folder = pod_with(&[&private.image("app:1")]);
    folder.write("config.json", json!({"credsStore": "absent"}).to_string());
    images(&folder, &[]).exits(2).complains("its credential helper could not be run");
}

#[test]
fn a_login_may_come_from_dockers_variable_or_podmans_file() {
    let registry = hiding();
    let folder = pod_with(&[&registry.image("app:1")]);
    let config = json!({"auths": {&registry.host: {"auth": base64("tester:password")}}}).to_string();
    let file = folder.write("auth.json", &config);
    Ran::of(podfate(&folder, &["images", "pod.json"]).env("DOCKER_AUTH_CONFIG", config)).exits(0);
    Ran::of(podfate(&folder, &["images", "pod.json"]).env("REGISTRY_AUTH_FILE", file)).exits(0);
}
