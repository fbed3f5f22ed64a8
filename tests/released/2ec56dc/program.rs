//! A program on what `podfate-host` gained at this release. It never changes.
//!
//! The Rust API is that of f8a6db5, whose program covers it. What is new comes through the JSON operations.

use podfate_host::{Error, Policy, Workload};
use serde_json::json;

pub fn main() -> Result<(), Error> {
    let policy = Policy::embedded()?;
    let fleet = policy.load_fleet(Vec::new(), Vec::new(), &json!({}))?;
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"}, "spec": {
        "securityContext": {"sysctls": [{"name": "net.core.somaxconn", "value": "1024"}]},
        "containers": [{"name": "web", "image": "nginx"}],
    }});

    let answer = fleet.call("check", &json!({"object": pod}))?;
    let pool = &answer["workload"]["pools"][0];
    assert_eq!((&pool["starts"], &pool["stage"]), (&json!(false), &json!("kubelet")));
    // The typed answer lacks those two keys, and still reads from JSON that has them.
    let workload: Workload = serde_json::from_value(answer["workload"].clone()).unwrap();
    assert_eq!(Some(workload), fleet.check(&pod.to_string())?);

    let rules = policy.call("rules", &json!({"id": "sysctl-forbidden"}))?;
    assert!(rules["rules"][0]["help"].as_str().is_some_and(|help| !help.is_empty()));
    Ok(())
}
