//! Looks at the running workloads and the input's once, for the rules that judge one beside the others.

mod quotas;

use podfate_api::{Head, Novelty};

use super::condensed::{Condensed, Rest};
use super::expected_pod::TemplatePod;
use super::options::Options;
use super::release::Release;
use super::running::Running;
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::cluster::neighbours::{Neighbour, Neighbours};
use crate::cluster::objects::peers::{Peers, QuotaUse};
use crate::cluster::{Cluster, context_kinds};
use crate::model::pod::Pod;
use crate::model::workload::WorkloadObject;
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

struct Member<'a> {
    role: Role,
    namespace: &'a str,
    kind: &'a str,
    text: &'a str,
    /// Its index among the manifests, if it is one.
    index: Option<usize>,
}

/// What the workloads come to in the namespaces that have a quota.
#[derive(Default)]
struct Totals {
    /// The most that they could hold at once.
    peaks: BTreeMap<String, QuotaUse>,
    /// The namespaces in which it matters who comes first.
    tight: BTreeSet<String>,
}

/// The workloads that meet in one cluster, in the order in which they get their places.
pub(super) struct Company<'a> {
    members: Vec<Member<'a>>,
    manifests: &'a [(Head, &'a str)],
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
        let mut company = Self { members: Vec::new(), manifests, running, options, cluster };
        let (kinds, mut applied) = (options.workload_kinds(), BTreeSet::new());
        for (index, (head, text)) in
            manifests.iter().enumerate().filter(|(_, (head, _))| kinds.contains(head.kind.as_str()))
        {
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
            company.members.push(Member { role, namespace, kind: &head.kind, text, index: Some(index) });
        }
        for ((namespace, kind, _), existing) in running.workloads().filter(|(key, _)| !applied.contains(*key)) {
            let role = if existing.is_pruned { Role::Removed } else { Role::Running };
            company.members.push(Member { role, namespace, kind, text: existing.text.as_str(), index: None });
        }
        company.members.sort_by_key(|member| member.role);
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

    /// Gathers what the workloads take from and give to each other, and what a further fleet would need of them.
    pub fn gather(&self) -> Result<(Peers, Neighbours, Condensed), InputError> {
        let (cluster, left_out) = (self.cluster, self.options.condensed.as_ref());
        let (mut peers, mut neighbours) = (Peers::clone(&cluster.peers), Neighbours::default());
        let is_exclusive = |member: &Member| may_exclude_others(member.kind, member.text);
        let members = Vec::from_iter(self.members.iter().map(|member| (member, is_exclusive(member))));
        let all_count = cluster.assumptions.complete
            || members.iter().any(|(member, is_exclusive)| *is_exclusive && self.repels_others(member.text));
        let context_kinds = context_kinds();
        let (plain, others): (Vec<_>, Vec<_>) = members.into_iter().partition(|(member, is_exclusive)| {
            member.role == Role::New && !is_exclusive && !all_count && !context_kinds.contains(member.kind)
        });

        let mut totals = Totals { peaks: left_out.map(|it| it.peaks.clone()).unwrap_or_default(), ..Totals::default() };
        for (member, _) in &plain {
            totals.peaks.entry(member.namespace.into()).or_default();
            self.pods(member, false)
                .for_each(|(workload, pod)| self.count(member, &workload, &pod, &mut totals, &mut peers));
        }
        let mut rest = Rest { peaks: totals.peaks.clone(), settings: 0 };
        for (member, is_exclusive) in others {
            let is_a_neighbour =
                member.role != Role::Removed && (member.role != Role::New || is_exclusive || all_count);
            for (workload, pod) in self.pods(member, is_a_neighbour) {
                self.count(member, &workload, &pod, &mut totals, &mut peers);
                if is_a_neighbour {
                    self.add_neighbour(member, &workload, pod, &mut peers, &mut neighbours);
                }
            }
        }

        let settings_of = |rest: &Rest, heads: &mut dyn Iterator<Item = &Head>| {
            rest.settings_among(heads, self.options.namespace(), cluster)
        };
        if let Some(left_out) = left_out.filter(|it| !it.peaks.is_empty())
            && (all_count
                || totals.tight.iter().any(|namespace| left_out.peaks.contains_key(namespace))
                || left_out.settings != settings_of(left_out, &mut self.manifests.iter().map(|(head, _)| head)))
        {
            return Err(Rest::refusal());
        }
        // Where everything fits at once, it does not matter who comes first, or who is refused.
        if !totals.tight.is_empty() {
            self.share_quotas(&totals.tight, &mut peers);
        }
        rest.peaks.retain(|namespace, _| !totals.tight.contains(namespace));
        let spared = plain.iter().filter(|(member, _)| !totals.tight.contains(member.namespace));
        let spared = BTreeSet::from_iter(spared.filter_map(|(member, _)| member.index));
        let kept = Vec::from_iter((0..self.manifests.len()).filter(|index| !spared.contains(index)));
        rest.settings = settings_of(&rest, &mut kept.iter().filter_map(|index| Some(&self.manifests.get(*index)?.0)));
        Ok((peers, neighbours, Condensed { kept, rest }))
    }

    /// A member's pods. It is not even read unless it `is_a_neighbour`, or a quota counts them.
    fn pods(&self, member: &Member, is_a_neighbour: bool) -> impl Iterator<Item = (WorkloadObject, Pod)> {
        let is_read = is_a_neighbour || self.has_quota(member.namespace);
        let templates = if is_read { self.templates(member.role, member.text) } else { Vec::new() };
        templates.into_iter().map(|template| template.unjudged(self.cluster))
    }

    fn add_neighbour(
        &self,
        member: &Member,
        workload: &WorkloadObject,
        pod: Pod,
        peers: &mut Peers,
        all: &mut Neighbours,
    ) {
        if self.cluster.assumptions.complete {
            peers.add_labels_of(&pod);
        }
        if workload.is_a_pod() && !workload.is_owned() {
            let labels = pod.metadata.labels.clone().unwrap_or_default();
            peers.bare_pods.entry(pod.namespace().into()).or_default().insert(workload.name.clone(), labels);
        }
        if workload.stays(&pod) {
            let is_running = member.role <= Role::Unchanged;
            all.add(Neighbour::new(workload, pod, is_running, &self.cluster.api), &self.cluster.pools);
        }
    }

    /// Whether a workload has a required anti-affinity to other pods than its own.
    fn repels_others(&self, text: &str) -> bool {
        text.contains("podAntiAffinity")
            && self.templates(Role::Running, text).iter().any(|it| scheduler::repels_others(&it.pod, self.cluster))
    }
}
