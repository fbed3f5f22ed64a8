//! A container's fields behind feature gates.

use super::dropper::{Dropper, never};
use crate::base::prelude::*;
use crate::model::versions::Gate;

pub(super) fn drop_disabled(dropper: &mut Dropper, container: &mut v1::Container, is_init: bool, at: LazyPath) {
    let is_sidecar = is_init && container.restart_policy.text() == "Always";
    // Before the gate existed, any other container-level policy was refused and not dropped.
    if is_sidecar || dropper.api.can_set(Gate::ContainerRestartRules) {
        let gate = if is_sidecar { Gate::SidecarContainers } else { Gate::ContainerRestartRules };
        dropper.drop(gate, &mut container.restart_policy, never, || path!(at(), restartPolicy));
    }
    let rules = &mut container.restart_policy_rules;
    dropper.drop(Gate::ContainerRestartRules, rules, Vec::is_empty, || path!(at(), restartPolicyRules));
    let resize = &mut container.resize_policy;
    dropper.drop(Gate::InPlacePodVerticalScaling, resize, Vec::is_empty, || path!(at(), resizePolicy));
    if let Some(context) = &mut container.security_context {
        let field = || path!(at(), securityContext.procMount);
        dropper.drop(Gate::ProcMountType, &mut context.proc_mount, |it| it == "Default", field);
        let field = || path!(at(), securityContext.appArmorProfile);
        dropper.drop(Gate::AppArmorFields, &mut context.app_armor_profile, never, field);
    }
    if let Some(resources) = &mut container.resources {
        dropper.drop(Gate::DynamicResourceAllocation, &mut resources.claims, Vec::is_empty, || {
            path!(at(), resources.claims)
        });
    }
    drop_in_probes(dropper, container, at);
    container.lifecycle.iter_mut().for_each(|hooks| drop_in_hooks(dropper, hooks, &|| path!(at(), lifecycle)));
    for (index, mount) in container.volume_mounts.iter_mut().flatten().enumerate() {
        let field = || path!(at(), volumeMounts[index].recursiveReadOnly);
        dropper.drop(Gate::RecursiveReadOnlyMounts, &mut mount.recursive_read_only, |it| it != "Enabled", field);
        let field = || path!(at(), volumeMounts[index].bindMountOptions);
        dropper.drop(Gate::VolumeBindMountOptions, &mut mount.bind_mount_options, Vec::is_empty, field);
    }
    for (index, variable) in container.env.iter_mut().flatten().enumerate() {
        if let Some(from) = &mut variable.value_from {
            dropper
                .drop(Gate::EnvFiles, &mut from.file_key_ref, never, || path!(at(), env[index].valueFrom.fileKeyRef));
        }
    }
}

fn drop_in_probes(dropper: &mut Dropper, container: &mut v1::Container, at: LazyPath) {
    for (key, probe) in [
        ("livenessProbe", &mut container.liveness_probe),
        ("readinessProbe", &mut container.readiness_probe),
        ("startupProbe", &mut container.startup_probe),
    ] {
        let Some(probe) = probe else { continue };
        drop_protocol(dropper, &mut probe.http_get, &|| at().key(key));
        if let Some(grpc) = &mut probe.grpc {
            let field = || path!(at().key(key), grpc.mode);
            dropper.drop(Gate::GRPCContainerProbeTLS, &mut grpc.mode, |mode| mode == "Plaintext", field);
        }
    }
}

fn drop_in_hooks(dropper: &mut Dropper, hooks: &mut v1::Lifecycle, at: LazyPath) {
    dropper.drop(Gate::ContainerStopSignals, &mut hooks.stop_signal, never, || path!(at(), stopSignal));
    for (key, hook) in [("postStart", &mut hooks.post_start), ("preStop", &mut hooks.pre_stop)] {
        let Some(handler) = hook else { continue };
        drop_protocol(dropper, &mut handler.http_get, &|| at().key(key));
        let sleeps = handler.sleep.is_some();
        dropper.drop(Gate::PodLifecycleSleepAction, &mut handler.sleep, never, || path!(at().key(key), sleep));
        hook.take_if(|rest| sleeps && *rest == v1::LifecycleHandler::default());
    }
}

fn drop_protocol(dropper: &mut Dropper, request: &mut Option<v1::HTTPGetAction>, at: LazyPath) {
    if let Some(request) = request {
        dropper.drop(
            Gate::H2CContainerProbe,
            &mut request.protocol,
            |it| it == "HTTP1",
            || path!(at(), httpGet.protocol),
        );
    }
}
