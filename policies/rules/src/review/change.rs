//! What an AdmissionRequest does to a pod, and the changes that must always get through.

use alloc::borrow::Cow;

use serde_json::Value;

use crate::apiserver::PLACEHOLDER_UID;
use crate::fleet::Candidate;
use crate::fleet::controllers::Controller;
use crate::json::{at, text_at};
use crate::prelude::*;
use crate::report::InputError;

/// A creation or an update.
pub(super) struct Change<'a> {
    pub object: Cow<'a, Value>,
    /// None for a creation.
    pub old: Option<&'a Value>,
}

impl<'a> Change<'a> {
    /// `None` for other operations, and for an object that is being deleted.
    pub fn read(request: &'a Value) -> Result<Option<Self>, InputError> {
        let object_at = |key: &str| {
            let object = Some(&request[key]).filter(|object| object["metadata"].is_object());
            object.ok_or_else(|| InputError::new("", format!("the request has no {key} with metadata")))
        };
        let old = match text_at(request, "operation") {
            "CREATE" => None,
            "UPDATE" => Some(object_at("oldObject")?),
            "DELETE" | "CONNECT" => return Ok(None),
            _ => return Err(InputError::new("", "the request has no known operation")),
        };
        let mut object = Cow::Borrowed(object_at("object")?);
        if !object["metadata"]["deletionTimestamp"].is_null() && text_at(request, "subResource").is_empty() {
            return Ok(None);
        }
        // A uid tells the rules that defaults and mutating plugins have run, as they have for any Pod under review.
        let uid = if object["kind"] == "Pod" { PLACEHOLDER_UID } else { "" };
        for (key, value) in [("uid", uid), ("namespace", text_at(request, "namespace"))] {
            if !value.is_empty() && object["metadata"][key].as_str().is_none_or(str::is_empty) {
                object.to_mut()["metadata"][key] = value.into();
            }
        }
        Ok(Some(Self { object, old }))
    }

    pub fn alters(&self, path: &str) -> bool {
        self.old.is_none_or(|old| at(old, path) != at(&self.object, path))
    }

    pub fn alters_the_pod(&self, candidate: &Candidate) -> bool {
        self.alters(if candidate.template.is_empty() { "spec" } else { &candidate.template })
    }

    /// Why this change is allowed even if its pod is certain to fail.
    pub fn exemption(&self, candidate: &Candidate) -> Option<&'static str> {
        let replicas = |object: &Value| object["spec"]["replicas"].as_i64().or(object["spec"]["parallelism"].as_i64());
        let (before, after) = (self.old.and_then(replicas), replicas(&self.object));
        let is_a_daemon = candidate.pod.metadata.owner_references.items().iter().any(|owner| owner.kind == "DaemonSet");
        Some(match candidate.controller {
            Controller::None if self.old.is_some() => "the pod exists already",
            Controller::None if is_a_daemon => "this is one node's pod of a DaemonSet",
            Controller::None => return None,
            _ if !self.alters(&format!("{}.spec", candidate.template)) => "the pod's spec is unchanged",
            _ if after == Some(0) || self.object["spec"]["suspend"] == true => "it makes no pods now",
            _ if before.zip(after).is_some_and(|(before, after)| after < before) => "it scales down",
            _ => return None,
        })
    }
}
