//! The static volumes of which each of a StatefulSet's replicas needs one.

use super::Request;
use super::binding::{Binding, ClaimRequest, has_all_volumes, terms_of};
use crate::base::prelude::*;
use crate::model::pod::claims;

pub(super) struct Slots<'a> {
    /// The claim template.
    pub field: FieldPath,
    /// The terms of each free volume that fits, of which a node must match one. `None` for any node.
    pub reaches: Vec<Option<&'a [v1::NodeSelectorTerm]>>,
}

/// The volumes for the first claim template that has to use existing ones. `None` if a replica has its claim already.
pub(super) fn of(request: Request<'_>) -> Option<Slots<'_>> {
    let Request { workload, pod, cluster } = request;
    let of_set = claims::used(workload, pod)
        .into_iter()
        .filter(|it| it.source.below(&path!(spec.volumeClaimTemplates)).is_some());
    of_set.into_iter().find_map(|used| {
        let wanted = ClaimRequest::of(request, &used, &used.name)?;
        let Binding::Static(class, why) = wanted.binding(request, &used.name) else { return None };
        let first = format!("{}-{}-{}", used.volume, workload.name, workload.spec.ordinals.start);
        let is_begun = cluster.objects.claims.get(pod.namespace(), &first).is_some()
            || cluster.objects.volume_of_claim(pod.namespace(), &first).is_some();
        // More volumes in one place than there are replicas change nothing.
        let fitting = wanted.fitting(cluster, class).flat_map(|lot| lot.iter().take(workload.replicas() as usize));
        let reaches = Vec::from_iter(fitting.map(|volume| terms_of(volume)));
        // Too few volumes are the claim's own fault.
        let are_enough = reaches.len() >= workload.replicas() as usize;
        (has_all_volumes(request, why) && !is_begun && are_enough).then_some(Slots { field: used.source, reaches })
    })
}
