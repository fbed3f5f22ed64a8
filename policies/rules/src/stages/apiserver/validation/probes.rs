//! Probes and lifecycle hooks.

use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use super::errors::Errors;
use super::network;
use crate::base::prelude::*;
use crate::model::pod::actions::{Action, actions};
use crate::model::pod::{ContainerRef, Pod};
use crate::model::versions::{Gate, KubeComponent};

const ONLY_SIDECARS: &str = "may not be set for init containers without restartPolicy=Always";

pub(super) fn check(pod: &Pod, container: ContainerRef, api: &KubeComponent, errors: &mut Errors) {
    let is_plain_init = container.is_init && !container.is_sidecar();
    if is_plain_init && container.lifecycle.is_some() {
        errors.forbidden(path!(container.path(), lifecycle), ONLY_SIDECARS);
    }
    for action in actions(container.spec) {
        let field = || action.path(container);
        match action.probe {
            Some(_) if is_plain_init => errors.forbidden(field(), ONLY_SIDECARS),
            None if is_plain_init => {}
            probe => {
                check_handler(action, &field, errors);
                probe.iter().for_each(|probe| check_probe(probe, action.name == "readinessProbe", &field, errors));
                action.sleep.iter().for_each(|sleep| check_sleep(sleep.seconds, pod, api, &field, errors));
            }
        }
    }
}

fn check_probe(probe: &v1::Probe, is_readiness: bool, field: LazyPath, errors: &mut Errors) {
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
        errors.not_negative(number.unwrap_or_default(), || field().key(key));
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

fn check_handler(action: Action, field: LazyPath, errors: &mut Errors) {
    let handlers = [
        ("exec", action.exec.is_some()),
        ("httpGet", action.http.is_some()),
        ("tcpSocket", action.tcp.is_some()),
        ("grpc", action.probe.is_some_and(|probe| probe.grpc.is_some())),
        ("sleep", action.sleep.is_some()),
    ];
    let mut given = handlers.into_iter().filter(|(_, is_given)| *is_given);
    if given.next().is_none() {
        errors.required(field(), "must specify a handler type");
    }
    given.for_each(|(key, _)| errors.forbidden(field().key(key), "may not specify more than 1 handler type"));
    if action.exec.is_some_and(|exec| exec.command.items().is_empty()) {
        errors.required(path!(field(), exec.command), "");
    }
    if let Some(http) = action.http {
        check_port(&http.port, &|| path!(field(), httpGet.port), errors);
        errors.one_of(http.scheme.given(), &["HTTP", "HTTPS"], || path!(field(), httpGet.scheme));
        for header in http.http_headers.items() {
            errors.format(&header.name, header_name, || path!(field(), httpGet.httpHeaders));
        }
    }
    if let Some(tcp) = action.tcp {
        check_port(&tcp.port, &|| path!(field(), tcpSocket.port), errors);
    }
}

fn header_name(name: &str) -> Option<&'static str> {
    let is_valid = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    (!is_valid).then_some("a valid HTTP header must consist of alphanumeric characters or '-'")
}

pub(super) fn check_port(port: &IntOrString, field: LazyPath, errors: &mut Errors) {
    match port {
        IntOrString::Int(1..=65535) => {}
        IntOrString::Int(number) => errors.invalid_value(field(), number, "must be between 1 and 65535, inclusive"),
        IntOrString::String(name) => errors.format(name, network::port_name, field),
    }
}

fn check_sleep(seconds: i64, pod: &Pod, api: &KubeComponent, field: LazyPath, errors: &mut Errors) {
    let grace = pod.spec.termination_grace_period_seconds.unwrap_or_default();
    let (least, bound) =
        if api.enables(Gate::PodLifecycleSleepActionAllowZero) { (0, "non-negative") } else { (1, "greater than 0") };
    if !(least..=grace).contains(&seconds) {
        let detail = format!("must be {bound} and less than terminationGracePeriodSeconds ({grace})");
        errors.invalid_value(path!(field(), sleep), &seconds, &detail);
    }
}
