//! What an AdmissionRequest does to a pod, and the changes that must always get through.

use alloc::borrow::Cow;

use serde_json::Value;

use crate::base::InputError;
use crate::base::json::{at, text_at};
use crate::base::prelude::*;
use crate::engine::expected_pod::TemplatePod;
use crate::model::controller::Controller;
use crate::model::pod::PLACEHOLDER_UID;

/// A creation or an update.
pub(super) struct ObjectWrite<'a> {
    pub object: Cow<'a, Value>,
    /// The object as it was. `None` for a creation.
    pub old: Option<&'a Value>,
    /// The subresource that is written. Empty for the object itself.
    pub subresource: &'a str,
}

impl<'a> ObjectWrite<'a> {
    /// Reads a creation or an update. `None` for other operations, and for an object that is being deleted.
    pub fn read(request: &'a Value) -> Result<Option<Self>, InputError> {
        let old = match text_at(request, "operation") {
            "CREATE" => None,
            "UPDATE" => Some(object_in(request, "oldObject")?),
            "DELETE" | "CONNECT" => return Ok(None),
            _ => return Err(InputError::new(FieldPath::ROOT, "the request has no known operation")),
        };
        let (object, subresource) = (object_in(request, "object")?, text_at(request, "subResource"));
        if !at(object, "metadata.deletionTimestamp").is_null() && subresource.is_empty() {
            return Ok(None);
        }
        let mut write = Self { object: Cow::Borrowed(object), old, subresource };
        if write.is_of_a_pod() {
            // A uid tells the rules that defaults and mutating plugins have run, as they have for any Pod under review.
            write.default_metadata("uid", PLACEHOLDER_UID);
        }
        write.default_metadata("namespace", text_at(request, "namespace"));
        Ok(Some(write))
    }

    fn default_metadata(&mut self, key: &str, value: &str) {
        if value.is_empty() || !text_at(at(&self.object, "metadata"), key).is_empty() {
            return;
        }
        if let Some(Value::Object(metadata)) = self.object.to_mut().get_mut("metadata") {
            metadata.insert(key.into(), value.into());
        }
    }

    pub fn is_of_a_pod(&self) -> bool {
        text_at(&self.object, "kind") == "Pod"
    }

    pub fn alters(&self, field: &FieldPath) -> bool {
        self.old.is_none_or(|old| field.find_in(old) != field.find_in(&self.object))
    }

    pub fn alters_the_pod(&self, template: &TemplatePod) -> bool {
        let at = &template.workload.source.template;
        if at.is_root() { self.alters(&path!(spec)) } else { self.alters(at) }
    }

    /// Why this change is allowed even if its pod is certain to fail.
    pub fn exemption(&self, template: &TemplatePod) -> Option<&'static str> {
        if template.workload.source.controller() == Controller::None {
            return self.exemption_of_pod(template);
        }
        let replicas =
            |object: &Value| at(object, "spec.replicas").as_i64().or(at(object, "spec.parallelism").as_i64());
        let (before, after) = (self.old.and_then(replicas), replicas(&self.object));
        if !self.alters(&path!(template.workload.source.template, spec)) {
            Some("the pod's spec is unchanged")
        } else if after == Some(0) || at(&self.object, "spec.suspend") == true {
            Some("it makes no pods now")
        } else if before.zip(after).is_some_and(|(before, after)| after < before) {
            Some("it scales down")
        } else {
            None
        }
    }

    fn exemption_of_pod(&self, template: &TemplatePod) -> Option<&'static str> {
        if self.old.is_some() {
            Some("the pod exists already")
        } else if template.pod.metadata.owner_references.items().iter().any(|workload| workload.kind == "DaemonSet") {
            Some("this is one node's pod of a DaemonSet")
        } else {
            None
        }
    }
}

fn object_in<'a>(request: &'a Value, key: &str) -> Result<&'a Value, InputError> {
    let object = at(request, key);
    if !at(object, "metadata").is_object() {
        return Err(InputError::new(FieldPath::ROOT, format!("the request has no {key} with metadata")));
    }
    Ok(object)
}
