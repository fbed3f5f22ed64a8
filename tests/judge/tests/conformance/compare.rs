//! The judge must find every difference that matters, and no other.

use podfate_judge::compare::{check_user_namespace, diff_cri, diff_observed, diff_status, missing};
use podfate_judge::{Answer, Calls, Case, Part, diff_recordings, score};
use serde_json::{Value, json};

use crate::{CASES, case};

const RUN_DEPENDENT: [&str; 5] =
    ["kubernetes.io/config.seen", "lastTransitionTime", "lastProbeTime", "startTime", "hostId"];

/// Every copy of `value` with exactly one leaf changed, run-dependent leaves aside.
fn perturbed(value: &Value) -> Vec<Value> {
    fn within(value: &Value, index: impl serde_json::value::Index + Copy) -> Vec<Value> {
        let with = |changed| {
            let mut copy = value.clone();
            copy[index] = changed;
            copy
        };
        perturbed(&value[index]).into_iter().map(with).collect()
    }
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            let keys = fields.keys().filter(|key| !RUN_DEPENDENT.contains(&key.as_str()));
            keys.flat_map(|key| within(value, key)).collect()
        }
        Value::Array(items) if !items.is_empty() => (0..items.len()).flat_map(|index| within(value, index)).collect(),
        Value::Bool(on) => vec![json!(!on)],
        Value::Number(number) => vec![json!(number.as_i64().unwrap() + 1)],
        Value::String(text) => vec![json!(format!("{text}x"))],
        other => vec![json!(format!("{other}x"))],
    }
}

#[test]
fn every_recorded_id_range_is_acceptable() {
    for case in CASES.iter() {
        assert_eq!(check_user_namespace(case, &case.0["observed"]), [""; 0], "{}", case.name());
    }
}

#[test]
fn any_changed_leaf_of_an_answer_is_found() {
    for name in ["userns/config/volumes", "admission/os/field-windows", "sandbox/security/non-root-one-of-two"] {
        let observed = &case(name).0["observed"];
        assert_eq!(diff_observed(observed, observed), [""; 0]);
        for answer in perturbed(observed) {
            assert!(!diff_observed(observed, &answer).is_empty(), "{answer}");
        }
    }
}

#[test]
fn any_changed_leaf_of_a_status_is_found() {
    let status = &case("status/init/sidecar-outlives-success").steps().last().unwrap()["status"];
    for changed in perturbed(status) {
        assert!(!diff_status(status, &changed).is_empty(), "{changed}");
    }
}

#[test]
fn the_kubelets_own_times_are_masked_but_must_be_present() {
    let status = json!({"startTime": "2026-01-01T00:00:00Z"});
    assert!(diff_status(&status, &json!({"startTime": "2027-01-01T00:00:00Z", "reason": null})).is_empty());
    assert_eq!(diff_status(&status, &json!({})), ["status.startTime: expected \"<time>\", got <absent>"]);
}

#[test]
fn order_counts_for_mounts_but_not_for_variables() {
    let config = &case("userns/config/volumes").0["observed"]["containers"]["app"];
    for (key, agrees) in [("envs", true), ("mounts", false)] {
        let mut reversed = config.clone();
        reversed[key].as_array_mut().unwrap().reverse();
        assert_eq!(diff_cri(config, &reversed, "").is_empty(), agrees, "{key}");
    }
}

#[test]
fn user_zero_differs_from_no_user() {
    let root = json!({"runAsUser": {}});
    assert!(diff_cri(&root, &json!({"runAsUser": {"value": 0}, "tty": false}), "").is_empty());
    assert!(!diff_cri(&root, &json!({}), "").is_empty());
}

#[test]
fn an_id_range_must_be_free_aligned_and_inside_the_pool() {
    let case = case("userns/ranges/third@userns+three-ranges");
    let facts = &case.object("NodeFacts")["spec"];
    let first = facts["subIDs"]["first"].as_u64().unwrap();
    let taken = facts["usedUserNamespaces"][0]["hostId"].as_u64().unwrap();
    for host_id in [taken, first + 1, first - 65536, first + 3 * 65536] {
        assert_eq!(check_user_namespace(case, &json!({"hostId": host_id, "length": 65536})).len(), 1, "{host_id}");
    }
}

#[test]
fn a_label_is_a_subset_in_which_empty_means_absent() {
    let wanted = json!({"a": "", "b": [{"n": 5}]});
    assert!(missing(&wanted, &json!({"b": [{"n": "4"}, {"n": "5", "more": 1}]}), "").is_empty());
    assert_eq!(missing(&wanted, &json!({"a": "x"}), ""), [".a: expected nothing, got \"x\"", ".b: lacks {\"n\":5}"]);
}

#[test]
fn two_recordings_may_differ_in_uid_but_not_in_outcome() {
    let first = case("status/reason/evicted");
    let edited = |from: &str, to: &str| Case(first.0.to_string().replace(from, to).parse().unwrap());
    let uid = first.0["pod"]["metadata"]["uid"].as_str().unwrap();
    assert_eq!(diff_recordings(first, &edited(uid, "00000000-0000-0000-0000-000000000000")), [""; 0]);
    assert!(!diff_recordings(first, &edited("Evicted", "Preempting")).is_empty());
}

#[test]
fn a_wrong_answer_or_none_scores_nothing() {
    let cases = ["admission/os/field-windows", "status/phase/never-exit-0"].map(|name| case(name).clone());
    let parts = [Part::Stored, Part::Manifest, Part::Check, Part::Status, Part::Preserve];
    let wrong = json!({"outcome": "runs", "status": {}, "workload": {"verdict": "unschedulable", "pools": []}});
    for answer in [wrong, json!({"error": {}}), json!([])] {
        let score = score(&Calls(|_: &str, _: &Value| -> Answer { Ok(answer.clone()) }), &cases, &parts);
        let counts = "stored 0/1, manifest 0/1, check 0/2, status 0/2, preserve 0/2";
        assert_eq!(score.report(0), format!("{counts}; 0 known differences, 0 silent passes"));
        assert!(!score.reaches(0.1));
    }
    assert!(!score(&Calls(|_: &str, _: &Value| -> Answer { Ok(json!({})) }), &[], &parts).reaches(0.0));
}

#[test]
fn a_rejected_pod_that_is_said_to_run_is_a_silent_pass() {
    let cases = [case("admission/os/field-windows").clone()];
    let answer = json!({"workload": {"verdict": "runs", "pools": [{"outcome": "rejected"}]}});
    let score = score(&Calls(|_: &str, _: &Value| -> Answer { Ok(answer.clone()) }), &cases, &[Part::Check]);
    assert_eq!(score.report(0), "check 0/1; 0 known differences, 1 silent passes");
}
