//! The options that the flags under `run` stand for.

use serde_json::{Value, json};

use crate::harness::case::merge;

enum Flag {
    Switch(fn() -> Value),
    Valued(fn(&str) -> Value),
}

fn meaning(command: &str, flag: &str) -> Flag {
    use Flag::{Switch, Valued};
    match (command, flag) {
        ("what-if", "--feature-gate") => Valued(|gates| json!({"whatIf": {"featureGates": settings(gates)}})),
        ("what-if", "--host-users") => Valued(|on| json!({"whatIf": {"hostUsers": on.parse::<bool>().unwrap()}})),
        ("what-if", "--kubelet-version") => Valued(|version| json!({"whatIf": {"kubeletVersion": version}})),
        ("what-if", "--control-plane-version") => Valued(|version| json!({"whatIf": {"controlPlaneVersion": version}})),
        ("what-if", "--pod-security") => Valued(|level| json!({"whatIf": {"podSecurity": level}})),
        ("what-if", "--pool") => Valued(|name| json!({"whatIf": {"pools": [name]}})),
        ("what-if", "--restart") => Switch(|| json!({"whatIf": {"restart": true}})),
        (_, "--allow-empty") => Switch(|| json!({})),
        (_, "--complete") => Switch(|| json!({"complete": true})),
        (_, "--fail-on") => Valued(|line| json!({"failOn": line})),
        (_, "--kubelet-version") => Valued(|version| json!({"kubeletVersion": version})),
        (_, "--namespace") => Valued(|name| json!({"namespace": name})),
        (_, "--node") => Valued(|name| json!({"node": name})),
        (_, "--verbose") => Switch(|| json!({"verbose": true})),
        _ => panic!("{flag} of {command} is not in the table of {}", file!()),
    }
}

pub fn options(command: &str, flags: &[&str]) -> Value {
    let mut options = json!({});
    let mut words = flags.iter().copied();
    while let Some(word) = words.next() {
        let (flag, attached) = word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value)));
        let option = match meaning(command, flag) {
            Flag::Switch(option) => option(),
            Flag::Valued(option) => option(attached.or_else(|| words.next()).unwrap()),
        };
        merge(&mut options, option);
    }
    options
}

fn settings(gates: &str) -> Value {
    let pairs = gates.split(',').map(|gate| gate.split_once('=').unwrap());
    pairs.map(|(name, on)| (name, on.parse::<bool>().unwrap())).collect()
}
