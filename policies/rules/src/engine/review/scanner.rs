//! Kubewarden's audit scanner, which reads nothing of an answer but a denial.

use podfate_api::{Review, Verdict};
use serde_json::Value;

use crate::base::json::text_at;

/// Turns the warnings about a failing workload into a denial, if the request is the scanner's.
///
/// The scanner sends stored objects as creations. The API server refuses to create an object that has a resource
/// version, so this stops nothing that would otherwise get through.
pub(crate) fn adapt(request: &Value, review: Review) -> Review {
    let is_scan =
        text_at(request, "operation") == "CREATE" && !text_at(request, "object.metadata.resourceVersion").is_empty();
    if is_scan && review.allowed && review.verdict == Some(Verdict::Fails) {
        return Review { allowed: false, message: Some(review.warnings.join("\n")), ..review };
    }
    review
}
