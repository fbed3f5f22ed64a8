//! `check`, `explain`, `what-if`, `review` and `diagnose` agree on whether a pod fails, on seeded random inputs.
#![allow(clippy::indexing_slicing, clippy::unwrap_used, reason = "a test")]

mod generate;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use generate::{Generator, Input};

const SEEDS: u64 = 600;

/// The error says how the operations differ.
type Agreement = Result<(), String>;

macro_rules! require {
    ($holds:expr, $($complaint:tt)+) => {
        if !$holds {
            return Err(format!($($complaint)+));
        }
    };
}

#[test]
fn every_operation_agrees_with_check() {
    let generator = Generator::new();
    let mut reached = BTreeSet::new();
    let mut failures = Vec::new();
    for seed in 0..SEEDS {
        let input = generator.input(seed);
        if let Err(complaint) = compare(&input, &mut reached) {
            failures.push(format!("seed {seed}: {complaint}\n{}\n", input.request()));
        }
    }
    let first = &failures[..failures.len().min(5)];
    assert!(failures.is_empty(), "{} of {SEEDS} inputs fail, first:\n\n{}", failures.len(), first.join("\n"));

    for (key, values) in [
        ("verdict", json!(["fails", "fails-somewhere", "unschedulable", "unknown", "degraded", "runs"])),
        ("stage", json!(["api-server", "controller", "scheduler", "kubelet", "runtime", null])),
        ("starts", json!([true, false, null])),
        ("agreement", json!(["confirmed", "unpredicted", "contradicted"])),
        ("allowed", json!([true, false])),
    ] {
        for value in items(&values) {
            assert!(reached.contains(&format!("{key} {value}")), "no input has the {key} {value}");
        }
    }
}

fn compare(input: &Input, reached: &mut BTreeSet<String>) -> Agreement {
    let checked = &call("check", &input.request())?["workload"];
    let verdict = &checked["verdict"];
    reached.insert(format!("verdict {verdict}"));
    for pool in items(&checked["pools"]) {
        stops_at_a_stage(pool, reached)?;
    }
    explain_agrees(input, checked, reached)?;
    what_if_agrees(input, verdict)?;
    diagnose_agrees(&input.as_pod(), reached)?;
    if reaches_a_webhook(input, checked) { review_agrees(input, verdict, reached) } else { Ok(()) }
}

/// A webhook takes the API server at its word, so it is not asked of a Pod or a field that was refused or dropped.
fn reaches_a_webhook(input: &Input, checked: &Value) -> bool {
    let pools = || items(&checked["pools"]);
    let is_refused = checked["kind"] == "Pod" && pools().any(|pool| pool["stage"] == "api-server");
    let findings = || pools().chain([checked]).flat_map(|owner| items(&owner["findings"]));
    let has_rule = |end: &str| findings().any(|finding| finding["rule"].as_str().unwrap().ends_with(end));
    !is_refused && !has_rule("misspelt-field") && (input.describes_the_api_server() || !has_rule("-dropped"))
}

fn stops_at_a_stage(decision: &Value, reached: &mut BTreeSet<String>) -> Agreement {
    let (Some(starts), Some(stage)) = (decision.get("starts"), decision.get("stage")) else {
        return Err(format!("starts or stage is absent from {decision}"));
    };
    require!((starts == false) == stage.is_string(), "starts is {starts}, but the stage is {stage}");
    reached.extend([format!("starts {starts}"), format!("stage {stage}")]);
    Ok(())
}

fn explain_agrees(input: &Input, checked: &Value, reached: &mut BTreeSet<String>) -> Agreement {
    let verdict = &checked["verdict"];
    let explained = call("explain", &input.request());
    // A pod that names a node which the cluster lacks has no node to be explained on.
    if input.spec["nodeName"].is_string() && items(&checked["pools"]).next().is_none() && explained.is_err() {
        return Ok(());
    }
    let explained = explained?;
    stops_at_a_stage(&explained, reached)?;
    let wanted = if fails(verdict) { &json!("fails") } else { verdict };
    require!(explained["verdict"] == *wanted, "check says {verdict}, and explain {}", explained["verdict"]);

    let name = &explained["node"];
    let pool = items(&checked["pools"]).find(|pool| pool["name"] == *name);
    for finding in items(&checked["findings"]).chain(pool.into_iter().flat_map(|pool| items(&pool["findings"]))) {
        // Only `check` looks at the other pools.
        let mut finding = finding.clone();
        finding["fix"] = finding["fix"].as_str().and_then(|fix| fix.split(" Or keep the pod to").next()).into();
        let is_explained = items(&explained["findings"]).any(|own| *own == finding);
        require!(is_explained, "explain leaves out, on {name}, {finding}");
    }
    let Some(pool) = pool else {
        require!(items(&checked["pools"]).next().is_none(), "explain picks {name}, which the pod does not reach");
        return Ok(());
    };
    for key in ["outcome", "starts", "stage"] {
        require!(explained[key] == pool[key], "{key} on {name} is {} in check, and {}", pool[key], explained[key]);
    }
    Ok(())
}

/// The cluster reports that the pod runs if it names a node, and otherwise that no node suits it.
fn diagnose_agrees(input: &Input, reached: &mut BTreeSet<String>) -> Agreement {
    let mut request = input.request();
    let checked = &call("check", &request)?["workload"];
    let is_bound = input.spec["nodeName"].is_string();
    if is_bound && items(&checked["pools"]).next().is_none() {
        return Ok(());
    }
    let message = "0/1 nodes are available: 1 node(s) didn't match Pod's node affinity/selector.";
    request["object"]["status"] = if is_bound {
        json!({"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]})
    } else {
        json!({"phase": "Pending", "conditions": [{"type": "PodScheduled", "status": "False", "message": message}]})
    };
    let diagnosed = call("diagnose", &request)?;
    stops_at_a_stage(&diagnosed, reached)?;
    let verdict = if fails(&checked["verdict"]) { &json!("fails") } else { &checked["verdict"] };
    require!(diagnosed["verdict"] == *verdict, "check says {verdict}, and diagnose {}", diagnosed["verdict"]);

    let pool = items(&checked["pools"]).find(|pool| pool["name"] == diagnosed["node"]);
    let wanted = match pool {
        None => {
            require!(diagnosed["findings"] == checked["findings"], "without a pool, diagnose has other findings");
            "confirmed"
        }
        Some(pool) => {
            for key in ["outcome", "starts", "stage"] {
                require!(
                    diagnosed[key] == pool[key],
                    "{key} is {} in check, and {} in diagnose",
                    pool[key],
                    diagnosed[key]
                );
            }
            match is_bound {
                true if pool["starts"] == false => "contradicted",
                false if pool["stage"] != "scheduler" => "unpredicted",
                _ => "confirmed",
            }
        }
    };
    let agreement = &diagnosed["diagnosis"]["agreement"];
    require!(agreement == wanted, "by check the diagnosis should be {wanted}, and it is {agreement}");
    reached.insert(format!("agreement {agreement}"));
    Ok(())
}

fn what_if_agrees(input: &Input, verdict: &Value) -> Agreement {
    let what_if = |change: Value| {
        let mut request = input.request();
        request["options"]["whatIf"] = change;
        call("what-if", &request).map(|mut answer| answer["workload"].take())
    };
    let holds = |change: Value, after: &Value| {
        let shift = what_if(change.clone())?;
        for (key, wanted) in [("before", verdict), ("after", after)] {
            require!(shift[key] == *wanted, "with {change}, {key} is {}, and check says {wanted}", shift[key]);
        }
        require!(!(fails(after) && shift["readiness"] == "ready"), "with {change}, a pod that {after} is ready");
        Ok(())
    };
    // No pod here runs yet, so a restart alters nothing.
    holds(json!({"restart": true}), verdict)?;

    let mut changed = input.clone();
    changed.spec["hostUsers"] = json!(false);
    holds(json!({"hostUsers": false}), &call("check", &changed.request())?["workload"]["verdict"])
}

fn review_agrees(input: &Input, verdict: &Value, reached: &mut BTreeSet<String>) -> Agreement {
    let mut request = input.request();
    let object = request.as_object_mut().unwrap().remove("object");
    request["mode"] = json!("deny");
    request["request"] = json!({"uid": "1", "operation": "CREATE", "namespace": "shop", "object": object});
    let reviewed = call("review", &request)?;
    require!(reviewed["verdict"] == *verdict, "check says {verdict}, and review {reviewed}");
    require!(reviewed["allowed"] == true || verdict == "fails", "review denies a pod whose verdict is {verdict}");
    reached.insert(format!("allowed {}", reviewed["allowed"]));
    Ok(())
}

fn fails(verdict: &Value) -> bool {
    verdict == "fails" || verdict == "fails-somewhere"
}

fn call(operation: &str, request: &Value) -> Result<Value, String> {
    let answer: Value = podfate_rules::call(operation, &request.to_string()).parse().unwrap();
    require!(answer["error"].is_null(), "{operation} refuses the input: {answer}");
    Ok(answer)
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
