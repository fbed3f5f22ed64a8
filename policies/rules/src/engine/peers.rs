//! Looks at the running workloads and the input's once, for the rules that judge one beside the others.

use podfate_api::{Head, Novelty};

use super::expected_pod::TemplatePod;
use super::options::Options;
use super::release::Release;
use super::running::Running;
use crate::base::json;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::cluster::neighbours::{Neighbour, Neighbours};
use crate::cluster::objects::peers::Peers;
use crate::stages::apiserver::plugins::quota::{self, Demand};
use crate::stages::scheduler;

/// How a workload comes to be there. Those that run have their places first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// It runs now, and the change takes it away.
    Removed,
    /// It runs now, and no manifest has it.
    Running,
    Unchanged,
    Updated,
    New,
}

/// The workloads that meet in one cluster, in the order in which they get their places.
pub(super) struct Company<'a> {
    /// Each with its namespace, its kind and its text.
    members: Vec<(Role, &'a str, &'a str, &'a str)>,
    running: &'a Running,
    options: &'a Options,
    /// It knows of no other workload yet.
    cluster: &'a Cluster,
}

/// Whether a manifest may keep other pods off its nodes. Reading each one to be sure would double the cost of a check.
pub(super) fn may_exclude_others(kind: &str, text: &str) -> bool {
    matches!(kind, "DaemonSet" | "Pod")
        || (text.contains("\"host") && (text.contains("hostPort") || text.contains("hostNetwork")))
        || (text.contains("requiredDuring") && text.contains("podAntiAffinity"))
}

impl<'a> Company<'a> {
    pub fn new(
        manifests: &'a [(Head, &'a str)],
        running: &'a Running,
        options: &'a Options,
        cluster: &'a Cluster,
    ) -> Self {
        let mut company = Self { members: Vec::new(), running, options, cluster };
        let (kinds, mut applied) = (options.workload_kinds(), BTreeSet::new());
        for (head, text) in manifests.iter().filter(|(head, _)| kinds.contains(head.kind.as_str())) {
            let namespace = head.namespace.given().unwrap_or(options.namespace());
            let key = || (namespace.into(), head.kind.clone(), head.name.text().into());
            let role = match (!running.is_empty()).then(key).and_then(|key| Some((running.get(&key)?, key))) {
                Some((existing, key)) => {
                    applied.insert(key);
                    let is_updated = |it: &TemplatePod| it.workload.novelty == Some(Novelty::Updated);
                    let differs = existing.text.as_str() != *text
                        && company.templates(Role::Updated, text).iter().any(is_updated);
                    if differs { Role::Updated } else { Role::Unchanged }
                }
                None => Role::New,
            };
            company.members.push((role, namespace, &head.kind, text));
        }
        for ((namespace, kind, _), existing) in running.workloads().filter(|(key, _)| !applied.contains(*key)) {
            company.members.push((
                if existing.is_pruned { Role::Removed } else { Role::Running },
                namespace,
                kind,
                existing.text.as_str(),
            ));
        }
        company.members.sort_by_key(|(role, ..)| *role);
        company
    }

    fn templates(&self, role: Role, text: &str) -> Vec<TemplatePod> {
        let (object, release) = (json::parse(text).unwrap_or_default(), Release::default());
        let mut templates = TemplatePod::all(&object, self.options, &release).unwrap_or_default();
        if role > Role::Running {
            self.running.compare(&mut templates, &object, &release, self.options, self.cluster);
        }
        templates
    }

    /// Gathers what the workloads take from and give to each other.
    pub fn gather(&self) -> (Peers, Neighbours) {
        let cluster = self.cluster;
        let (mut peers, mut neighbours) = (Peers::clone(&cluster.peers), Neighbours::default());
        let (mut peaks, mut tight) = (BTreeMap::new(), BTreeSet::new());
        let are_exclusive = Vec::from_iter(self.members.iter().map(|(.., kind, text)| may_exclude_others(kind, text)));
        let exclusive = self.members.iter().zip(&are_exclusive).filter(|(_, is_exclusive)| **is_exclusive);
        let all_count =
            cluster.assumptions.complete || exclusive.into_iter().any(|((.., text), _)| self.repels_others(text));
        for (&(role, namespace, _, text), is_exclusive) in self.members.iter().zip(are_exclusive) {
            let is_a_neighbour = role != Role::Removed && (role != Role::New || is_exclusive || all_count);
            if !is_a_neighbour && cluster.objects.quotas.all_in(namespace).next().is_none() {
                continue;
            }
            for (workload, pod) in self.templates(role, text).into_iter().map(|template| template.unjudged(cluster)) {
                let namespace = pod.namespace();
                if cluster.objects.quotas.all_in(namespace).next().is_some() && workload.stays(&pod) {
                    let demand =
                        Demand::of(&workload, &pod, cluster, scheduler::nodes_covered(&workload, &pod, cluster));
                    let old = demand.of_old_pods(cluster);
                    if let Some(gone) = old.as_ref().or((role == Role::Removed).then_some(&demand)) {
                        quota::free(gone, peers.quota_freed.entry(namespace.into()).or_default(), cluster);
                    }
                    let peak = peaks.entry(String::from(namespace)).or_default();
                    if workload.replaced_pods().is_some() || !quota::fits_at_its_peak(&demand, peak, cluster) {
                        tight.insert(String::from(namespace));
                    }
                }
                if !is_a_neighbour {
                    continue;
                }
                if cluster.assumptions.complete {
                    peers.add_labels_of(&pod);
                }
                if workload.is_a_pod() && !workload.is_owned() {
                    let labels = pod.metadata.labels.clone().unwrap_or_default();
                    peers.bare_pods.entry(namespace.into()).or_default().insert(workload.name.clone(), labels);
                }
                if workload.stays(&pod) {
                    let is_running = role <= Role::Unchanged;
                    neighbours.add(Neighbour::new(&workload, pod, is_running, &cluster.api), &cluster.pools);
                }
            }
        }
        // Where everything fits at once, it does not matter who comes first, or who is refused.
        if !tight.is_empty() {
            self.share_quotas(&tight, &mut peers);
        }
        (peers, neighbours)
    }

    /// Whether a workload has a required anti-affinity to other pods than its own.
    fn repels_others(&self, text: &str) -> bool {
        text.contains("podAntiAffinity")
            && self.templates(Role::Running, text).iter().any(|it| scheduler::repels_others(&it.pod, self.cluster))
    }

    /// Shares the quotas of these `namespaces` out. Each manifest is first judged alone, and one that fails even so
    /// takes nothing.
    fn share_quotas(&self, namespaces: &BTreeSet<String>, peers: &mut Peers) {
        let mut alone = self.cluster.clone();
        alone.peers = peers.clone().into();
        let (cluster, mut counted_claims) = (&alone, BTreeSet::new());
        peers.quota_in_all = peers.quota_freed.clone();
        let members = self
            .members
            .iter()
            .filter(|(role, namespace, ..)| *role != Role::Removed && namespaces.contains(*namespace));
        let templates =
            members.flat_map(|&(role, .., text)| self.templates(role, text).into_iter().map(move |it| (role, it)));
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
