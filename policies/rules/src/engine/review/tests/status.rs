use super::*;

fn write(status: Value, preserve: bool) -> Value {
    let mut old = pod(json!({}));
    old["status"] = json!({"phase": "Failed", "reason": "Evicted", "message": "low on memory"});
    let mut request = merged(update(old, json!({})), json!({"subResource": "status"}));
    request["object"]["status"] = status;
    ask(&[], request, json!({"phase": "mutating", "preserveStatus": preserve}))
}

#[test]
fn puts_back_what_was_cleared_within_a_phase() {
    let add = |key: &str, value: &str| json!({"op": "add", "path": format!("/status/{key}"), "value": value});
    let answer = write(json!({"phase": "Failed", "reason": ""}), true);
    assert_eq!(answer["patch"], json!([add("reason", "Evicted"), add("message", "low on memory")]));
    warns(answer, "[status-reason-lost]. It was put back.");
    assert_eq!(
        write(json!({"phase": "Failed", "reason": "Other"}), true)["patch"],
        json!([add("message", "low on memory")])
    );
}

#[test]
fn leaves_every_other_update_alone() {
    passes(write(json!({"phase": "Failed"}), false));
    passes(write(json!({"phase": "Running"}), true));
    passes(write(json!({"phase": "Failed", "reason": "Other", "message": "other"}), true));
    passes(write(json!(null), true));
}
