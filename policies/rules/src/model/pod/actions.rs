//! A container's probes and lifecycle hooks.

use super::{ContainerRef, Pod};
use crate::base::prelude::*;

/// What a probe and a hook have in common.
#[derive(Clone, Copy)]
pub(crate) struct Action<'a> {
    /// The action's key, such as `livenessProbe` or `postStart`.
    pub name: &'static str,
    pub exec: Option<&'a v1::ExecAction>,
    pub http: Option<&'a v1::HTTPGetAction>,
    pub tcp: Option<&'a v1::TCPSocketAction>,
    pub probe: Option<&'a v1::Probe>,
    pub sleep: Option<&'a v1::SleepAction>,
}

impl Action<'_> {
    pub fn path(&self, container: ContainerRef) -> FieldPath {
        if self.probe.is_some() { container.path() } else { path!(container.path(), lifecycle) }.key(self.name)
    }

    /// Whether the pod never starts if this cannot even be tried. The kubelet takes that for no result, not a failure.
    ///
    /// A container that is meant to end still does its work without its startup probe.
    pub fn stops_pod_if_it_errs(&self, pod: &Pod, container: ContainerRef) -> bool {
        let is_meant_to_stay = container.is_sidecar() || pod.spec.restart_policy.text() == "Always";
        self.name == "postStart" || (self.name == "startupProbe" && is_meant_to_stay)
    }

    pub fn effect_of_error(&self, container: ContainerRef) -> &'static str {
        match self.name {
            "postStart" => "The kubelet kills the container each time that it starts.",
            "preStop" => "The container is stopped without its hook.",
            "livenessProbe" => "The probe never gives a result, so it never restarts the container.",
            "startupProbe" if container.is_sidecar() => {
                "The sidecar never counts as started, so no later container starts."
            }
            "startupProbe" => "The container never counts as started, and the pod never becomes ready.",
            _ => "The container runs, and the pod never becomes ready.",
        }
    }

    pub fn event_reason(&self) -> &'static str {
        match self.name {
            "postStart" => "FailedPostStartHook",
            "preStop" => "FailedPreStopHook",
            _ => "Unhealthy",
        }
    }
}

pub(crate) fn actions(container: &v1::Container) -> impl Iterator<Item = Action<'_>> {
    let probes = [
        ("livenessProbe", &container.liveness_probe),
        ("readinessProbe", &container.readiness_probe),
        ("startupProbe", &container.startup_probe),
    ];
    let hooks = container.lifecycle.iter().flat_map(|it| [("postStart", &it.post_start), ("preStop", &it.pre_stop)]);
    let probes = probes.into_iter().filter_map(|(name, probe)| Some(of_probe(name, probe.as_ref()?)));
    probes.chain(hooks.filter_map(|(name, hook)| Some(of_hook(name, hook.as_ref()?))))
}

fn of_probe<'a>(name: &'static str, probe: &'a v1::Probe) -> Action<'a> {
    let (exec, http, tcp) = (probe.exec.as_ref(), probe.http_get.as_ref(), probe.tcp_socket.as_ref());
    Action { name, exec, http, tcp, probe: Some(probe), sleep: None }
}

fn of_hook<'a>(name: &'static str, hook: &'a v1::LifecycleHandler) -> Action<'a> {
    let (exec, http, tcp) = (hook.exec.as_ref(), hook.http_get.as_ref(), hook.tcp_socket.as_ref());
    Action { name, exec, http, tcp, probe: None, sleep: hook.sleep.as_ref() }
}
