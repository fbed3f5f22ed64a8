//! The status that the kubelet settles on for one pod.

use serde_json::Value;

use super::Fleet;
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::cluster::Site;
use crate::model::Finding;
use crate::stages::kubelet::status;

impl Fleet {
    /// `runtime` is what the runtime reports of the pod.
    pub(crate) fn settled_status(
        &self,
        object: &Value,
        runtime: &Value,
    ) -> Result<(v1::PodStatus, Vec<Finding>), InputError> {
        let candidate = if json::text_at(object, "kind") == "Pod" { self.candidates(object)?.pop() } else { None };
        let mut candidate = candidate.ok_or_else(|| InputError::new(path!(kind), "only a Pod has a status"))?;
        // A pod without a UID has just been created as far as the rules know, which reset its status.
        let (uid, given) = (json::text_at(object, "metadata.uid"), json::at(object, "status"));
        if uid.is_empty() && given.is_object() {
            candidate.pod.set_status(json::read(given, path!(status))?);
        }
        let node = self.pipeline(&candidate, &self.cluster).choose()?.landing.node;
        let site = Site { pod: &candidate.pod, node, cluster: &self.cluster };
        status::settle(&site, uid, runtime, self.options.now.as_ref())
    }
}
