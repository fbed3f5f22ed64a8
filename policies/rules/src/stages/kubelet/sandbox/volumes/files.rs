//! Volumes whose files the kubelet writes: configMap, secret, downwardAPI, and projected ones that mix those.

use crate::base::go;
use crate::base::prelude::*;
use crate::model::pod::volumes::projections;
use crate::model::pod::{Pod, container_names};
use crate::stages::kubelet::pod_sync::PodSync;
use crate::stages::kubelet::sandbox::references::{Lookup, ObjectKind};

pub(super) const FIX: &str = "Create what is missing, or mark the source optional.";

/// A ConfigMap or Secret whose keys become a volume's files.
pub(in crate::stages::kubelet::sandbox) struct Projection<'a> {
    pub source: ObjectKind,
    pub name: &'a str,
    pub items: &'a [v1::KeyToPath],
    is_optional: bool,
}

impl<'a> Projection<'a> {
    fn new(source: ObjectKind, name: &'a str, items: &'a [v1::KeyToPath], optional: Option<bool>) -> Self {
        Self { source, name, items, is_optional: optional.on() }
    }

    /// The projection of a configMap or a secret volume. `None` for any other.
    pub fn of(volume: &'a v1::Volume) -> Option<Self> {
        if let Some(map) = &volume.config_map {
            return Some(Self::new(ObjectKind::ConfigMap, &map.name, map.items.items(), map.optional));
        }
        let secret = volume.secret.as_ref()?;
        Some(Self::new(ObjectKind::Secret, secret.secret_name.text(), secret.items.items(), secret.optional))
    }

    fn error(&self, sync: &mut PodSync, field: LazyPath, dependencies: &mut Vec<FieldPath>) -> Option<String> {
        if self.is_optional {
            return None;
        }
        let data = match self.source.look_up(sync, self.name, false, field) {
            Lookup::Found(data) => data,
            Lookup::Assumed => return None,
            Lookup::Missing(error) => {
                dependencies.push(path!(namespace));
                return Some(error);
            }
        };
        let key = &self.items.iter().find(|item| !data.has_file(&item.key))?.key;
        Some(match self.source {
            ObjectKind::ConfigMap => format!("configmap references non-existent config key: {key}"),
            ObjectKind::Secret => format!("references non-existent secret key: {key}"),
        })
    }
}

/// The paths of the files that the volume is certain to hold, once it is set up.
pub(in crate::stages::kubelet::sandbox) fn certain_paths<'a>(
    sync: &PodSync<'a>,
    volume: &'a v1::Volume,
) -> Vec<&'a str> {
    let mut paths = Vec::new();
    let mut add = |projection: Projection<'a>| match (projection.source.given(sync, projection.name), projection.items)
    {
        (Some(data), []) => paths.extend(data.keys()),
        (data, items) => {
            let is_there =
                |item: &&v1::KeyToPath| !projection.is_optional || data.is_some_and(|it| it.has_file(&item.key));
            paths.extend(items.iter().filter(is_there).map(|item| item.path.as_str()));
        }
    };
    Projection::of(volume).into_iter().for_each(&mut add);
    for source in projections(volume) {
        source
            .config_map
            .iter()
            .for_each(|it| add(Projection::new(ObjectKind::ConfigMap, &it.name, it.items.items(), it.optional)));
        source
            .secret
            .iter()
            .for_each(|it| add(Projection::new(ObjectKind::Secret, &it.name, it.items.items(), it.optional)));
    }
    let downward = projections(volume).iter().filter_map(|source| Some(&source.downward_api.as_ref()?.items));
    let downward = downward.chain(volume.downward_api.iter().map(|it| &it.items)).flat_map(|files| files.items());
    paths.extend(downward.map(|file| file.path.as_str()));
    paths.extend(projections(volume).iter().filter_map(|it| Some(it.service_account_token.as_ref()?.path.as_str())));
    paths
}

/// The errors of all the volume's sources, in their order. The fields that could mend them go to `dependencies`.
pub(super) fn error(
    sync: &mut PodSync,
    volume: &v1::Volume,
    field: LazyPath,
    dependencies: &mut Vec<FieldPath>,
) -> Option<String> {
    let mut errors = Vec::new();
    if let Some(downward) = &volume.downward_api {
        errors.extend(downward_errors(sync.pod, downward.items.items(), dependencies));
    }
    if let Some(projection) = Projection::of(volume) {
        errors.extend(projection.error(sync, field, dependencies));
    }
    for source in volume.projected.iter().flat_map(|projected| projected.sources.items()) {
        if let Some(downward) = &source.downward_api {
            errors.extend(downward_errors(sync.pod, downward.items.items(), dependencies));
        }
        if let Some(map) = &source.config_map {
            let projection = Projection::new(ObjectKind::ConfigMap, &map.name, map.items.items(), map.optional);
            errors.extend(projection.error(sync, field, dependencies));
        }
        if let Some(secret) = &source.secret {
            let projection = Projection::new(ObjectKind::Secret, &secret.name, secret.items.items(), secret.optional);
            errors.extend(projection.error(sync, field, dependencies));
        }
    }
    if errors.is_empty() {
        return None;
    }
    Some(go::aggregate(&errors.iter().map(String::as_str).collect::<Vec<_>>()))
}

fn downward_errors(pod: &Pod, files: &[v1::DownwardAPIVolumeFile], dependencies: &mut Vec<FieldPath>) -> Vec<String> {
    let names = files.iter().filter_map(|file| file.resource_field_ref.as_ref()?.container_name.given());
    let missing = names.filter(|name| pod.containers().all(|container| container.name != *name));
    let errors: Vec<String> = missing.map(|name| format!("container {name} not found")).collect();
    if !errors.is_empty() {
        dependencies.extend(container_names().into_iter().chain([path!(namespace)]));
    }
    errors
}
