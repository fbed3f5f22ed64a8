//! An update is judged beside the pods of the old object.

use super::*;

fn with_a_host_port(image: &str) -> Value {
    let container = json!({"name": "app", "image": image, "ports": [{"containerPort": 80, "hostPort": 80}]});
    merged(deployment(json!({"containers": [container]})), json!({"spec": {"replicas": 1}}))
}

#[test]
fn a_rollout_that_will_hang_is_warned_of() {
    let (old, new) = (with_a_host_port("app:1"), with_a_host_port("app:2"));
    warns(review(&[linux()], update(old.clone(), new.clone())), "[rollout-hangs]");

    passes(review(&[linux(), node("b", "linux", "v1.34.3")], update(old.clone(), new.clone())));
    passes(review(&[linux()], update(old.clone(), merged(new, json!({"spec": {"strategy": {"type": "Recreate"}}})))));
    passes(review(&[linux()], update(old, json!({"metadata": {"labels": {"team": "shop"}}}))));
}
