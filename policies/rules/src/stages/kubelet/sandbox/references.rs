//! The ConfigMaps and Secrets that a pod names.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::Data;
use crate::stages::kubelet::trial::Trial;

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

    pub fn look_up<'a>(self, trial: &mut Trial<'a>, name: &str, field: impl FnOnce() -> FieldPath) -> Lookup<'a> {
        match self.given(trial, name) {
            Some(data) => Lookup::Found(data),
            None if name != ROOT_CA && trial.is_missing(self.kind(), name, field) => {
                Lookup::Missing(format!("{} {} not found", self.kind().to_lowercase(), quote(name)))
            }
            None => Lookup::Assumed,
        }
    }
}
