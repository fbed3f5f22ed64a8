//! A Job's own fields, also where a CronJob holds them.

mod indexes;
mod policies;

use self::indexes::{completions, refuse_without_indexes};
use super::template_labels::check_match;
use crate::base::json::to_value;
use crate::base::prelude::*;
use crate::base::{names, selector};
use crate::model::controller::Controller;
use crate::model::pod::Pod;
use crate::model::versions::{Gate, KubeComponent};
use crate::model::workload::{JOB_NAME_LABELS, Spec, WorkloadObject};
use crate::stages::apiserver::validation::errors::Errors;
use crate::stages::apiserver::validation::selectors;

const UID_LABELS: [&str; 2] = ["controller-uid", "batch.kubernetes.io/controller-uid"];
const MAX_INDEXED: i32 = 100_000;
const MAX_FOR_MANY_COMPLETIONS: i32 = 10_000;
const MAX_MANAGER_NAME: usize = 63;

pub(super) fn check(workload: &WorkloadObject, template: &Pod, api: &KubeComponent, errors: &mut Errors) {
    let (spec, field) = (&workload.spec, || workload.source.spec());
    for (number, key) in [
        (spec.parallelism, "parallelism"),
        (spec.completions, "completions"),
        (Some(spec.backoff_limit), "backoffLimit"),
        (Some(spec.ttl_seconds_after_finished), "ttlSecondsAfterFinished"),
        (spec.backoff_limit_per_index, "backoffLimitPerIndex"),
        (spec.max_failed_indexes, "maxFailedIndexes"),
    ] {
        errors.not_negative(number.unwrap_or_default(), || field().key(key));
    }
    errors.not_negative(spec.active_deadline_seconds, || path!(field(), activeDeadlineSeconds));
    errors.one_of(spec.completion_mode.as_deref(), &["NonIndexed", "Indexed"], || path!(field(), completionMode));
    check_indexes(workload, &field, errors);
    if let Some(manager) = &spec.managed_by
        && api.enables(Gate::JobManagedBy)
    {
        errors.require_format(manager, domain_prefixed_path, || path!(field(), managedBy));
        if manager.len() > MAX_MANAGER_NAME {
            errors.too_long(path!(field(), managedBy), MAX_MANAGER_NAME);
        }
    }
    policies::check(workload, template, api, errors);
    check_restart_policy(spec, template, &|| path!(field(), template.spec.restartPolicy), errors);
    check_selector(workload, template, errors);
}

fn check_indexes(workload: &WorkloadObject, field: LazyPath, errors: &mut Errors) {
    let spec = &workload.spec;
    if spec.max_failed_indexes.is_some() && spec.backoff_limit_per_index.is_none() {
        errors.required(path!(field(), backoffLimitPerIndex), "when maxFailedIndexes is specified");
    }
    if !spec.is_indexed() {
        for (number, key) in
            [(spec.backoff_limit_per_index, "backoffLimitPerIndex"), (spec.max_failed_indexes, "maxFailedIndexes")]
        {
            number.iter().for_each(|number| refuse_without_indexes(field().key(key), number, errors));
        }
        return;
    }
    let Some(completions) = completions(workload) else {
        errors.required(path!(field(), completions), "when completion mode is Indexed");
        return errors.last_depends_on([path!(completionMode)]);
    };
    let is_large = completions > MAX_INDEXED && spec.backoff_limit_per_index.is_some();
    let most = if is_large { MAX_FOR_MANY_COMPLETIONS } else { MAX_INDEXED };
    if let Some(count) = spec.parallelism.filter(|count| *count > most) {
        let detail = format!("must be less than or equal to {most} when completion mode is Indexed");
        errors.invalid_value(path!(field(), parallelism), &count, &detail);
        errors.last_depends_on([path!(completionMode)]);
    }
    let field = || path!(field(), maxFailedIndexes);
    match spec.max_failed_indexes {
        Some(count) if count > completions => {
            errors.invalid_value(field(), &count, "must be less than or equal to completions")
        }
        Some(count) if count > most => {
            errors.invalid_value(field(), &count, &format!("must be less than or equal to {most}"))
        }
        None if is_large => {
            errors.required(field(), &format!("must be specified when completions is above {MAX_INDEXED}"));
        }
        _ => {}
    }
}

fn domain_prefixed_path(text: &str) -> Option<&'static str> {
    let is_path_byte = |byte: u8| byte.is_ascii_alphanumeric() || b"/-._~%!$&'()*+,;=:".contains(&byte);
    match text.split_once('/') {
        Some((host, path)) if !host.is_empty() && !path.is_empty() => {
            names::dns_subdomain(host).or((!path.bytes().all(is_path_byte)).then_some("must be a valid HTTP path"))
        }
        _ => Some(r#"must be a domain-prefixed path (such as "acme.io/foo")"#),
    }
}

fn check_restart_policy(spec: &Spec, template: &Pod, field: LazyPath, errors: &mut Errors) {
    match template.spec.restart_policy.given().unwrap_or("Always") {
        "Always" => {
            errors.required(field(), r#"valid values: "OnFailure", "Never""#);
            errors.fix_last(|_| "Set restartPolicy to OnFailure or Never.".into());
        }
        "OnFailure" if spec.pod_failure_policy.is_some() => {
            errors.invalid(field(), "OnFailure", r#"only "Never" is supported when podFailurePolicy is specified"#);
        }
        _ => {}
    }
}

fn check_selector(workload: &WorkloadObject, template: &Pod, errors: &mut Errors) {
    const GENERATED: &str = "`selector` will be auto-generated";
    let field = || path!(workload.source.spec(), selector);
    if workload.controller() == Controller::CronJob {
        if let Some(selector) = &workload.selector {
            errors.invalid_value(field(), &to_value(selector), GENERATED);
            errors.last_depends_on([path!(manualSelector)]);
        }
        if workload.spec.manual_selector {
            errors.unsupported(path!(workload.source.spec(), manualSelector), "true", &["nil", "false"]);
        }
        return;
    }
    selectors::check(&workload.selector, &field, errors);
    if workload.spec.manual_selector && workload.selector.is_none() {
        errors.required(field(), "");
    }
    // A stored Job has the selector and the labels that the server made for it.
    if !workload.spec.manual_selector && !workload.is_stored() {
        check_generated(workload, template, errors);
    }
    if workload.spec.manual_selector || !workload.is_stored() {
        check_match(workload, template, errors);
    }
}

fn check_generated(workload: &WorkloadObject, template: &Pod, errors: &mut Errors) {
    const REMOVE: &str = "Remove it, since the API server sets it. A Job that was exported from a cluster has it.";
    for (key, value) in template.metadata.labels.entries() {
        let field = || path!(spec.template.metadata.labels[key]);
        if JOB_NAME_LABELS.contains(&key.as_str()) && *value != workload.name {
            errors.invalid(field(), value, &format!("must be '{}'", workload.name));
            errors.fix_last(|_| REMOVE.into());
        } else if UID_LABELS.contains(&key.as_str()) {
            errors.invalid(field(), value, "must be the Job's uid");
            errors.fix_last(|_| REMOVE.into());
        }
    }
    let generated = |key: &str| JOB_NAME_LABELS.contains(&key).then_some(&workload.name);
    if let Some(selector) = workload.selector.as_ref().filter(|selector| !selector::matches(selector, generated)) {
        errors.invalid_value(path!(spec.selector), &to_value(selector), "`selector` not auto-generated");
        errors.last_depends_on([path!(manualSelector)]);
        errors.fix_last(|_| "Remove the selector, or set manualSelector: true.".into());
    }
}
