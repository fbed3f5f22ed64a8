//! The manifests that the API server will refuse, and that therefore do not count as given.

use serde_json::Value;

use super::namespaced::Namespaced;
use crate::base::json;
use crate::base::prelude::*;
use crate::cluster::ContextKind;

#[derive(Debug)]
pub(crate) struct Refusal {
    /// The server's words, without the object's kind and name.
    pub complaint: String,
    /// The labels of the pods that it would serve, if it is a Service.
    pub selector: Labels,
}

#[derive(Debug, Default)]
pub(crate) struct Refused(BTreeMap<ContextKind, Namespaced<Refusal>>);

impl Refused {
    pub(super) fn add(
        &mut self,
        kind: ContextKind,
        (namespace, name): (&str, &str),
        object: &Value,
        complaint: String,
    ) {
        let selector = json::read_field(object, path!(spec.selector)).unwrap_or_default();
        self.0.entry(kind).or_default().insert(namespace, name, Refusal { complaint, selector });
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, kind: ContextKind, namespace: &str, name: &str) -> Option<&Refusal> {
        self.0.get(&kind)?.get(namespace, name)
    }

    pub fn all_in(&self, kind: ContextKind, namespace: &str) -> impl Iterator<Item = (&String, &Refusal)> {
        self.0.get(&kind).into_iter().flat_map(move |objects| objects.all_in(namespace))
    }
}
