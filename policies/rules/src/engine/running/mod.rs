//! What runs now: the workloads in the cluster files, and what the releases deployed before a change.

mod change;
mod tools;

use podfate_api::{Delivery, Json};
use serde_json::Value;

pub(super) use self::change::attach;
pub(super) use self::tools::is_kept_when_removed;
use crate::base::json::{self, at, text_at};
use crate::base::prelude::*;
use crate::cluster::identity;
use crate::cluster::objects::peers::WorkloadKey;
use crate::model::kinds::{CustomKind, TemplateSource, group_and_kind};

/// One object that runs now.
pub(super) struct Existing {
    pub text: Json,
    pub is_a_workload: bool,
    /// How the releases applied it, if they did.
    pub delivery: Option<Delivery>,
    /// Whether it goes when no manifest has it.
    pub is_pruned: bool,
}

#[derive(Default)]
pub(super) struct Running {
    objects: BTreeMap<WorkloadKey, Existing>,
    /// The namespaces whose workloads the cluster files give, DaemonSets and Pods aside.
    namespaces: BTreeSet<String>,
    has_daemons: bool,
}

/// An object's namespace, kind and name.
pub(super) fn key_of(object: &Value, default_namespace: &str) -> WorkloadKey {
    let (namespace, name) = identity(object, default_namespace);
    (namespace.into(), text_at(object, "kind").into(), name.into())
}

impl Running {
    /// Keeps an object that a manifest may update. With a `delivery`, the releases deployed it.
    pub fn add(
        &mut self,
        object: &Value,
        delivery: Option<&Delivery>,
        default_namespace: &str,
        custom_kinds: &[CustomKind],
    ) {
        let is_owned = || {
            let owners = at(object, "metadata.ownerReferences").as_array().into_iter().flatten();
            owners.into_iter().any(|owner| at(owner, "controller") == true && at(owner, "kind") != "Node")
        };
        let has_template = |source: &TemplateSource| at(source.template.find_in(object), "spec.containers").is_array();
        let (is_kept, is_a_workload) = match group_and_kind(object) {
            ("", "Node") => return,
            ("", "ConfigMap") => (at(object, "immutable") == true, false),
            ("", "PersistentVolumeClaim" | "Secret") => (true, false),
            _ => (
                !is_owned() && TemplateSource::all(object, custom_kinds).is_ok_and(|all| all.iter().any(has_template)),
                true,
            ),
        };
        let key = key_of(object, default_namespace);
        if !is_kept || key.2.is_empty() {
            return;
        }
        match key.1.as_str() {
            "DaemonSet" => self.has_daemons = true,
            "Pod" => {}
            _ => self.namespaces.extend(is_a_workload.then(|| key.0.clone())),
        }
        let is_pruned = delivery.is_some_and(|delivery| !is_kept_when_removed(object, delivery));
        self.objects
            .insert(key, Existing { text: object.into(), is_a_workload, delivery: delivery.cloned(), is_pruned });
    }

    pub fn get(&self, key: &WorkloadKey) -> Option<&Existing> {
        self.objects.get(key)
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    pub fn workloads(&self) -> impl Iterator<Item = (&WorkloadKey, &Existing)> {
        self.objects.iter().filter(|(_, it)| it.is_a_workload)
    }

    /// Whether the cluster files show what runs of this kind in this namespace.
    fn shows(&self, (namespace, kind, _): &WorkloadKey) -> bool {
        self.namespaces.contains(namespace) || (kind == "DaemonSet" && self.has_daemons)
    }
}

impl Existing {
    pub fn value(&self) -> Value {
        json::parse(self.text.as_str()).unwrap_or_default()
    }
}
