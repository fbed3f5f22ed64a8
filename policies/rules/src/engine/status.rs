//! The status that the kubelet settles on for one pod.

use serde_json::Value;

use super::Fleet;
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::cluster::NodeContext;
use crate::model::Finding;
use crate::stages::kubelet::status;

impl Fleet {
    /// The status that the kubelet settles on. `runtime` is what the runtime reports of the pod.
    pub(crate) fn settled_status(
        &self,
        object: &Value,
        runtime: &Value,
    ) -> Result<(v1::PodStatus, Vec<Finding>), InputError> {
        let expected = if json::text_at(object, "kind") == "Pod" { self.expected_pods(object)?.pop() } else { None };
        let mut expected = expected.ok_or_else(|| InputError::new(path!(kind), "only a Pod has a status"))?;
        // A pod without a UID has just been created as far as the rules know, which reset its status.
        let (uid, given) = (json::text_at(object, "metadata.uid"), json::at(object, "status"));
        if uid.is_empty() && given.is_object() {
            expected.pod.set_status(json::read(given, path!(status))?);
        }
        let node = self.pipeline(&expected, &self.cluster).choose()?.target.node;
        let context = NodeContext { pod: &expected.pod, node, cluster: &self.cluster };
        status::settle(&context, uid, runtime, self.options.now.as_ref())
    }
}
