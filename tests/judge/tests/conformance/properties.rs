//! What must hold of every pod and every sequence of events, on every supported version.

use std::collections::BTreeSet;

use base64::prelude::*;
use podfate_host::Error;
use serde_json::{Value, json};

use crate::dice::{Dice, seeds};
use crate::lives::{self, Life};
use crate::{CASES, POLICY};

const BLOCK: u64 = 65_536;

fn is_terminal(status: &Value) -> bool {
    status["phase"] == "Succeeded" || status["phase"] == "Failed"
}

/// Plays random lives, half of them with the kubelet's cache given, and shows `look` each write.
/// `look` says whether the write tested anything, and enough must.
fn over_lives(look: impl Fn(&Life, &Value, &Value, &str) -> bool) {
    let mut telling = 0;
    for seed in seeds(60) {
        let mut life = Life::new(seed);
        for step in 0..14 {
            life.advance();
            let (before, answer) = life.settle();
            let context = format!("seed {seed} step {step}: {before} became {answer} on {}", life.runtime);
            telling += u64::from(look(&life, &before, &answer, &context));
            if seed % 2 == 1 {
                life.runtime["cached"] = answer["status"].clone();
            }
        }
    }
    assert!(telling >= seeds(60).end - seeds(60).start, "only {telling} steps tested the property");
}

#[test]
fn a_reason_stays_while_the_phase_does_and_never_goes_unremarked() {
    over_lives(|life, before, answer, context| {
        let (Some(reason), after) = (before["reason"].as_str(), &answer["status"]) else { return false };
        let findings = answer["findings"].as_array().unwrap();
        if after["reason"] != reason {
            assert!(findings.iter().any(|finding| finding["reason"] == reason), "{context}");
        }
        // The kubelet's own reason comes first, and a new sandbox or a terminal phase takes more than one sync.
        let cached = &life.runtime["cached"];
        let undisputed = cached.is_null() || (cached["phase"] == before["phase"] && cached["reason"].is_null());
        let pending_between = life.pod["spec"]["initContainers"][0].is_object() && after["phase"] == "Running";
        if before["phase"] == after["phase"] && !is_terminal(after) && undisputed && !pending_between {
            assert_eq!((&after["reason"], &after["message"]), (&before["reason"], &before["message"]), "{context}");
        }
        true
    });
}

#[test]
fn there_is_no_way_back_from_a_terminal_phase() {
    over_lives(|life, before, answer, context| {
        // Where another component overwrote the kubelet's terminal phase, the kubelet restores its own.
        let cached = &life.runtime["cached"];
        let Some(ended) = [cached, before].into_iter().find(|status| is_terminal(status)) else { return false };
        let phase = &answer["status"]["phase"];
        assert!(*phase == ended["phase"] || (is_terminal(before) && *phase == before["phase"]), "{context}");
        true
    });
}

#[test]
fn the_preservation_rule_keeps_what_it_promises_and_changes_nothing_twice() {
    let preserve =
        |old: &Value, new: &Value| POLICY.call("preserve", &json!({"oldStatus": old, "newStatus": new})).unwrap();
    for seed in seeds(40) {
        let mut dice = Dice(seed);
        let mut old = json!({"phase": "Pending"});
        for _ in 0..10 {
            let ips: Vec<_> = dice.addresses().iter().map(|ip| json!({"ip": ip})).collect();
            let phase = *dice.pick(&["Pending", "Running", "Running", "Running", "Succeeded", "Failed"]);
            let new = json!({"phase": phase, "reason": dice.pick(&["", "", "A", "B"]), "podIPs": ips, "future": seed});
            let kept = preserve(&old, &new)["status"].take();
            let context = format!("seed {seed}: {old} and {new} gave {kept}");

            assert_eq!(kept["phase"], if is_terminal(&old) { &old } else { &new }["phase"], "{context}");
            let inherits = kept["phase"] == old["phase"] && new["reason"] == "" && old["reason"].is_string();
            assert_eq!(kept["reason"], if inherits { &old } else { &new }["reason"], "{context}");
            let kept_ips = kept["podIPs"].as_array().unwrap();
            for v6 in [false, true] {
                let of_family = |ip: &&Value| ip["ip"].as_str().unwrap().contains(':') == v6;
                assert!(kept_ips.iter().filter(of_family).eq(ips.iter().find(of_family)), "{context}");
            }
            assert_eq!((&kept["podIP"], &kept["future"]), (&kept_ips[0]["ip"], &new["future"]), "{context}");
            let again = preserve(&old, &kept);
            assert_eq!(again["status"], kept, "{context}");
            assert!(again["findings"].as_array().unwrap().iter().all(|found| found["severity"] == "note"), "{context}");
            old = kept;
        }
    }
}

#[test]
fn the_status_and_the_downward_api_show_the_same_addresses() {
    let fields = ["podIP", "podIPs", "hostIP", "hostIPs"];
    let env =
        fields.map(|field| json!({"name": field, "valueFrom": {"fieldRef": {"fieldPath": format!("status.{field}")}}}));
    let node_ips: [&[&str]; 4] =
        [&["192.0.2.10"], &["2001:db8::10"], &["192.0.2.10", "2001:db8::10"], &["2001:db8::10", "192.0.2.10"]];
    for seed in seeds(150) {
        let mut dice = Dice(seed);
        let host_network = dice.one_in(4);
        let addresses = if host_network { Vec::new() } else { dice.addresses() };
        let cluster =
            lives::cluster(&dice.version(), dice.pick::<&[&str]>(&node_ips), json!({"sandboxIPs": addresses}));
        let spec = json!({"hostNetwork": host_network, "containers": [{"name": "app", "image": "app:1", "env": env}]});
        let runtime = json!({"sandboxes": [lives::sandbox(&addresses, 1)]});
        let mut request = json!({"object": lives::pod("p", spec), "cluster": cluster});
        let explained = POLICY.call("explain", &request).unwrap();
        request["runtime"] = runtime;
        let status = POLICY.call("status", &request).unwrap();

        for field in fields {
            let shown = match &status["status"][field] {
                Value::Array(list) => {
                    list.iter().map(|item| item["ip"].as_str().unwrap()).collect::<Vec<_>>().join(",")
                }
                one => one.as_str().unwrap().to_owned(),
            };
            let variables = explained["containers"]["app"]["envs"].as_array().unwrap();
            let value = variables.iter().find(|variable| variable["key"] == field).unwrap()["value"].as_str().unwrap();
            // Newer CRI versions declare the value as bytes, which proto JSON writes in Base64.
            assert!(
                value == shown || value == BASE64_STANDARD.encode(&shown),
                "seed {seed}: {field} is {value}, not {shown}"
            );
        }
    }
}

#[test]
fn user_namespace_blocks_never_overlap_and_run_out_only_when_all_are_taken() {
    let mut refusals = 0;
    for seed in seeds(24) {
        let mut dice = Dice(seed);
        let (version, blocks) = (dice.version(), 2 + dice.below(4) as u64);
        let first = BLOCK * (1 + dice.below(1000) as u64);
        let gates = json!({"UserNamespacesSupport": true});
        let mut held = BTreeSet::new();
        for step in 0..12 {
            if dice.one_in(4) && !held.is_empty() {
                held.remove(&held.iter().copied().nth(dice.below(held.len())).unwrap());
            }
            let used: Vec<_> =
                held.iter().map(|id| json!({"podUID": format!("{id}"), "hostId": id, "length": BLOCK})).collect();
            let facts = json!({
                "subIDs": {"first": first, "count": blocks * BLOCK},
                "usedUserNamespaces": used,
                "kubelet": {"maxPods": blocks, "featureGates": gates},
                "apiServerFeatureGates": gates,
                "runtime": {"handlers": [{"name": "", "features": {"userNamespaces": true}}]},
            });
            let pod = lives::pod(
                &format!("p{step}"),
                json!({"hostUsers": false, "containers": [{"name": "a", "image": "a:1"}]}),
            );
            let request = json!({"object": pod, "cluster": lives::cluster(&version, &["192.0.2.10"], facts)});
            let answer = POLICY.call("explain", &request).unwrap();
            let context = format!("seed {seed} step {step}: {held:?} of {blocks} from {first}: {answer}");
            if held.len() as u64 == blocks {
                assert_eq!(answer["outcome"], "sandbox-error", "{context}");
                refusals += 1;
                continue;
            }
            let options = &answer["sandbox"]["config"]["linux"]["securityContext"]["namespaceOptions"]["usernsOptions"];
            let id = options["uids"][0]["hostId"].as_u64().expect(&context);
            assert_eq!(
                (&options["uids"][0]["length"], &options["gids"]),
                (&json!(BLOCK), &options["uids"]),
                "{context}"
            );
            assert!(
                id.is_multiple_of(BLOCK) && (first..first + blocks * BLOCK).contains(&id) && held.insert(id),
                "{context}"
            );
        }
    }
    assert!(refusals > 0);
}

/// Replaces, drops or repeats one value somewhere in `value`.
fn damage(dice: &mut Dice, value: &mut Value) {
    let texts = [
        "",
        "0",
        "-1",
        "1e999",
        "9223372036854775807",
        "8Ei",
        "..",
        "/",
        "\\",
        "$(",
        "é\u{0}",
        "::",
        "a:b:c@",
        "Always",
    ];
    let numbers = [0, -1, 1, 65_536, i64::from(i32::MAX), i64::from(i32::MIN), i64::MAX, i64::MIN];
    let descend = !dice.one_in(12);
    match value {
        Value::Object(fields) if descend && !fields.is_empty() => {
            let index = dice.below(fields.len());
            damage(dice, fields.values_mut().nth(index).unwrap());
        }
        Value::Array(items) if descend && !items.is_empty() => {
            let index = dice.below(items.len());
            damage(dice, &mut items[index]);
        }
        Value::Array(items) => items.extend(items.clone()),
        _ if dice.one_in(6) => {
            *value = dice.pick(&[json!(null), json!(null), json!({}), json!([]), json!(1.5)]).clone()
        }
        Value::String(text) if dice.one_in(5) => *text = format!("é{text}").repeat(40),
        Value::String(text) => *text = (*dice.pick(&texts)).into(),
        Value::Number(_) => *value = json!(dice.pick(&numbers)),
        Value::Bool(on) => *on = !*on,
        _ => *value = Value::Null,
    }
}

#[test]
fn no_pod_cluster_or_runtime_makes_the_component_trap() {
    let rich: Vec<_> =
        CASES.iter().filter(|case| case.name().starts_with("random/") || !case.steps().is_empty()).collect();
    let (mut answered, mut refused) = (0, 0);
    for seed in seeds(1500) {
        let mut dice = Dice(seed);
        let case = if dice.one_in(2) { *dice.pick(&rich) } else { dice.pick(&CASES) };
        let mut request =
            json!({"object": case.bound(), "cluster": case.cluster(), "options": {"complete": dice.one_in(2)}});
        let mut operation = *dice.pick(&["explain", "check"]);
        if let Some(last) = case.steps().len().checked_sub(1) {
            let step = dice.below(last + 1);
            (operation, request["object"], request["runtime"]) = ("status", case.pod_at(step), case.runtime_at(step));
        } else if case.0["pod"].is_object() && dice.one_in(2) {
            request["object"] = case.0["pod"].clone();
        }
        request["cluster"][0]["status"]["nodeInfo"]["kubeletVersion"] = json!(dice.version());
        if dice.one_in(5) {
            request["cluster"][0]["status"]["nodeInfo"]["operatingSystem"] = json!("windows");
            request["cluster"][2]["spec"]["os"] = json!("windows");
        }
        for _ in 0..=dice.below(3) {
            let part = *dice.pick(&["/object/spec", "/object/spec", "/object", "/cluster", "/runtime"]);
            request.pointer_mut(part).into_iter().for_each(|value| damage(&mut dice, value));
        }
        match POLICY.call(operation, &request) {
            Ok(_) => answered += 1,
            Err(Error::Input(_)) => refused += 1,
            Err(error) => panic!("seed {seed}: {operation} failed with {error}: {request}"),
        }
    }
    assert!(answered > refused && refused > 0, "{answered} were answered and {refused} refused as unreadable");
}
