//! LeaderWorkerSet: `replicas` groups of `size` pods, of which the first is the leader.

use super::draft::Draft;
use crate::base::prelude::*;

pub(super) fn complete(draft: &mut Draft) {
    let (groups, size) = (path!(spec.replicas), path!(spec.leaderWorkerTemplate.size));
    let (group_count, pods) = (draft.number(&groups).unwrap_or(1), draft.number(&size).unwrap_or(1));
    let leader = path!(spec.leaderWorkerTemplate.leaderTemplate);
    let each = if draft.workload.source.template == leader {
        1
    } else {
        // Without a template of its own, the leader is made of the workers'.
        pods.saturating_sub((!draft.value(&leader).is_null()).into())
    };
    draft.count(group_count.saturating_mul(each), if group_count > 1 { groups } else { size });
}
