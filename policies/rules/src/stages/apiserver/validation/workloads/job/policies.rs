//! When a Job fails, succeeds and replaces a pod.

use k8s_openapi::api::batch::v1::{
    PodFailurePolicyOnExitCodesRequirement as ExitCodes, PodFailurePolicyRule, SuccessPolicyRule,
};

use super::indexes::{completions, refuse_without_indexes};
use crate::base::go::quote;
use crate::base::json::to_value;
use crate::base::names;
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::versions::{Gate, KubeComponent};
use crate::model::workload::WorkloadObject;
use crate::stages::apiserver::validation::errors::Errors;

const ACTIONS: &[&str] = &["Count", "FailIndex", "FailJob", "Ignore"];
const MAX_RULES: usize = 20;
const MAX_EXIT_CODES: usize = 255;

pub(super) fn check(workload: &WorkloadObject, template: &Pod, api: &KubeComponent, errors: &mut Errors) {
    let (spec, field) = (&workload.spec, || workload.source.spec());
    if let Some(policy) = &spec.pod_failure_policy {
        let rules = || path!(field(), podFailurePolicy.rules);
        errors.at_most(policy.rules.len(), MAX_RULES, rules);
        for (index, rule) in policy.rules.iter().enumerate() {
            check_failure_rule(rule, workload, template, &|| rules().then(index), errors);
        }
    }
    if let Some(policy) = &spec.success_policy
        && api.enables(Gate::JobSuccessPolicy)
    {
        let rules = || path!(field(), successPolicy.rules);
        if !spec.is_indexed() {
            refuse_without_indexes(path!(field(), successPolicy), &to_value(policy), errors);
        } else if policy.rules.is_empty() {
            errors.required(rules(), "at least one rules must be specified when the successPolicy is specified");
        } else if let Some(completions) = completions(workload) {
            errors.at_most(policy.rules.len(), MAX_RULES, rules);
            for (index, rule) in policy.rules.iter().enumerate() {
                check_success_rule(rule, completions, &|| rules().then(index), errors);
            }
        }
    }
    let policies: &[&str] =
        if spec.pod_failure_policy.is_some() { &["Failed"] } else { &["Failed", "TerminatingOrFailed"] };
    errors.one_of(spec.pod_replacement_policy.as_deref(), policies, || path!(field(), podReplacementPolicy));
}

fn check_failure_rule(
    rule: &PodFailurePolicyRule,
    workload: &WorkloadObject,
    template: &Pod,
    field: LazyPath,
    errors: &mut Errors,
) {
    let action = || path!(field(), action);
    match rule.action.as_str() {
        "" => errors.required(action(), r#"valid values: ["Count" "FailIndex" "FailJob" "Ignore"]"#),
        "FailIndex" if workload.spec.backoff_limit_per_index.is_none() => {
            errors.invalid(action(), "FailIndex", "requires the backoffLimitPerIndex to be set");
        }
        other => errors.one_of(Some(other), ACTIONS, action),
    }
    if let Some(codes) = &rule.on_exit_codes {
        check_exit_codes(codes, template, &|| path!(field(), onExitCodes), errors);
    }
    let conditions = rule.on_pod_conditions.items();
    errors.at_most(conditions.len(), MAX_RULES, || path!(field(), onPodConditions));
    for (index, condition) in conditions.iter().enumerate() {
        let field = || path!(field(), onPodConditions[index]);
        errors.format(&condition.type_, names::qualified_name, || path!(field(), type));
        errors.one_of(condition.status.given(), &["False", "True", "Unknown"], || path!(field(), status));
    }
    match (rule.on_exit_codes.is_some(), conditions.is_empty()) {
        (true, false) => {
            errors.invalid_value(field(), &"specifying both OnExitCodes and OnPodConditions is not supported", "")
        }
        (false, true) => {
            errors.invalid_value(field(), &"specifying one of OnExitCodes and OnPodConditions is required", "")
        }
        _ => {}
    }
}

fn check_exit_codes(codes: &ExitCodes, template: &Pod, field: LazyPath, errors: &mut Errors) {
    match codes.operator.as_str() {
        "" => errors.required(path!(field(), operator), r#"valid values: ["In" "NotIn"]"#),
        other => errors.one_of(Some(other), &["In", "NotIn"], || path!(field(), operator)),
    }
    if let Some(name) = &codes.container_name
        && template.containers().all(|container| container.name != *name)
    {
        let detail = "must be one of the container or initContainer names in the pod template";
        errors.invalid(path!(field(), containerName), name, detail);
        errors.last_depends_on([path!(name)]);
    }
    let (values, field, mut seen) = (&codes.values, || path!(field(), values), BTreeSet::new());
    if values.is_empty() {
        errors.invalid_value(field(), &"null", "at least one value is required");
    }
    errors.at_most(values.len(), MAX_EXIT_CODES, field);
    for (index, value) in values.iter().enumerate() {
        if *value == 0 && codes.operator == "In" {
            errors.invalid_value(field().then(index), &0, "must not be 0 for the In operator");
        }
        if !seen.insert(value) {
            errors.duplicate(field().then(index), &value.to_string());
        }
    }
    if !values.is_sorted() {
        errors.invalid_value(field(), &to_value(values), "must be ordered");
    }
}

fn check_success_rule(rule: &SuccessPolicyRule, completions: i32, field: LazyPath, errors: &mut Errors) {
    if rule.succeeded_count.is_none() && rule.succeeded_indexes.is_none() {
        errors.required(field(), "at least one of succeededCount or succeededIndexes must be specified");
    }
    let listed = rule.succeeded_indexes.as_ref().map(|text| {
        count_indexes(text, completions).unwrap_or_else(|cause| {
            errors.invalid(path!(field(), succeededIndexes), text, &format!("error parsing succeededIndexes: {cause}"));
            i32::MAX
        })
    });
    let Some(count) = rule.succeeded_count else { return };
    errors.not_negative(count, || path!(field(), succeededCount));
    for (most, what) in [
        (Some(completions), "the number of specified completions"),
        (listed, "the number of indexes in the specified succeededIndexes field"),
    ] {
        if let Some(most) = most.filter(|most| count > *most) {
            let detail = format!("must be less than or equal to {most} ({what})");
            errors.invalid_value(path!(field(), succeededCount), &count, &detail);
        }
    }
}

/// How many indexes a list such as `0,2-3` names.
fn count_indexes(text: &str, completions: i32) -> Result<i32, String> {
    let index = |text: &str| match text.parse::<i32>() {
        Ok(index) if index < completions => Ok(index),
        Ok(_) => Err(format!("too large index: {}", quote(text))),
        Err(_) => Err(format!("cannot convert string to integer for index: {}", quote(text))),
    };
    let (mut count, mut previous) = (0, -1);
    if text.is_empty() {
        return Ok(count);
    }
    for interval in text.split(',') {
        let (first, last) = match interval.split_once('-') {
            Some((first, last)) => (index(first)?, Some(index(last)?)),
            None => (index(interval)?, None),
        };
        for next in [first].into_iter().chain(last) {
            if next <= previous {
                return Err(format!("non-increasing order, previous: {previous}, current: {next}"));
            }
            previous = next;
        }
        count += previous - first + 1;
    }
    Ok(count)
}
