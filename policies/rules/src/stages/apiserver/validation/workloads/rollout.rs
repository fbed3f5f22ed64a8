//! The replicas and update strategies of workloads whose pods last.

use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use crate::base::prelude::*;
use crate::model::controller::Controller;
use crate::model::versions::{Gate, KubeComponent};
use crate::model::workload::{Share, Spec, Strategy, WorkloadObject};
use crate::stages::apiserver::validation::errors::Errors;

const DEFAULT_PROGRESS_DEADLINE: i32 = 600;

pub(super) fn check(workload: &WorkloadObject, api: &KubeComponent, errors: &mut Errors) {
    let spec = &workload.spec;
    errors.not_negative(spec.replicas.unwrap_or_default(), || path!(spec.replicas));
    errors.not_negative(spec.min_ready_seconds, || path!(spec.minReadySeconds));
    match workload.controller() {
        Controller::Deployment => check_deployment(spec, errors),
        Controller::DaemonSet => check_daemon_set(spec, errors),
        Controller::StatefulSet => check_stateful_set(&spec.update_strategy, api, errors),
        _ => {}
    }
}

fn check_deployment(spec: &Spec, errors: &mut Errors) {
    errors.not_negative(spec.revision_history_limit, || path!(spec.revisionHistoryLimit));
    let deadline = spec.progress_deadline_seconds.unwrap_or(DEFAULT_PROGRESS_DEADLINE);
    if deadline <= spec.min_ready_seconds {
        errors.invalid_value(path!(spec.progressDeadlineSeconds), &deadline, "must be greater than minReadySeconds");
    }
    let field = || path!(spec.strategy.rollingUpdate);
    match (spec.strategy.r#type.as_str(), &spec.strategy.rolling_update) {
        ("Recreate", Some(_)) => errors.forbidden(field(), "may not be specified when strategy `type` is 'Recreate'"),
        ("" | "RollingUpdate", Some(update)) => {
            let unavailable = share(&update.max_unavailable, true, &|| path!(field(), maxUnavailable), errors);
            let surge = share(&update.max_surge, false, &|| path!(field(), maxSurge), errors);
            if unavailable.is_some_and(Share::is_zero) && surge.is_some_and(Share::is_zero) {
                errors.invalid_value(path!(field(), maxUnavailable), &0, "may not be 0 when `maxSurge` is 0");
            }
        }
        ("" | "RollingUpdate" | "Recreate", None) => {}
        (other, _) => errors.unsupported(path!(spec.strategy), other, &["Recreate", "RollingUpdate"]),
    }
}

fn check_daemon_set(spec: &Spec, errors: &mut Errors) {
    errors.not_negative(spec.revision_history_limit, || path!(spec.revisionHistoryLimit));
    let field = || path!(spec.updateStrategy.rollingUpdate);
    match (spec.update_strategy.r#type.as_str(), &spec.update_strategy.rolling_update) {
        ("" | "RollingUpdate", Some(update)) => {
            let unavailable = share(&update.max_unavailable, true, &|| path!(field(), maxUnavailable), errors);
            let surge = share(&update.max_surge, true, &|| path!(field(), maxSurge), errors);
            match (unavailable.is_some_and(Share::is_zero), &update.max_surge) {
                (false, Some(written)) if surge.is_some_and(|surge| !surge.is_zero()) => {
                    let detail = "may not be set when maxUnavailable is non-zero";
                    errors.invalid_value(path!(field(), maxSurge), &crate::base::json::to_value(written), detail);
                }
                (true, _) if surge.is_none_or(Share::is_zero) => {
                    errors.required(path!(field(), maxUnavailable), "cannot be 0 when maxSurge is 0");
                }
                _ => {}
            }
        }
        ("" | "RollingUpdate" | "OnDelete", _) => {}
        (other, _) => errors.unsupported(path!(spec.updateStrategy), other, &["RollingUpdate", "OnDelete"]),
    }
}

fn check_stateful_set(strategy: &Strategy, api: &KubeComponent, errors: &mut Errors) {
    let field = || path!(spec.updateStrategy.rollingUpdate);
    let kind = match strategy.r#type.as_str() {
        // It has no settings either.
        "Recreate" if api.enables(Gate::StatefulSetRecreateStrategy) => "OnDelete",
        kind => kind,
    };
    match (kind, &strategy.rolling_update) {
        ("OnDelete", Some(_)) => {
            errors.invalid_value(field(), &"{}", "only allowed for updateStrategy 'RollingUpdate'")
        }
        ("" | "RollingUpdate", Some(update)) => {
            errors.not_negative(update.partition, || path!(field(), partition));
            let field = || path!(field(), maxUnavailable);
            if api.enables(Gate::MaxUnavailableStatefulSet)
                && share(&update.max_unavailable, true, &field, errors).is_some_and(Share::is_zero)
            {
                errors.invalid_value(field(), &0, "cannot be 0");
            }
        }
        ("" | "RollingUpdate" | "OnDelete", None) => {}
        (other, _) => errors.invalid(path!(spec.updateStrategy), other, "must be 'RollingUpdate' or 'OnDelete'"),
    }
}

/// The share, if it is given and well formed. One that `is_capped` may not pass 100%.
fn share(value: &Option<IntOrString>, is_capped: bool, field: LazyPath, errors: &mut Errors) -> Option<Share> {
    let value = value.as_ref()?;
    let share = Share::read(value);
    match (share, value) {
        (Some(Share::Count(count)), _) => errors.not_negative(count, field),
        (Some(Share::Percent(101..)), IntOrString::String(text)) if is_capped => {
            errors.invalid(field(), text, "must not be greater than 100%");
        }
        (None, IntOrString::String(text)) => {
            errors.invalid(field(), text, "a valid percent string must be a numeric string followed by an ending '%'");
        }
        _ => {}
    }
    share
}
