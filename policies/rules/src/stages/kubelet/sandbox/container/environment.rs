//! A container's environment: `envFrom`, then `env`, then the Services' variables.

use super::{downward, services};
use crate::base::expand::expand;
use crate::base::guarded::Guarded;
use crate::base::prelude::*;
use crate::model::pod::{ContainerRef, container_names};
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
/// A value that only the cluster has.
const UNSEEN: &str = "<not given>";

type Variables = BTreeMap<String, Guarded<'static>>;

#[derive(Default)]
pub(super) struct Environment {
    pub variables: Variables,
    /// Whether a source that could not be read may define more.
    pub is_partial: bool,
}

impl Environment {
    pub fn expand(&self, text: &str) -> Guarded<'static> {
        Guarded::expanded(text, |name| self.variables.get(name))
    }
}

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

/// Unless it `wants_all`, this gives only the values that subpaths need, and looks for errors.
pub(super) fn resolve(
    sync: &mut PodSync,
    container: ContainerRef,
    wants_all: bool,
    errors: &mut Vec<Finding>,
) -> Environment {
    let needs_values =
        wants_all || container.volume_mounts.items().iter().any(|mount| mount.sub_path_expr.given().is_some());
    let mut environment = Environment::default();
    for (index, from) in container.spec.env_from.items().iter().enumerate() {
        let field = || path!(container.path(), envFrom[index]);
        let config_map = from.config_map_ref.iter().map(|it| (ObjectKind::ConfigMap, &it.name, it.optional));
        for (source, name, optional) in
            config_map.chain(from.secret_ref.iter().map(|it| (ObjectKind::Secret, &it.name, it.optional)))
        {
            match source.look_up(sync, name, optional.on(), field) {
                Lookup::Found(data) if needs_values => {
                    for (key, value) in &data.text {
                        environment.variables.insert(format!("{}{key}", from.prefix.text()), value.clone());
                    }
                    for key in &data.unseen_keys {
                        environment.variables.insert(format!("{}{key}", from.prefix.text()), Guarded::plain(UNSEEN));
                    }
                }
                Lookup::Found(_) => {}
                Lookup::Missing(_) if optional.on() => {}
                Lookup::Missing(error) => {
                    environment.is_partial = true;
                    errors.push(SOURCE.error(field(), error).of_failed_lookup().fix(CREATE_IT));
                }
                Lookup::Assumed => environment.is_partial = true,
            }
        }
    }

    let announced = if needs_values {
        services::variables(sync, (!wants_all).then(|| references(container)).as_deref())
    } else {
        Labels::new()
    };
    let mut announced: Variables = announced.into_iter().map(|(name, value)| (name, Guarded::plain(value))).collect();
    for (index, variable) in container.spec.env.items().iter().enumerate() {
        let field = || path!(container.path(), env[index].valueFrom);
        let value = match (variable.value.given(), &variable.value_from) {
            (None, Some(from)) => from_source(sync, container, from, needs_values, &field).unwrap_or_else(|error| {
                errors.push(error.fix(CREATE_IT));
                Some(Guarded::plain(UNSEEN))
            }),
            (text, _) => needs_values.then(|| {
                Guarded::expanded(text.unwrap_or_default(), |name| {
                    environment.variables.get(name).or(announced.get(name))
                })
            }),
        };
        environment.variables.extend(value.map(|value| (variable.name.clone(), value)));
    }
    announced.append(&mut environment.variables);
    Environment { variables: announced, ..environment }
}

/// `None` leaves the variable as it was.
fn from_source(
    sync: &mut PodSync,
    container: ContainerRef,
    from: &v1::EnvVarSource,
    needs_value: bool,
    field: LazyPath,
) -> Result<Option<Guarded<'static>>, Box<Finding>> {
    if let Some(selector) = &from.field_ref {
        return Ok(needs_value.then(|| Guarded::plain(downward::field(sync, &selector.field_path))));
    }
    if let Some(selector) = &from.resource_field_ref {
        let amount = downward::resource(sync, container, selector);
        let amount = amount.ok_or_else(|| {
            let error = SOURCE.error(field(), format!("container {} not found", selector.container_name.text()));
            error.of_failed_lookup().depending_on(container_names())
        })?;
        return Ok(needs_value.then(|| Guarded::plain(amount.to_string())));
    }
    let config_map = from.config_map_key_ref.as_ref().map(|it| (ObjectKind::ConfigMap, &it.name, &it.key, it.optional));
    let secret = from.secret_key_ref.as_ref().map(|it| (ObjectKind::Secret, &it.name, &it.key, it.optional));
    let unseen = Ok(needs_value.then(|| Guarded::plain(UNSEEN)));
    let Some((source, name, key, optional)) = config_map.or(secret) else { return unseen };
    let error = match source.look_up(sync, name, optional.on(), field) {
        Lookup::Assumed => return unseen,
        Lookup::Missing(_) if optional.on() => return Ok(None),
        Lookup::Missing(error) => SOURCE.error(field(), error).of_failed_lookup(),
        Lookup::Found(data) => match data.text.get(key) {
            Some(value) => return Ok(needs_value.then(|| value.clone())),
            None if data.unseen_keys.contains(key) => return unseen,
            None if optional.on() => return Ok(None),
            None => SOURCE.error(
                field(),
                format!("couldn't find key {key} in {} {}/{name}", source.kind(), sync.pod.namespace()),
            ),
        },
    };
    Err(error.into())
}
