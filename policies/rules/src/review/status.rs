//! Puts back a reason and a message that an update of `pods/status` clears.

use serde_json::json;

use super::Answer;
use super::change::Change;
use super::wording::Remarks;
use crate::prelude::*;
use crate::report::InputError;
use crate::status::preserve_values;

/// Never touches the phase or the addresses, which the rule also guards: a writer may have its reasons.
pub(super) fn preserve(change: &Change, subresource: &str) -> Result<Answer, InputError> {
    let Some(old) = change.old.filter(|_| subresource == "status" && change.object["kind"] == "Pod") else {
        return Ok(Answer::default());
    };
    // Without a status there is nothing to patch, and a patch that does not apply would fail the request.
    if !change.object["status"].is_object() || change.alters("status.phase") {
        return Ok(Answer::default());
    }
    let old: Option<v1::PodStatus> = crate::json::read(&old["status"], "status")?;
    let new: v1::PodStatus = crate::json::read(&change.object["status"], "status")?;
    let (kept, findings) = preserve_values(&old.unwrap_or_default(), &new);

    let (mut patch, mut remarks) = (Vec::new(), Remarks::default());
    for (key, kept, sent) in [("reason", &kept.reason, &new.reason), ("message", &kept.message, &new.message)] {
        if kept != sent {
            patch.push(json!({"op": "add", "path": format!("/status/{key}"), "value": kept}));
            let of_key = findings.iter().filter(|finding| finding.field.strip_prefix("status.") == Some(key));
            remarks.extend(of_key.map(|finding| finding.clone().fix("It was put back.")), None);
        }
    }
    Ok(Answer { patch, ..remarks.into_warnings() })
}
