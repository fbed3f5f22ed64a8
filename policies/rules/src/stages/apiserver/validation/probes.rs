//! Probes and lifecycle hooks.

use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use super::errors::Errors;
use super::{Field, network};
use crate::base::prelude::*;
use crate::model::pod::{Pod, Slot};
use crate::model::versions::{Gate, Release};

const ONLY_SIDECARS: &str = "may not be set for init containers without restartPolicy=Always";

pub(super) fn check(pod: &Pod, slot: Slot, api: &Release, errors: &mut Errors) {
    let is_plain_init = slot.is_init && !slot.is_sidecar();
    for (name, probe) in [
        ("livenessProbe", &slot.liveness_probe),
        ("readinessProbe", &slot.readiness_probe),
        ("startupProbe", &slot.startup_probe),
    ] {
        let field = || slot.path().key(name);
        match probe {
            Some(_) if is_plain_init => errors.forbidden(field(), ONLY_SIDECARS),
            Some(probe) => check_probe(probe, name == "readinessProbe", &field, errors),
            None => {}
        }
    }
    let Some(hooks) = &slot.lifecycle else { return };
    for (name, hook) in [("postStart", &hooks.post_start), ("preStop", &hooks.pre_stop)] {
        let field = || path!(slot.path(), lifecycle).key(name);
        match hook {
            Some(_) if is_plain_init => errors.forbidden(field(), ONLY_SIDECARS),
            Some(hook) => {
                check_action(&hook.exec, &hook.http_get, &hook.tcp_socket, hook.sleep.is_some(), &field, errors);
                hook.sleep.iter().for_each(|sleep| check_sleep(sleep.seconds, pod, api, &field, errors));
            }
            None => {}
        }
    }
}

fn check_probe(probe: &v1::Probe, is_readiness: bool, field: Field, errors: &mut Errors) {
    check_action(&probe.exec, &probe.http_get, &probe.tcp_socket, probe.grpc.is_some(), field, errors);
    if let Some(grpc) = &probe.grpc {
        check_port(&IntOrString::Int(grpc.port), &|| path!(field(), grpc.port), errors);
    }
    for (key, number) in [
        ("initialDelaySeconds", probe.initial_delay_seconds),
        ("timeoutSeconds", probe.timeout_seconds),
        ("periodSeconds", probe.period_seconds),
        ("successThreshold", probe.success_threshold),
        ("failureThreshold", probe.failure_threshold),
    ] {
        if let Some(number) = number.filter(|number| *number < 0) {
            errors.invalid_value(field().key(key), &number, "must be greater than or equal to 0");
        }
    }
    if let Some(number) = probe.success_threshold.filter(|number| *number > 1 && !is_readiness) {
        errors.invalid_value(path!(field(), successThreshold), &number, "must be 1");
    }
    let grace = || path!(field(), terminationGracePeriodSeconds);
    match probe.termination_grace_period_seconds {
        Some(seconds) if is_readiness => errors.invalid_value(grace(), &seconds, "must not be set for readinessProbes"),
        Some(seconds @ ..=0) => errors.invalid_value(grace(), &seconds, "must be greater than 0"),
        _ => {}
    }
}

fn check_action(
    exec: &Option<v1::ExecAction>,
    http: &Option<v1::HTTPGetAction>,
    tcp: &Option<v1::TCPSocketAction>,
    has_other: bool,
    field: Field,
    errors: &mut Errors,
) {
    match [exec.is_some(), http.is_some(), tcp.is_some(), has_other].into_iter().filter(|given| *given).count() {
        0 => errors.required(field(), "must specify a handler type"),
        1 => {}
        _ => errors.forbidden(field(), "may not specify more than 1 handler type"),
    }
    if exec.as_ref().is_some_and(|exec| exec.command.items().is_empty()) {
        errors.required(path!(field(), exec.command), "");
    }
    if let Some(http) = http {
        check_port(&http.port, &|| path!(field(), httpGet.port), errors);
        errors.one_of(http.scheme.given(), &["HTTP", "HTTPS"], || path!(field(), httpGet.scheme));
    }
    if let Some(tcp) = tcp {
        check_port(&tcp.port, &|| path!(field(), tcpSocket.port), errors);
    }
}

fn check_port(port: &IntOrString, field: Field, errors: &mut Errors) {
    match port {
        IntOrString::Int(1..=65535) => {}
        IntOrString::Int(number) => errors.invalid_value(field(), number, "must be between 1 and 65535, inclusive"),
        IntOrString::String(name) => errors.format(name, network::port_name, field),
    }
}

fn check_sleep(seconds: i64, pod: &Pod, api: &Release, field: Field, errors: &mut Errors) {
    let grace = pod.spec.termination_grace_period_seconds.unwrap_or_default();
    let (least, bound) =
        if api.enables(Gate::PodLifecycleSleepActionAllowZero) { (0, "non-negative") } else { (1, "greater than 0") };
    if !(least..=grace).contains(&seconds) {
        let detail = format!("must be {bound} and less than terminationGracePeriodSeconds ({grace})");
        errors.invalid_value(path!(field(), sleep), &seconds, &detail);
    }
}
