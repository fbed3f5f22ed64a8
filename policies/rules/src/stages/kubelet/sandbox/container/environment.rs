//! The sources of a container's variables, which the kubelet reads when it creates the container.

use super::{downward, env_file, services};
use crate::base::expand::expand;
use crate::base::prelude::*;
use crate::cluster::environment::{Contents, Environment, Sources};
use crate::cluster::{ContextKind, Presence};
use crate::model::pod::{ContainerRef, container_names};
use crate::model::versions::Gate;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;
use crate::stages::kubelet::sandbox::references::{Lookup, ObjectKind};

pub(crate) static SOURCE: Rule = Rule {
    id: "env-source-missing",
    source: Source::Kubelet,
    summary: "A variable's ConfigMap, Secret, key or container does not exist.",
    help: "
        The kubelet reads the ConfigMaps and Secrets behind `env` and `envFrom` when it creates the container, and
        nobody checks them before that. If an object or a key is missing, the container waits with
        CreateContainerConfigError until it appears. Create it, correct the name, or mark the reference `optional`.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          containers:
            - name: app
              image: app
              env:
                - {name: LEVEL, valueFrom: {configMapKeyRef: {name: settings, key: loglevel}}}  # wrong
                - {name: LEVEL, valueFrom: {configMapKeyRef: {name: settings, key: logLevel}}}  # right
        ---
        {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {logLevel: debug}}
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/kubelet_pods.go: makeEnvironmentVariables"),
    denial: Denial::Never,
    warning: Warning::Always,
};

const CREATE_IT: &str = "Create what is missing, correct the name, or mark the reference optional.";

/// The names that the container's variables and subpaths refer to.
fn references(container: ContainerRef) -> Vec<String> {
    let values = container.env.items().iter().map(|variable| variable.value.text());
    let mut names = Vec::new();
    for text in values.chain(container.volume_mounts.items().iter().map(|mount| mount.sub_path_expr.text())) {
        expand(text, |name| {
            names.push(name.to_owned());
            None
        });
    }
    names
}

/// The container's variables. Unless it `wants_all`, only the values that subpaths need are made.
pub(super) fn resolve<'a>(sync: &PodSync<'a>, container: ContainerRef<'a>, wants_all: bool) -> Environment<'a> {
    if !wants_all && container.volume_mounts.items().iter().all(|mount| mount.sub_path_expr.given().is_none()) {
        return Environment::default();
    }
    let object = |kind, name: &str, is_optional| {
        let source = if kind == ContextKind::Secret { ObjectKind::Secret } else { ObjectKind::ConfigMap };
        match source.given(sync, name) {
            Some(data) => Contents::Given(data),
            None if is_optional && sync.presence(kind, name) == Presence::Missing => Contents::Absent,
            None => Contents::Unknown,
        }
    };
    let downward = |from: &v1::EnvVarSource| match &from.field_ref {
        Some(selector) => Some(downward::field(sync, &selector.field_path)),
        // A kubelet that does not know this source makes the variable empty.
        None if from.file_key_ref.is_some() => (!sync.node.kubelet.enables(Gate::EnvFiles)).then(String::new),
        None => Some(downward::resource(sync, container, from.resource_field_ref.as_ref()?)?.to_string()),
    };
    let services = services::variables(sync, (!wants_all).then(|| references(container)).as_deref());
    Environment::of(container.spec, Sources { object: &object, downward: &downward, services: Some(services) })
}

/// Finds each source of a variable that does not exist.
pub(super) fn check(sync: &mut PodSync, container: ContainerRef, errors: &mut Vec<Finding>) {
    for (index, from) in container.spec.env_from.items().iter().enumerate() {
        let field = || path!(container.path(), envFrom[index]);
        let config_map = from.config_map_ref.iter().map(|it| (ObjectKind::ConfigMap, &it.name, it.optional));
        let secret = from.secret_ref.iter().map(|it| (ObjectKind::Secret, &it.name, it.optional));
        for (source, name, optional) in config_map.chain(secret) {
            if let Lookup::Missing(error) = source.look_up(sync, name, optional.on(), field)
                && !optional.on()
            {
                errors.push(SOURCE.error(field(), error).of_failed_lookup().fix(CREATE_IT));
            }
        }
    }
    for (index, variable) in container.spec.env.items().iter().enumerate() {
        if let (None, Some(from)) = (variable.value.given(), &variable.value_from) {
            let field = || path!(container.path(), env[index].valueFrom);
            errors.extend(check_source(sync, container, from, &field).map(|error| error.fix(CREATE_IT)));
            errors.extend(from.file_key_ref.as_ref().and_then(|file| env_file::check(sync, container, file, &field)));
        }
    }
}

fn check_source(
    sync: &mut PodSync,
    container: ContainerRef,
    from: &v1::EnvVarSource,
    field: LazyPath,
) -> Option<Finding> {
    if from.field_ref.is_some() {
        return None;
    }
    if let Some(selector) = &from.resource_field_ref {
        return downward::resource(sync, container, selector).is_none().then(|| {
            let error = SOURCE.error(field(), format!("container {} not found", selector.container_name.text()));
            error.of_failed_lookup().depending_on(container_names())
        });
    }
    let config_map = from.config_map_key_ref.as_ref().map(|it| (ObjectKind::ConfigMap, &it.name, &it.key, it.optional));
    let secret = from.secret_key_ref.as_ref().map(|it| (ObjectKind::Secret, &it.name, &it.key, it.optional));
    let (source, name, key, optional) = config_map.or(secret)?;
    match source.look_up(sync, name, optional.on(), field) {
        _ if optional.on() => None,
        Lookup::Missing(error) => Some(SOURCE.error(field(), error).of_failed_lookup()),
        Lookup::Found(data) if !data.text.contains_key(key) && !data.unseen_keys.contains(key) => {
            let message = format!("couldn't find key {key} in {} {}/{name}", source.kind(), sync.pod.namespace());
            Some(SOURCE.error(field(), message))
        }
        Lookup::Found(_) | Lookup::Assumed => None,
    }
}
