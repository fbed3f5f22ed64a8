//! Puts back a reason and a message that an update of `pods/status` clears.

use podfate_api::{PatchOperation, Review};

use super::object_write::ObjectWrite;
use super::wording::Remarks;
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::stages::kubelet::status::preserve_values;

/// Puts back a cleared reason and message. The phase and the addresses stay: a writer may have its reasons.
pub(super) fn preserve(write: &ObjectWrite) -> Result<Review, InputError> {
    let (Some(old), "status", true) = (write.old, write.subresource, write.is_of_a_pod()) else {
        return Ok(Review::default());
    };
    let sent = json::at(&write.object, "status");
    // Without a status there is nothing to patch, and a patch that does not apply would fail the request.
    if !sent.is_object() || write.alters(&path!(status.phase)) {
        return Ok(Review::default());
    }
    let old: Option<v1::PodStatus> = json::read(json::at(old, "status"), path!(status))?;
    let sent: v1::PodStatus = json::read(sent, path!(status))?;
    let (kept, findings) = preserve_values(&old.unwrap_or_default(), &sent);

    let (mut patch, mut remarks) = (Vec::new(), Remarks::default());
    for (key, kept, sent) in [("reason", kept.reason, sent.reason), ("message", kept.message, sent.message)] {
        if kept != sent {
            patch.push(PatchOperation { op: "add".into(), path: format!("/status/{key}"), value: kept });
            let of_key = findings.iter().filter(|finding| finding.field == path!(status).key(key));
            remarks.extend(of_key.map(|finding| finding.clone().fix("It was put back.")), None);
        }
    }
    Ok(Review { patch, ..remarks.into_warnings() })
}
