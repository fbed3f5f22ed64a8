//! Looks at all the input's workloads once, for the rules that judge one beside the others.

use super::expected_pod::TemplatePod;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::cluster::objects::peers::Peers;
use crate::stages::apiserver::plugins::quota::{self, Demand};
use crate::stages::scheduler;

/// Whether any rule will ask. If not, the workloads need not be loaded at all.
pub(super) fn are_needed(has_quotas: bool, is_complete: bool) -> bool {
    has_quotas || is_complete
}

/// Gathers what the workloads take from and give to each other. `cluster` knows of no other workload yet.
pub(super) fn gather(templates: impl Iterator<Item = TemplatePod> + Clone, cluster: &Cluster) -> Peers {
    let (mut peers, mut peaks, mut tight) = (Peers::clone(&cluster.peers), BTreeMap::new(), BTreeSet::new());
    for (workload, pod) in templates.clone().map(|template| template.unjudged(cluster)) {
        let namespace = pod.namespace();
        if cluster.assumptions.complete {
            peers.add_labels_of(&pod);
        }
        if tight.contains(namespace) || cluster.objects.quotas.all_in(namespace).next().is_none() {
            continue;
        }
        let demand = Demand::of(&workload, &pod, cluster, scheduler::nodes_covered(&workload, &pod, cluster));
        let peak = peaks.entry(String::from(namespace)).or_default();
        if demand.is_lasting() && !quota::fits_at_its_peak(&demand, peak, cluster) {
            tight.insert(String::from(namespace));
        }
    }
    // Where everything fits at once, it does not matter who comes first, or who is refused.
    if !tight.is_empty() {
        share_quotas(templates.filter(|template| tight.contains(template.pod.namespace())), &mut peers, cluster);
    }
    peers
}

/// Shares the quotas out in the input's order.
///
/// Each workload is first judged alone. One that fails even so takes nothing.
fn share_quotas(templates: impl Iterator<Item = TemplatePod>, peers: &mut Peers, cluster: &Cluster) {
    let mut counted_claims = BTreeSet::new();
    for expected in templates.map(|template| template.store(cluster)).filter(|expected| expected.refusal.is_none()) {
        let (workload, pod, namespace) = (&expected.workload, &expected.pod, expected.pod.namespace());
        let demand = Demand::of(workload, pod, cluster, scheduler::nodes_covered(workload, pod, cluster));
        let key = quota::key(workload, pod);
        if !demand.is_lasting() || peers.quota_before.contains_key(&key) {
            continue;
        }
        let in_all = peers.quota_in_all.entry(namespace.into()).or_default();
        let (mut before, mut after) = (in_all.clone(), in_all.clone());
        let (shared, own) = demand.split_claims(&mut counted_claims);
        if quota::take(&own, &mut after, cluster).is_ok() {
            *in_all = after;
        }
        // When it is judged, it asks for its shared claims again.
        quota::give_back(&shared, &mut before, cluster);
        peers.quota_before.insert(key, before);
    }
}
