//! A report as a baseline: it leaves nothing of its own run failing, and a damaged one hides no other finding.
#![no_main]

use libfuzzer_sys::{fuzz_crossover, fuzz_mutator, fuzz_target};
use podfate_fuzz::answers::ask;
use podfate_fuzz::mutate;
use serde_json::{Value, json};

fn judged(request: &Value, report: &Value) -> Option<Value> {
    let baseline = ask("baseline", &json!({"document": report}).to_string());
    let options = json!({"baseline": baseline.get("workloads")?});
    let request = json!({"object": request["object"], "cluster": request["cluster"], "options": options});
    Some(ask("check", &request.to_string())["workload"].take()).filter(Value::is_object)
}

fn findings(workload: &Value) -> impl Iterator<Item = &Value> {
    let pools = workload["pools"].as_array().into_iter().flatten();
    pools.chain([workload]).flat_map(|it| it["findings"].as_array().into_iter().flatten())
}

fuzz_target!(|text: &str| {
    let Ok(request) = serde_json::from_str::<Value>(text) else { return };
    let Some(first) = judged(&request, &json!({"workloads": []})) else { return };
    let again = judged(&request, &json!({"workloads": [first]})).expect("its own report is a baseline");
    let is_open = |it: &&Value| it["waiver"].is_null() && it["severity"] != "note";
    assert_eq!(findings(&again).find(is_open), None);
    assert_eq!(findings(&again).count(), findings(&first).count());
    assert_eq!(judged(&request, &json!({"workloads": [again]})).as_ref(), Some(&again), "a second baseline differs");

    let Some(other) = judged(&request, &request["report"]) else { return };
    let known = request["report"].to_string();
    for (finding, _) in findings(&other).zip(findings(&first)).filter(|(new, old)| new["waiver"] != old["waiver"]) {
        assert!(["rule", "field"].iter().all(|key| known.contains(&finding[key].to_string())), "{finding}");
    }
});

#[rustfmt::skip]
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| { mutate::mutate(data, size, max_size, seed) });

#[rustfmt::skip]
fuzz_crossover!(|request: &[u8], donor: &[u8], out: &mut [u8], seed: u32| { mutate::graft(request, donor, out, seed) });
