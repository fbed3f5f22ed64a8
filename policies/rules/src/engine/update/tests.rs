//! A fleet that has taken changes must answer as one that was loaded after them.

use podfate_api::{Changes, Json, NodeImage};
use serde_json::{Value, json};

use crate::base::prelude::*;
use crate::engine::Fleet;
use crate::typed::{self, Staged};

fn load(objects: &[Value], options: &Value) -> Fleet {
    let mut staged = Staged::default();
    objects.chunks(3).for_each(|page| staged.add(page.iter().map(Value::to_string).collect()));
    typed::load(staged, &[], &options.to_string()).unwrap()
}

fn object(api_version: &str, kind: &str, name: &str, mut rest: Value) -> Value {
    (rest["apiVersion"], rest["kind"], rest["metadata"]["name"]) = (api_version.into(), kind.into(), name.into());
    rest
}

fn node(number: usize, labels: &Value, cpu: usize) -> Value {
    let status = json!({"allocatable": {"cpu": cpu, "memory": "8Gi"}, "nodeInfo": {"kubeletVersion": "v1.34.3"}});
    object("v1", "Node", &format!("node-{number}"), json!({"metadata": {"labels": labels}, "status": status}))
}

/// One version of one of the objects that a webhook watches.
fn watched(which: usize, version: usize) -> Value {
    let (ours, in_shop) = ("podfate.dev/v1alpha1", json!({"namespace": "shop"}));
    let level = ["privileged", "restricted"][version % 2];
    match which {
        0..12 => {
            let id = if version == 0 { 0 } else { which };
            node(which, &json!({"id": format!("i-{id}"), "tier": format!("t{}", version % 2)}), 2 + version / 3 * 6)
        }
        12..18 => {
            let images = json!({format!("app:{}", version % 2): {"uid": version % 3}});
            object(
                ours,
                "NodeFacts",
                &format!("node-{}", which - 3),
                json!({"spec": {"appArmor": version > 1, "images": images}}),
            )
        }
        18 => object(
            "v1",
            "Namespace",
            "shop",
            json!({"metadata": {"labels": {format!("v{version}"): "", "pod-security.kubernetes.io/enforce": level}}}),
        ),
        19 => object("v1", "ServiceAccount", "web", json!({"metadata": in_shop})),
        20 => object("v1", "ResourceQuota", "team", json!({"metadata": in_shop, "spec": {"hard": {"pods": version}}})),
        21 => object(
            "v1",
            "LimitRange",
            "team",
            json!({"metadata": in_shop, "spec": {"limits": [{"type": "Container", "max": {"cpu": 1 + version}}]}}),
        ),
        22 => object(
            "node.k8s.io/v1",
            "RuntimeClass",
            "fast",
            json!({"handler": "runc", "scheduling": {"nodeSelector": {"tier": format!("t{version}")}}}),
        ),
        23 => object(ours, "ControlPlane", "cluster", json!({"spec": {"version": format!("1.{}", 31 + version)}})),
        _ => object("karpenter.sh/v1", "NodePool", "more", json!({"spec": {"limits": {"cpu": 8 * version}}})),
    }
}

/// A policy that reads the namespace, and that no change touches.
fn policy() -> [Value; 2] {
    let pods = json!({"operations": ["CREATE"], "apiGroups": [""], "apiVersions": ["v1"], "resources": ["pods"]});
    let validations = [json!({"expression": "!('v1' in namespaceObject.metadata.labels)"})];
    let of = |kind, spec| object("admissionregistration.k8s.io/v1", kind, "ours", json!({"spec": spec}));
    [
        of(
            "ValidatingAdmissionPolicy",
            json!({"matchConstraints": {"resourceRules": [pods]}, "validations": validations}),
        ),
        of("ValidatingAdmissionPolicyBinding", json!({"policyName": "ours", "validationActions": ["Deny"]})),
    ]
}

fn answers(fleet: &Fleet) -> Vec<String> {
    let container = json!({"name": "app", "image": "app:1", "resources": {"limits": {"cpu": 3}}});
    let specs = [
        json!({"serviceAccountName": "web", "securityContext": {"runAsNonRoot": true}}),
        json!({"runtimeClassName": "fast", "securityContext": {"appArmorProfile": {"type": "RuntimeDefault"}}}),
        json!({"nodeSelector": {"id": "i-4"}}),
    ];
    let check = |mut spec: Value| {
        spec["containers"] = json!([container]);
        let pod = object("v1", "Pod", "web", json!({"metadata": {"namespace": "shop"}, "spec": spec}));
        fleet.call("check", &json!({"object": pod}).to_string())
    };
    specs
        .map(check)
        .into_iter()
        .chain(["pools", "snapshot"].map(|it| fleet.call(it, "{}")))
        .map(Result::unwrap)
        .collect()
}

#[test]
fn changes_give_the_answers_of_a_new_load() {
    let mut dice = 7_usize;
    let mut roll = |sides| {
        dice = (dice * 1_103_515_245 + 12_345) % (1 << 31);
        (dice >> 8) % sides
    };
    let options = json!({"complete": true});
    let (mut fleet, mut present, mut seen) = (load(&policy(), &options), BTreeMap::new(), BTreeSet::new());
    for step in 0..400 {
        let mut changes = Changes::default();
        for which in BTreeSet::from_iter([roll(25), roll(25)]) {
            if roll(4) == 0 {
                changes.removed.extend(present.remove(&which).as_ref().map(Json::from));
            } else {
                present.insert(which, watched(which, roll(5)));
                changes.applied.push(Json::from(&present[&which]));
            }
        }
        assert_eq!(fleet.update(&changes), Some(()), "step {step}");
        let anew = load(&Vec::from_iter(policy().into_iter().chain(present.values().cloned())), &options);
        assert_eq!(answers(&fleet), answers(&anew), "step {step}");
        seen.insert(answers(&fleet));
    }
    assert!(seen.len() > 200, "the changes hardly show");
}

#[test]
fn the_images_of_nodes_come_and_go() {
    let image = |uid| NodeImage { name: "app:1".into(), uid: Some(uid), username: String::new() };
    let nodes = [node(0, &json!({}), 8)];
    let mut fleet = load(&nodes, &json!({}));
    for (added, removed, now) in [(vec![0], vec![], vec![0]), (vec![7], vec![], vec![0, 7]), (vec![], vec![0], vec![7])]
    {
        let [added_node_images, removed_node_images, now] =
            [added, removed, now].map(|it| Vec::from_iter(it.into_iter().map(image)));
        let before = answers(&fleet);
        fleet.update(&Changes { added_node_images, removed_node_images, ..Changes::default() }).unwrap();
        assert_eq!(answers(&fleet), answers(&load(&nodes, &json!({"nodeImages": now}))));
        assert_ne!(answers(&fleet), before);
    }
}

#[test]
fn a_policy_and_a_kind_that_no_webhook_watches_need_a_new_load() {
    let [policy, _] = policy();
    for changed in [policy, object("v1", "ConfigMap", "settings", json!({}))] {
        let changes = Changes { applied: vec![Json::from(&changed)], ..Changes::default() };
        assert_eq!(load(&[], &json!({})).update(&changes), None);
    }
}

#[test]
fn two_nodes_that_share_an_own_label_leave_the_others_in_one_pool() {
    let counts = |id: fn(usize) -> usize| {
        let nodes = Vec::from_iter((0..40).map(|it| node(it, &json!({"id": format!("i-{}", id(it))}), 8)));
        BTreeSet::from_iter(typed::pools(&load(&nodes, &json!({}))).iter().map(|pool| pool.count))
    };
    assert_eq!(counts(|number| number), [40].into());
    assert_eq!(counts(|number| number.max(1)), [2, 38].into());
    // A label that most nodes share with others says what they are.
    assert_eq!(counts(|number| number / 4), [4].into());
}

#[test]
fn an_error_counts_the_nodes_that_were_read_ahead() {
    let mut staged = Staged::default();
    staged.add(vec![node(0, &json!({}), 8).to_string()]);
    staged.add(vec![node(1, &json!({}), 8).to_string(), "{".into()]);
    assert_eq!(typed::load(staged, &[], "").err().and_then(|error| error.index), Some(2));
}
