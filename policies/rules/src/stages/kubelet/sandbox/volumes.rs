//! Volumes are set up before there is a sandbox, so a missing source holds the whole pod back.

use super::{paths, volume_plugins};
use crate::base::go::{self, quote};
use crate::base::prelude::*;
use crate::cluster::{Data, Machine};
use crate::model::{Outcome, Rule, Source};
use crate::stages::kubelet::trial::Trial;

pub(crate) static SET_UP: Rule = Rule {
    id: "volume-setup-fails",
    source: Source::Kubelet,
    summary: "A volume's ConfigMap, Secret, key, claim, container, medium or host path is missing, or of the wrong type.",
    ..Rule::UNDESCRIBED
};

/// Published to every namespace, so it exists even when nobody gave it.
const ROOT_CA: &str = "kube-root-ca.crt";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ObjectKind {
    ConfigMap,
    Secret,
}

/// What is known of a ConfigMap or Secret.
pub(super) enum Lookup<'a> {
    Found(&'a Data),
    Assumed,
    /// With the API's not-found text.
    Missing(String),
}

impl ObjectKind {
    pub fn kind(self) -> &'static str {
        if self == Self::ConfigMap { "ConfigMap" } else { "Secret" }
    }

    pub fn given<'a>(self, trial: &Trial<'a>, name: &str) -> Option<&'a Data> {
        let objects = &trial.cluster.objects;
        if self == Self::ConfigMap { &objects.config_maps } else { &objects.secrets }.get(trial.pod.namespace(), name)
    }

    pub fn look_up<'a>(self, trial: &mut Trial<'a>, name: &str, field: impl FnOnce() -> String) -> Lookup<'a> {
        match self.given(trial, name) {
            Some(data) => Lookup::Found(data),
            None if name != ROOT_CA && trial.is_missing(self.kind(), name, field) => {
                Lookup::Missing(format!("{} {} not found", self.kind().to_lowercase(), quote(name)))
            }
            None => Lookup::Assumed,
        }
    }
}

/// A ConfigMap or Secret whose keys become a volume's files.
pub(super) struct Projection<'a> {
    pub source: ObjectKind,
    pub name: &'a str,
    pub items: &'a [v1::KeyToPath],
    is_optional: bool,
}

pub(super) fn projections(volume: &v1::Volume) -> Vec<Projection<'_>> {
    fn of<'a>(
        source: ObjectKind,
        name: &'a str,
        items: &'a Option<Vec<v1::KeyToPath>>,
        optional: Option<bool>,
    ) -> Projection<'a> {
        Projection { source, name, items: items.items(), is_optional: optional.on() }
    }
    let config_map = volume.config_map.iter().map(|it| of(ObjectKind::ConfigMap, &it.name, &it.items, it.optional));
    let secret = volume.secret.iter().map(|it| of(ObjectKind::Secret, it.secret_name.text(), &it.items, it.optional));
    let projected = volume.projected.iter().flat_map(|it| it.sources.items()).flat_map(|source| {
        let config_map = source.config_map.iter().map(|it| of(ObjectKind::ConfigMap, &it.name, &it.items, it.optional));
        config_map.chain(source.secret.iter().map(|it| of(ObjectKind::Secret, &it.name, &it.items, it.optional)))
    });
    config_map.chain(secret).chain(projected).collect()
}

pub(super) fn check(trial: &mut Trial) {
    for (index, volume) in trial.pod.used_volumes() {
        let field = || format!("spec.volumes[{index}]");
        let persistent = persistent_volume(trial, volume);
        if let Some(finding) = volume_plugins::removed(volume, persistent, &trial.node.kubelet, &field) {
            trial.halt(Outcome::SandboxError, finding.reason("FailedMount"));
        }
        let set_up = |cause: &str| format!("MountVolume.SetUp failed for volume {} : {cause}", quote(&volume.name));
        let (message, fix) = if let Some(host) = &volume.host_path {
            let fix = if paths::has_backstep(trial.node.os, &host.path) {
                "Write the path without .. in it."
            } else {
                "Create the path on the node, or change the volume's type."
            };
            (host_path_error(trial, host, &field).map(|cause| set_up(&cause)), fix)
        } else if let Some(claim) = &volume.persistent_volume_claim {
            (claim_error(trial, &volume.name, &claim.claim_name, &field), "Create the claim.")
        } else if let Some(empty_dir) = &volume.empty_dir {
            let cause = volume_plugins::empty_dir_error(trial.pod, empty_dir.medium.text());
            let fix =
                "The medium is Memory, or HugePages-SIZE with a request for hugepages-SIZE. Without one it is disk.";
            (cause.map(|cause| set_up(&cause)), fix)
        } else {
            let causes = file_errors(trial, volume, &field);
            let causes: Vec<&str> = causes.iter().map(String::as_str).collect();
            (
                (!causes.is_empty()).then(|| set_up(&go::aggregate(&causes))),
                "Create what is missing, or mark the source optional.",
            )
        };
        if let Some(message) = message {
            trial.halt(Outcome::SandboxError, SET_UP.error(field(), message).reason("FailedMount").fix(fix));
        }
    }
}

/// In the order of the volume's sources.
fn file_errors(trial: &mut Trial, volume: &v1::Volume, field: &dyn Fn() -> String) -> Vec<String> {
    let (pod, mut objects) = (trial.pod, projections(volume).into_iter());
    let mut errors =
        volume.downward_api.as_ref().map_or(Vec::new(), |it| volume_plugins::downward_errors(pod, &it.items));
    for source in volume.projected.iter().flat_map(|it| it.sources.items()) {
        errors.extend(source.downward_api.iter().flat_map(|it| volume_plugins::downward_errors(pod, &it.items)));
        let count = usize::from(source.config_map.is_some()) + usize::from(source.secret.is_some());
        errors.extend(objects.by_ref().take(count).filter_map(|it| projection_error(trial, &it, field)));
    }
    errors.extend(objects.filter_map(|it| projection_error(trial, &it, field)));
    errors
}

fn projection_error(trial: &mut Trial, projection: &Projection, field: &dyn Fn() -> String) -> Option<String> {
    if projection.is_optional {
        return None;
    }
    let key = match projection.source.look_up(trial, projection.name, field) {
        Lookup::Found(data) => &projection.items.iter().find(|item| !data.has_file(&item.key))?.key,
        Lookup::Assumed => return None,
        Lookup::Missing(error) => return Some(error),
    };
    Some(match projection.source {
        ObjectKind::ConfigMap => format!("configmap references non-existent config key: {key}"),
        ObjectKind::Secret => format!("references non-existent secret key: {key}"),
    })
}

fn claim_error(trial: &mut Trial, volume: &str, claim: &str, field: &dyn Fn() -> String) -> Option<String> {
    let pod = trial.pod;
    // A StatefulSet makes its pods' claims itself.
    let is_made = claim.strip_suffix(pod.name()).and_then(|rest| rest.strip_suffix('-')) == Some(volume);
    let is_given = trial.cluster.objects.claims.get(pod.namespace(), claim).is_some();
    (!is_made && !is_given && trial.is_missing("PersistentVolumeClaim", claim, field)).then(|| {
        format!(
            "Unable to attach or mount volumes: unmounted volumes=[{volume}], unattached volumes=[], failed to process \
             volumes=[{volume}]: error processing PVC {}/{claim}: failed to fetch PVC from API server: \
             persistentvolumeclaims {} not found",
            pod.namespace(),
            quote(claim)
        )
    })
}

/// Whether the path is a directory, or `None` if the facts do not have it.
pub(super) fn is_directory(machine: &Machine, path: &str) -> Option<bool> {
    let clean = |path: &str| paths::join(machine.os, &[path]);
    let (path, facts) = (clean(path), &machine.facts);
    let is_within = |known: &String| {
        clean(known).strip_prefix(&path).is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '\\']))
    };
    if facts.host_files.iter().any(|file| clean(file) == path) {
        return Some(false);
    }
    (path == "/" || facts.host_directories.iter().chain(&facts.host_files).any(is_within)).then_some(true)
}

fn host_path_error(trial: &mut Trial, host: &v1::HostPathVolumeSource, field: &dyn Fn() -> String) -> Option<String> {
    let path = &host.path;
    if paths::has_backstep(trial.node.os, path) {
        return Some(format!("invalid HostPath `{path}`: must not contain '..'"));
    }
    let kind = host.type_.given()?;
    let wanted = match kind {
        "Directory" | "DirectoryOrCreate" => "directory",
        "File" | "FileOrCreate" => "file",
        "Socket" => "socket file",
        "CharDevice" => "character device",
        _ => "block device",
    };
    let fails = match is_directory(&trial.node, path) {
        Some(is_directory) => is_directory != (wanted == "directory"),
        None => !kind.ends_with("OrCreate") && trial.is_missing("host path", path, field),
    };
    fails.then(|| format!("hostPath type check failed: {path} is not a {wanted}"))
}

/// The directory on the node that holds a volume.
pub(super) fn host_path(trial: &Trial, volume: &v1::Volume) -> String {
    let (pod, node) = (trial.pod, trial.node);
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
    let persistent = persistent_volume(trial, volume);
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

fn persistent_volume<'a>(trial: &Trial<'a>, volume: &v1::Volume) -> Option<&'a v1::PersistentVolume> {
    trial.cluster.objects.volume_of_claim(trial.pod.namespace(), &volume.persistent_volume_claim.as_ref()?.claim_name)
}

/// Groups that PersistentVolumes grant by annotation, and that the pod does not have already.
pub(super) fn extra_groups(trial: &Trial) -> Vec<i64> {
    let own = trial.pod.spec.security_context.as_ref().map_or(&[][..], |context| context.supplemental_groups.items());
    let granted = |(_, volume): (usize, &v1::Volume)| {
        persistent_volume(trial, volume)?.metadata.annotations.entry_of("pv.beta.kubernetes.io/gid")?.parse().ok()
    };
    let groups: BTreeSet<i64> = trial.pod.used_volumes().filter_map(granted).collect();
    groups.into_iter().filter(|group| !own.contains(group)).collect()
}
