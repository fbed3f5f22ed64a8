//! What the workloads take of their namespaces' quotas: in all, and where it is tight, one after the other.

use super::{Company, Member, Role, Totals};
use crate::base::prelude::*;
use crate::cluster::objects::peers::Peers;
use crate::model::pod::Pod;
use crate::model::workload::WorkloadObject;
use crate::stages::apiserver::plugins::quota::{self, Demand};
use crate::stages::scheduler;

impl Company<'_> {
    pub(super) fn has_quota(&self, namespace: &str) -> bool {
        self.cluster.objects.quotas.all_in(namespace).next().is_some()
    }

    /// Counts a pod and its like against its namespace's quotas.
    pub(super) fn count(
        &self,
        member: &Member,
        workload: &WorkloadObject,
        pod: &Pod,
        totals: &mut Totals,
        peers: &mut Peers,
    ) {
        let (cluster, namespace) = (self.cluster, pod.namespace());
        if !(self.has_quota(namespace) && workload.stays(pod)) {
            return;
        }
        let demand = Demand::of(workload, pod, cluster, scheduler::nodes_covered(workload, pod, cluster));
        let old = demand.of_old_pods(cluster);
        if let Some(gone) = old.as_ref().or((member.role == Role::Removed).then_some(&demand)) {
            quota::free(gone, peers.quota_freed.entry(namespace.into()).or_default(), cluster);
        }
        let peak = totals.peaks.entry(namespace.into()).or_default();
        if workload.replaced_pods().is_some() || !quota::fits_at_its_peak(&demand, peak, cluster) {
            totals.tight.insert(namespace.into());
        }
    }

    /// Shares the quotas of these `namespaces` out. Each manifest is first judged alone, and one that fails even so
    /// takes nothing.
    pub(super) fn share_quotas(&self, namespaces: &BTreeSet<String>, peers: &mut Peers) {
        let mut alone = self.cluster.clone();
        alone.peers = peers.clone().into();
        let (cluster, mut counted_claims) = (&alone, BTreeSet::new());
        peers.quota_in_all = peers.quota_freed.clone();
        let members = self.members.iter().filter(|it| it.role != Role::Removed && namespaces.contains(it.namespace));
        let templates = members
            .flat_map(|&Member { role, text, .. }| self.templates(role, text).into_iter().map(move |it| (role, it)));
        for (role, template) in templates {
            let is_refused = || template.clone().store(cluster).refusal.is_some();
            if role == Role::New && is_refused() {
                continue;
            }
            let (workload, pod) = template.unjudged(cluster);
            let (key, nodes) = (quota::share_key(&workload, &pod), scheduler::nodes_covered(&workload, &pod, cluster));
            if !workload.stays(&pod) || peers.quota_before.contains_key(&key) {
                continue;
            }
            let in_all = peers.quota_in_all.entry(pod.namespace().into()).or_default();
            let (shared, own) = Demand::of(&workload, &pod, cluster, nodes).split_claims(&mut counted_claims);
            if role == Role::Running {
                quota::count_running(&own, in_all, cluster);
                continue;
            }
            let (mut before, mut after) = (in_all.clone(), in_all.clone());
            if quota::take(&own, &mut after, cluster).is_ok() {
                *in_all = after;
            }
            // When it is judged, it asks for its shared claims again.
            quota::give_back(&shared, &mut before, cluster);
            peers.quota_before.insert(key, before);
        }
    }
}
