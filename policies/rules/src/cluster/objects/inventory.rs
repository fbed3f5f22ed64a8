//! The Inventory kind: of which kinds the given objects are all that the cluster has.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::base::{InputError, json, near_miss};
use crate::cluster::ContextKind;
use crate::cluster::nodes::kinds::API_VERSION;
use crate::model::kinds::KINDS;

pub(crate) const KIND: &str = "Inventory";

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Spec {
    pub complete: Vec<Entry>,
    /// What a snapshot tried to list, and could not.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Entry>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    pub kind: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub namespace: String,
}

/// What all given Inventories say together. The empty namespace stands for every one.
#[derive(Debug, Default)]
pub(in crate::cluster) struct Inventory {
    complete: BTreeMap<ContextKind, BTreeSet<String>>,
    /// The kinds of workload, each with a namespace.
    workloads: BTreeSet<(String, String)>,
    unread: Vec<Entry>,
}

impl Inventory {
    pub fn add(&mut self, object: &Value) -> Result<(), InputError> {
        if json::text_at(object, "apiVersion") != API_VERSION {
            return Err(InputError::new(path!(apiVersion), format!("this podfate reads {API_VERSION}")));
        }
        let spec: Spec = json::read_strictly(json::at(object, "spec"), path!(spec))?;
        for (index, Entry { kind, namespace }) in spec.complete.into_iter().enumerate() {
            if KINDS.iter().any(|known| known.name == kind) {
                self.workloads.insert((kind, namespace));
                continue;
            }
            let Some(kind) = kind_named(&kind, path!(spec.complete[index].kind))? else { continue };
            // For volumes, a namespace means those that its claims are or could be bound to.
            if !namespace.is_empty() && !kind.is_namespaced() && kind != ContextKind::PersistentVolume {
                let message = format!("a {} belongs to no namespace", kind.name());
                return Err(InputError::new(path!(spec.complete[index].namespace), message));
            }
            self.complete.entry(kind).or_default().insert(namespace);
        }
        self.unread.extend(spec.unread);
        Ok(())
    }

    pub fn covers(&self, kind: ContextKind, namespace: &str) -> bool {
        self.complete.get(&kind).is_some_and(|namespaces| namespaces.contains("") || namespaces.contains(namespace))
    }

    pub fn covers_workloads(&self, kind: &str, namespace: &str) -> bool {
        !self.workloads.is_empty()
            && ["", namespace].into_iter().any(|it| self.workloads.contains(&(kind.into(), it.into())))
    }

    /// The kinds that a snapshot failed to list for workloads in these `namespaces`, and that no Inventory has since.
    pub fn unread_kinds(&self, namespaces: &[String]) -> BTreeSet<&str> {
        let is_lacking = |Entry { kind, namespace: own }: &&Entry| {
            let mut affected = namespaces.iter().filter(|namespace| own.is_empty() || *namespace == own);
            affected.any(|namespace| !ContextKind::named(kind).is_some_and(|kind| self.covers(kind, namespace)))
        };
        self.unread.iter().filter(is_lacking).map(|entry| entry.kind.as_str()).collect()
    }
}

/// Finds a kind by its name.
///
/// `None` for a kind that no rule reads, which a later podfate may have written. A misspelt one would be a silent pass.
fn kind_named(name: &str, field: FieldPath) -> Result<Option<ContextKind>, InputError> {
    if let Some(kind) = ContextKind::named(name) {
        return Ok(Some(kind));
    }
    let kinds = || ContextKind::ALL.iter().copied();
    let by_resource = kinds().find(|kind| kind.resource().eq_ignore_ascii_case(name)).map(ContextKind::name);
    match by_resource.or_else(|| near_miss::nearest(name, kinds().map(ContextKind::name))) {
        Some(meant) => Err(InputError::new(field, format!("there is no kind {}; did you mean {meant}?", quote(name)))),
        None => Ok(None),
    }
}
