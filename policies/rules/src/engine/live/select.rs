//! Chooses the objects that stand for all the pods of a cluster.

use serde_json::Value;

use super::owners::{Owners, controller_of};
use crate::base::InputError;
use crate::base::json::{self, text_at};
use crate::base::prelude::*;
use crate::engine::Fleet;
use crate::model::pod::Pod;
use crate::stages::lint;

impl Fleet {
    /// The workloads at the top, and one pod of each controller whose template does not tell what its pods are like.
    /// A kubelet's restart meets each pod on its own node, so then all count.
    pub(crate) fn select(&self, objects: &[Value], wants_every_pod: bool) -> Result<Vec<usize>, InputError> {
        let (owners, mut sampled, mut selected) = (Owners::among(objects), BTreeSet::new(), Vec::new());
        for (index, object) in objects.iter().enumerate() {
            let is_pod = text_at(object, "kind") == "Pod";
            let is_selected = match controller_of(object) {
                _ if wants_every_pod => is_pod,
                None => true,
                Some(controller) if !is_pod => owners.get(controller).is_none(),
                Some(controller) => {
                    let pod = Pod { metadata: json::read_field(object, path!(metadata))?, ..Pod::default() };
                    let is_unforeseen =
                        owners.get(controller).is_none() || lint::injected::sidecar(&pod, &self.cluster).is_some();
                    is_unforeseen && sampled.insert(text_at(controller, "uid"))
                }
            };
            selected.extend(is_selected.then_some(index));
        }
        Ok(selected)
    }
}
