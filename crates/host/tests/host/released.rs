//! The embedded policy through the library.

use podfate_host::{Error, Limits, Policy, Verdict};
use serde_json::{Value, json};

fn pod(sysctl: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"}, "spec": {
        "securityContext": {"sysctls": [{"name": sysctl, "value": "1"}]},
        "containers": [{"name": "web", "image": "nginx"}],
    }})
}

#[test]
fn typed_answers_equal_those_of_the_json_operations() {
    let policy = Policy::embedded().unwrap();
    let fleet = policy.load_fleet(vec![], vec![], &json!({})).unwrap();
    assert_eq!(policy.describe().unwrap(), serde_json::from_value(policy.call("about", &json!({})).unwrap()).unwrap());
    let pools = fleet.call("pools", &json!({})).unwrap()["pools"].take();
    assert_eq!(fleet.pools().unwrap(), serde_json::from_value::<Vec<_>>(pools).unwrap());
    let request = json!({"object": pod("net.core.somaxconn")});
    let mut answer = fleet.call("check", &request).unwrap();
    assert_eq!(answer, policy.call("check", &request).unwrap());
    let workload = fleet.check(&request["object"].to_string()).unwrap().unwrap();
    assert_eq!(workload, serde_json::from_value(answer["workload"].take()).unwrap());
}

#[test]
fn unreadable_input_names_its_place() {
    let policy = Policy::embedded().unwrap();
    let node = json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}});
    let bad = json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "b"}, "spec": {"taints": 1}});
    let typed = policy.load_fleet(vec![node.to_string(), bad.to_string()], vec![], &json!({})).unwrap_err();
    for error in [typed, policy.call("pools", &json!({"cluster": [node, bad]})).unwrap_err()] {
        assert!(matches!(error, Error::Input(_)));
        assert!(error.to_string().starts_with("cluster[1]: spec.taints: "), "{error}");
    }
}

#[test]
fn threads_share_a_fleet() {
    let fleet = Policy::embedded().unwrap().load_fleet(vec![], vec![], &json!({})).unwrap();
    fleet.warm(2).unwrap();
    std::thread::scope(|scope| {
        for (sysctl, verdict) in
            [("kernel.msgmax", Verdict::Fails), ("kernel.shm_rmid_forced", Verdict::Runs)].repeat(3)
        {
            let (fleet, pod) = (fleet.clone(), pod(sysctl).to_string());
            scope.spawn(move || (0..20).for_each(|_| assert_eq!(fleet.check(&pod).unwrap().unwrap().verdict, verdict)));
        }
    });
}

#[test]
fn an_object_too_large_for_the_memory_limit_fails_alone() {
    let policy = Policy::embedded().unwrap().with_limits(Limits::default().with_memory(8 << 20));
    let fleet = policy.load_fleet(vec![], vec![], &json!({})).unwrap();
    assert!(matches!(fleet.check(&pod(&"a".repeat(9 << 20)).to_string()), Err(Error::OutOfMemory(_))));
    assert_eq!(fleet.check(&pod("kernel.msgmax").to_string()).unwrap().unwrap().verdict, Verdict::Fails);
}

/// A server's instances live for months, so a call must give back all that it took.
#[test]
fn calls_do_not_leak() {
    let policy = Policy::embedded().unwrap().with_limits(Limits::default().with_memory(8 << 20));
    let fleet = policy.load_fleet(vec![], vec![], &json!({})).unwrap();
    let object = pod(&"a".repeat(50_000));
    let (text, request) = (object.to_string(), json!({"object": object}).to_string());
    for _ in 0..200 {
        fleet.check(&text).unwrap();
        fleet.call_text("check", &request).unwrap();
        policy.call_text("check", &request).unwrap();
    }
}
