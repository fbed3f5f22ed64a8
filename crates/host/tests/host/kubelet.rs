//! The WIT's typed interfaces answer as the JSON operations do.

use podfate_host::api::{Json, Options, PreserveRequest, StatusRequest};
use podfate_host::{Error, Outcome, Policy};
use serde_json::{Value, json};

fn pod(sysctl: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"}, "spec": {
        "securityContext": {"sysctls": [{"name": sysctl, "value": "1"}]},
        "containers": [{"name": "web", "image": "nginx"}],
    }})
}

fn parsed(text: &str) -> Value {
    text.parse().unwrap()
}

#[test]
fn admit() {
    let (policy, pod) = (Policy::embedded().unwrap(), pod("kernel.msgmax"));
    let typed = policy.admit(&pod.to_string(), &[], &Options::default()).unwrap();
    let plain = policy.call("admit", &json!({"object": pod})).unwrap();
    assert_eq!(typed.outcome, Outcome::Rejected);
    assert_eq!(
        json!([typed.reason, typed.message, typed.findings]),
        json!([plain["reason"], plain["message"], plain["findings"]])
    );
    let error = policy.admit("[", &[], &Options::default()).unwrap_err();
    assert!(matches!(&error, Error::Input(error) if error.input == "pod"), "{error}");
}

#[test]
fn build_gives_a_secrets_real_value() {
    let secret =
        json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db"}, "stringData": {"a": "hunter2"}});
    let mut pod = pod("kernel.shm_rmid_forced");
    pod["spec"]["containers"][0]["envFrom"] = json!([{"secretRef": {"name": "db"}}]);
    let policy = Policy::embedded().unwrap();
    let requests = policy.build_sandbox(&pod.to_string(), &[secret.to_string()], &Options::default()).unwrap();
    assert!(requests.containers[0].1.contains(r#""value":"hunter2""#), "{:?}", requests.containers);
}

#[test]
fn build() {
    let (policy, pod) = (Policy::embedded().unwrap(), pod("kernel.shm_rmid_forced"));
    let requests = policy.build_sandbox(&pod.to_string(), &[], &Options::default()).unwrap();
    let explained = policy.call("explain", &json!({"object": pod})).unwrap();
    assert_eq!(requests.decision.outcome, Outcome::Runs);
    assert_eq!(parsed(&requests.sandbox.unwrap()), explained["sandbox"]);
    let [(name, config)] = &requests.containers[..] else { panic!("{:?}", requests.containers) };
    assert_eq!(parsed(config), explained["containers"][name]);
    assert_eq!(requests.hosts_file.unwrap(), explained["etcHosts"]);
}

#[test]
fn settle() {
    let (policy, pod) = (Policy::embedded().unwrap(), pod("kernel.shm_rmid_forced"));
    let runtime = json!({"sandboxes": [], "containers": []});
    let options = Options { now: Some("2026-01-01T00:00:00Z".into()), ..Options::default() };
    let report = policy.settle_status(&pod.to_string(), &runtime.to_string(), &[], &options).unwrap();
    assert_eq!(report.status["phase"], "Pending");
    let request = StatusRequest { object: Json::from(&pod), runtime: Json::from(&runtime) };
    assert_eq!(report, policy.load_fleet(vec![], vec![], &options).unwrap().ask(&request).unwrap());
}

#[test]
fn preserve() {
    let policy = Policy::embedded().unwrap();
    let (old, new) = (json!({"phase": "Failed", "reason": "Evicted"}), json!({"phase": "Failed"}));
    let report = policy.preserve_status(&old.to_string(), &new.to_string()).unwrap();
    assert_eq!(report.status, old);
    let request = PreserveRequest { old_status: Json::from(&old), new_status: Json::from(&new) };
    assert_eq!(report, policy.ask(&request).unwrap());
}
