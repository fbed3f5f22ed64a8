//! Volumes are set up before there is a sandbox, so a missing source holds the whole pod back.

mod empty_dir;
pub(super) mod files;
pub(super) mod host_path;
pub(super) mod modes;
pub(super) mod persistent;
pub(super) mod plugins;

use super::paths;
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::model::{Denial, Example, Finding, Outcome, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static SET_UP: Rule = Rule {
    id: "volume-setup-fails",
    source: Source::Kubelet,
    summary: "A volume's ConfigMap, Secret, key, claim, container, medium or host path is missing, or of the wrong type.",
    help: "
        The kubelet sets up every volume that a container uses before it makes the pod's sandbox, and the API server
        does not check what a volume refers to. One volume that cannot be set up keeps the whole pod in
        ContainerCreating, with a FailedMount event. Create what is missing, correct its name, or mark the source
        `optional`. An object that was not given counts as missing only if podfate is told so, for example by
        `--complete`.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          containers: [{name: app, image: app, volumeMounts: [{name: config, mountPath: /etc/app}]}]
          volumes:
            - name: config
              configMap:
                name: settings
                items: [{key: app.yml, path: app.yaml}]  # wrong
                items: [{key: app.yaml, path: app.yaml}]  # right
        ---
        {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {app.yaml: debug}}
        ",
    ),
    upstream: Some("kubernetes/pkg/volume/util/operationexecutor/operation_generator.go: GenerateMountVolumeFunc"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(sync: &mut PodSync) {
    modes::check(sync);
    for (index, volume) in sync.pod.used_volumes() {
        let field = || path!(spec.volumes[index]);
        let bound = persistent::bound_to(sync, volume);
        let without_plugin = plugins::removed(volume, bound, &sync.node.kubelet, &field);
        let halt = |sync: &mut PodSync, error: Finding| sync.halt(Outcome::SandboxError, error.reason("FailedMount"));
        if let Some(error) = without_plugin {
            halt(sync, error);
        }
        if let Some(error) = set_up(sync, volume, &field) {
            halt(sync, error);
        }
    }
    persistent::check_names(sync);
}

fn set_up(sync: &mut PodSync, volume: &v1::Volume, field: LazyPath) -> Option<Finding> {
    if let Some(claim) = &volume.persistent_volume_claim {
        let message = persistent::claim_error(sync, &volume.name, &claim.claim_name, field)?;
        let error = SET_UP.error(path!(field(), persistentVolumeClaim.claimName), message);
        return Some(error.of_failed_lookup().fix("Create the claim."));
    }
    let mut dependencies = Vec::new();
    let (cause, fix) = if let Some(host) = &volume.host_path {
        (host_path::error(sync, host, field)?, host_path::fix(sync.node.os, host))
    } else if let Some(source) = &volume.empty_dir {
        (empty_dir::error(sync.pod, source.medium.text())?, empty_dir::FIX)
    } else {
        (files::error(sync, volume, field, &mut dependencies)?, files::FIX)
    };
    let message = format!("MountVolume.SetUp failed for volume {} : {cause}", quote(&volume.name));
    Some(SET_UP.error(field(), message).depending_on(dependencies).fix(fix))
}

/// The directory on the node that holds a volume.
pub(super) fn directory(sync: &PodSync, volume: &v1::Volume) -> String {
    let (pod, node) = (sync.pod, sync.node);
    let managed = |plugin: &str, name: &str| {
        paths::in_pod_dir(&node, pod, &["volumes", &format!("kubernetes.io~{plugin}"), name])
    };
    let plugins = [
        (volume.empty_dir.is_some(), "empty-dir"),
        (volume.config_map.is_some(), "configmap"),
        (volume.secret.is_some(), "secret"),
        (volume.downward_api.is_some(), "downward-api"),
        (volume.projected.is_some(), "projected"),
        (volume.nfs.is_some(), "nfs"),
    ];
    if let Some((_, plugin)) = plugins.into_iter().find(|(is_source, _)| *is_source) {
        return managed(plugin, &volume.name);
    }
    let persistent = persistent::bound_to(sync, volume);
    let name = persistent.map_or(volume.name.as_str(), |it| it.metadata.name.text());
    let spec = persistent.and_then(|it| it.spec.as_ref());
    match (volume.host_path.as_ref().or(spec.and_then(|it| it.host_path.as_ref())), spec) {
        (Some(host), _) => host.path.clone(),
        // The plugin links the volume's own path, `D:` included, into the pod's directory.
        (_, Some(spec)) if spec.local.is_some() => managed("local-volume", name),
        (_, Some(spec)) if spec.nfs.is_some() => managed("nfs", name),
        _ => managed("csi", &format!("{name}/mount")),
    }
}
