//! An image's config: the facts say what it says, the cache's copy gives the same, and the rules can read them.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use podfate_fuzz::{answers, mutate};
use podfate_images::fuzzing::{image_of, without_secrets};
use serde_json::{Value, json};

fuzz_target!(|bytes: &[u8]| {
    let (Ok(image), Ok(config)) = (image_of(bytes), serde_json::from_slice::<Value>(bytes)) else { return };
    let (mut facts, cached) = (json!(image), without_secrets(bytes).unwrap());
    assert_eq!(json!(image_of(&cached).unwrap()), facts);
    let cached: Value = serde_json::from_slice(&cached).unwrap();
    let variables = |config: &Value| config["config"]["Env"].as_array().cloned().unwrap_or_default();
    assert!(variables(&cached).iter().all(|it| it.as_str().unwrap().starts_with("PATH=")), "a variable is kept");

    if config["config"].is_object() {
        let given = |value: &Value| Some(value.clone()).filter(|it| ![json!(null), json!(""), json!([])].contains(it));
        let platform = &facts["platforms"][0];
        for (ours, theirs) in
            [("user", "User"), ("entrypoint", "Entrypoint"), ("cmd", "Cmd"), ("workingDir", "WorkingDir")]
        {
            assert_eq!(given(&platform[ours]), given(&config["config"][theirs]), "{ours}");
        }
        let path = variables(&config).iter().rev().find_map(|it| Some(json!(it.as_str()?.strip_prefix("PATH=")?)));
        assert_eq!(platform["path"], path.unwrap_or_default());
    }

    let facts = json!({"apiVersion": "podfate.dev/v1alpha1", "kind": "ImageFacts", "metadata": {"name": "app:1"}, "spec": facts.take()});
    let spec = json!({"securityContext": {"runAsNonRoot": true}, "containers": [{"name": "app", "image": "app:1"}]});
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "app"}, "spec": spec});
    let answer = answers::ask("check", &json!({"cluster": [facts], "object": pod}).to_string());
    assert!(answer["workload"].is_object(), "{answer}");
});

#[rustfmt::skip]
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| { mutate::mutate(data, size, max_size, seed) });
