//! The ConfigMaps and Secrets that a pod names.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::nodes::facts;
use crate::cluster::{ContextKind, Data, Presence};
use crate::model::{Denial, Example, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static ABSENT: Rule = Rule {
    id: "object-absent",
    source: Source::Kubelet,
    summary: "A ConfigMap or Secret that the pod needs is not in the cluster now, and nothing in the input is known to make it.",
    help: "
        The cluster file lists all ConfigMaps or Secrets of the pod's namespace, and this one is not among them. The pod
        waits until it appears. Hooks and operators often make such objects during an install, so the answer is
        `unknown`. With `--complete` it is an error.
    ",
    example: Example::pod("
        containers: [{name: app, image: app, envFrom: [{configMapRef: {name: settings}}]}]
        ").on("
        {apiVersion: podfate.dev/v1alpha1, kind: Inventory, metadata: {name: cluster}, spec: {complete: [{kind: ConfigMap}]}}
        ---  # right
        {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}  # right
        "),
    upstream: Some("kubernetes/pkg/kubelet/util/manager/watch_based_manager.go: objectCache.Get"),
    denial: Denial::Never,
    warning: Warning::Always,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ObjectKind {
    ConfigMap,
    Secret,
}

/// What is known of a ConfigMap or Secret.
pub(super) enum Lookup<'a> {
    Found(&'a Data),
    Assumed,
    /// The object does not exist. The text is the API's error.
    Missing(String),
}

impl ObjectKind {
    pub fn kind(self) -> &'static str {
        if self == Self::ConfigMap { "ConfigMap" } else { "Secret" }
    }

    fn context_kind(self) -> ContextKind {
        if self == Self::ConfigMap { ContextKind::ConfigMap } else { ContextKind::Secret }
    }

    pub fn given<'a>(self, sync: &PodSync<'a>, name: &str) -> Option<&'a Data> {
        if sync.presence(self.context_kind(), name) != Presence::Given {
            return None;
        }
        let objects = &sync.cluster.objects;
        if self == Self::ConfigMap { &objects.config_maps } else { &objects.secrets }.get(sync.pod.namespace(), name)
    }

    /// Looks the object up, and reports what is assumed of it.
    ///
    /// Nothing hangs on an object that `is_optional`, so its absence is no open question.
    pub fn look_up<'a>(
        self,
        sync: &mut PodSync<'a>,
        name: &str,
        is_optional: bool,
        field: impl FnOnce() -> FieldPath,
    ) -> Lookup<'a> {
        let not_found = || format!("{} {} not found", self.kind().to_lowercase(), quote(name));
        match sync.presence(self.context_kind(), name) {
            Presence::Given => return self.given(sync, name).map_or(Lookup::Assumed, Lookup::Found),
            Presence::Missing => return Lookup::Missing(not_found()),
            Presence::Assumed => sync.assume(self.kind(), name, field),
            Presence::MayComeLater if !is_optional && !sync.pod.is_running() => {
                let message = format!("{}, so the pod waits unless something makes it", not_found());
                sync.add(ABSENT.unknown(&facts::LATER_OBJECTS, field(), message));
            }
            Presence::MayComeLater | Presence::WillBeMade => {}
        }
        Lookup::Assumed
    }
}
