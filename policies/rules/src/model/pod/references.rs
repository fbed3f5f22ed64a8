//! The ConfigMaps and Secrets that a pod names.

use super::Pod;
use super::volumes::projections;
use crate::base::prelude::*;

/// An object's name, and where the pod gives it.
pub(crate) type Reference<'a> = (&'a str, FieldPath);

pub(crate) fn config_maps(pod: &Pod) -> Vec<Reference<'_>> {
    gather(
        pod,
        |from| Some(&from.config_map_key_ref.as_ref()?.name),
        |from| Some(&from.config_map_ref.as_ref()?.name),
        |volume| Some(&volume.config_map.as_ref()?.name),
        |part| Some(&part.config_map.as_ref()?.name),
    )
}

pub(crate) fn secrets(pod: &Pod) -> Vec<Reference<'_>> {
    let pulled = pod.spec.image_pull_secrets.items().iter().enumerate();
    let pulled = pulled.map(|(index, secret)| (secret.name.as_str(), path!(spec.imagePullSecrets[index])));
    let used = gather(
        pod,
        |from| Some(&from.secret_key_ref.as_ref()?.name),
        |from| Some(&from.secret_ref.as_ref()?.name),
        |volume| volume.secret.as_ref()?.secret_name.as_ref(),
        |part| Some(&part.secret.as_ref()?.name),
    );
    pulled.chain(used).filter(|(name, _)| !name.is_empty()).collect()
}

fn gather<'a>(
    pod: &'a Pod,
    in_variable: fn(&v1::EnvVarSource) -> Option<&String>,
    in_env_from: fn(&v1::EnvFromSource) -> Option<&String>,
    in_volume: fn(&v1::Volume) -> Option<&String>,
    in_projection: fn(&v1::VolumeProjection) -> Option<&String>,
) -> Vec<Reference<'a>> {
    let mut found = Vec::new();
    for container in pod.containers() {
        for (index, variable) in container.spec.env.items().iter().enumerate() {
            let name = variable.value_from.as_ref().and_then(in_variable);
            found.extend(name.map(|name| (name.as_str(), path!(container.path(), env[index].valueFrom))));
        }
        for (index, from) in container.spec.env_from.items().iter().enumerate() {
            found.extend(in_env_from(from).map(|name| (name.as_str(), path!(container.path(), envFrom[index]))));
        }
    }
    for (index, volume) in pod.spec.volumes.items().iter().enumerate() {
        let names = in_volume(volume).into_iter().chain(projections(volume).iter().filter_map(in_projection));
        found.extend(names.map(|name| (name.as_str(), path!(spec.volumes[index]))));
    }
    found
}
