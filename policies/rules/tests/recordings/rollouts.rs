//! What real controllers and a real scheduler did with installs and updates. `ROLLOUT_RECORDING` names another file
//! than the corpus.

use std::io::{Write, stderr};

use serde_json::{Value, json};

use crate::{call, findings, in_tests, lines, text};

/// The failures that podfate does not predict, and why they are not certain.
const KNOWN_MISSES: &[(&str, &str)] =
    &[("r71-18", UNSEEN_COMPANION), ("r71-106", UNSEEN_COMPANION), ("r71-115", UNSEEN_COMPANION)];
const UNSEEN_COMPANION: &str = "Without --complete, a pod that nobody gave may meet the affinity.";

fn judge(case: &Value) -> Value {
    let list = |key| case[key].as_array().into_iter().flatten();
    let grows = list("pools").next().is_some();
    let spec = json!({"version": case["version"].as_str().unwrap_or("1.34.3")});
    let plane = json!({"apiVersion": "podfate.dev/v1alpha1", "kind": "ControlPlane", "spec": spec});
    let objects = list("objects").filter(|object| !grows || object["kind"] != "Node");
    let cluster = Vec::from_iter([&plane].into_iter().chain(list("pools")).chain(objects).chain(list("running")));
    let (object, options) = (&case["manifest"], json!({"complete": !grows}));
    let mut answer =
        call("check", &json!({"object": object, "manifests": [object], "cluster": cluster, "options": options}));
    assert!(answer["error"].is_null(), "{}: {answer}", case["name"]);
    answer["workload"].take()
}

/// The server's words without the value, which for a template is Go's whole struct.
fn words(message: &str) -> &str {
    message.split_once(": Invalid value: ").map_or(message, |(field, _)| field)
}

fn disagreement(case: &Value) -> Option<String> {
    let (real, workload) = (&case["observed"], judge(case));
    let is_alarm = ["fails", "fails-somewhere", "unschedulable"].contains(&text(&workload["verdict"]));
    let refusals =
        Vec::from_iter(findings(&workload).filter(|it| it["severity"] == "error" && it["source"] == "api-server"));
    let pools = Vec::from_iter(workload["pools"].as_array().into_iter().flatten());
    let agrees = match text(&real["stage"]) {
        "none" => !is_alarm && workload["verdict"] != "unknown",
        "api-server" => {
            let has_field = |field: &Value| {
                refusals.iter().any(|it| text(&it["message"]).starts_with(&format!("{}: ", text(field))))
            };
            let is_said = |refusal: &&Value| {
                refusal["rule"] != "immutable-field"
                    || text(&real["message"]).contains(words(text(&refusal["message"])))
            };
            is_alarm
                && real["fields"].as_array().unwrap().iter().all(has_field)
                && refusals.iter().all(is_said)
                && pools.iter().all(|pool| pool["stage"] == "api-server")
        }
        "controller" => is_alarm && refusals.iter().any(|it| text(&it["message"]).starts_with("exceeded quota")),
        _ => is_alarm && findings(&workload).any(|it| it["reason"] == "FailedScheduling"),
    };
    let said = Vec::from_iter(findings(&workload).filter(|it| it["severity"] != "note").map(|it| text(&it["message"])));
    (!agrees).then(|| {
        format!(
            "{}\n  cluster: {:.400}\n  podfate: {} {said:?}",
            case["name"],
            text(&real["message"]),
            workload["verdict"]
        )
    })
}

#[test]
fn each_failure_is_caught_at_its_stage_and_nothing_sound_is() {
    let corpus = || {
        ["rollouts-1.34.3", "growing-1.34.3", "edits"].map(|name| in_tests(&format!("rollouts/{name}.jsonl.gz"))).into()
    };
    let files: Vec<_> = std::env::var_os("ROLLOUT_RECORDING").map_or_else(corpus, |file| vec![file.into()]);
    let (mut count, mut faults) = (0, Vec::new());
    for case in files.iter().flat_map(|file| lines(file)) {
        let is_known =
            KNOWN_MISSES.iter().any(|(name, _)| case["name"] == *name && case["observed"]["starts"] == false);
        match (disagreement(&case), is_known) {
            (Some(fault), false) => faults.push(fault),
            (None, true) => faults.push(format!("{} agrees now, so take it off the list", case["name"])),
            _ => {}
        }
        count += 1;
    }
    writeln!(stderr(), "{count} rollouts, {} known misses", KNOWN_MISSES.len()).unwrap();
    assert!(count > 0 && faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}
