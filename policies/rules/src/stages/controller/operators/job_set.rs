//! JobSet. Its Jobs' pods can take turns, as any Job's can.

use super::draft::Draft;
use crate::base::json;
use crate::base::prelude::*;

pub(super) fn complete(draft: &mut Draft) {
    draft.run_to_completion("OnFailure");
    let (jobs, pods) = (path!(draft.above(3), replicas), path!(draft.above(1), parallelism));
    let has_none = draft.number(&jobs) == Some(0) || draft.number(&pods) == Some(0);
    draft.count((!has_none).into(), jobs);
    let policies = json::at(draft.object, "spec.volumeClaimPolicies").as_array().into_iter().flatten();
    for claim in policies.filter_map(|policy| json::at(policy, "templates").as_array()).flatten() {
        draft.supply_volume(json::text_at(claim, "metadata.name"));
    }
}
