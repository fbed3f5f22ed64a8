//! What a change to the pods or the fleet would do to a workload: the pipeline's result before it, and after.

mod change;
mod nodes;

use alloc::rc::Rc;

use podfate_api::Readiness;
use serde_json::Value;

pub(super) use self::change::ClusterChange;
pub(super) use self::nodes::Changed;
use self::nodes::NodeChange;
use super::expected_pod::TemplatePod;
use super::failing::{self, Verdict};
use super::release::Release;
use super::templates::{self, PoolResult};
use super::unresolved::NOT_GIVEN;
use super::waivers::Waivers;
use super::{Decision, Fleet, PoolDecision, Workload};
use crate::base::InputError;
use crate::base::prelude::*;
use crate::cluster::Pool;
use crate::model::pod::Pod;
use crate::model::{Finding, Outcome, Severity};

/// A workload before and after a change.
pub(crate) struct Comparison {
    pub kind: String,
    pub namespace: String,
    pub name: String,
    pub readiness: Readiness,
    pub before: Verdict,
    pub after: Verdict,
    pub findings: Vec<Finding>,
    pub pools: Vec<PoolComparison>,
}

/// A workload's pod on one pool, before and after a change. It has no outcome where the pool is out of reach.
pub(crate) struct PoolComparison {
    pub name: String,
    pub readiness: Readiness,
    pub before: Option<Outcome>,
    pub after: Option<Outcome>,
    /// What the change brings.
    pub findings: Vec<Finding>,
}

/// The pipeline's results that a comparison is made of.
struct Results {
    before: Workload,
    /// What a finding must be absent from to count as brought by the change, where that is not `before`.
    reference: Option<Workload>,
    after: Workload,
    waivers: Waivers,
}

impl Fleet {
    /// Compares an object before and after the change.
    ///
    /// `after` is the object as it is rendered for the changed cluster, and without `present` it is new there. `None`
    /// if it makes no pod, or is a pod that has ended.
    pub(crate) fn compare(
        &self,
        present: Option<&Value>,
        after: &Value,
        release: &Release,
    ) -> Result<Option<Comparison>, InputError> {
        let (Some(change), Some(changed)) = (&self.options.what_if, &self.changed) else {
            return Err(InputError::new(path!(whatIf), "no change was given").within("options"));
        };
        let read = |object| TemplatePod::all(object, &self.options, release);
        let old = present.map(read).transpose()?.unwrap_or_default();
        let new =
            if present == Some(after) { old.clone() } else { read(after).map_err(|error| error.within("after"))? };
        if new.is_empty() {
            let before = present.and_then(|present| self.judge_other(present, release, &self.cluster));
            let after = self.judge_other(after, release, &changed.cluster);
            return Ok(
                after.map(|after| Comparison::new(before.map_or(Verdict::Runs, |it| it.verdict), after, Vec::new()))
            );
        }
        let compare = |new: TemplatePod| {
            let old = old.iter().find(|old| old.workload.source.template == new.workload.source.template);
            self.compare_one(old.cloned(), new, change, changed)
        };
        Ok(new.into_iter().filter(|template| !template.pod.is_terminal()).map(compare).reduce(Comparison::with))
    }

    fn compare_one(
        &self,
        present: Option<TemplatePod>,
        future: TemplatePod,
        change: &ClusterChange,
        changed: &Changed,
    ) -> Comparison {
        let results = self.try_change(present, future, change, changed);
        let pairs = self.cluster.pools.iter().zip(&changed.nodes);
        let pools: Vec<PoolComparison> = pairs.filter_map(|(pool, nodes)| results.on_pool(pool, nodes)).collect();
        Comparison::new(results.before.verdict, results.after, pools)
    }

    fn try_change(
        &self,
        mut present: Option<TemplatePod>,
        mut future: TemplatePod,
        change: &ClusterChange,
        changed: &Changed,
    ) -> Results {
        let judge = |template: TemplatePod, cluster| self.pipeline(&template.store(cluster), cluster).judge();
        let with_host_users = |template: &TemplatePod, host_users| {
            let mut template = template.clone();
            template.pod.spec.host_users = host_users;
            template
        };
        let mut reference = None;
        if change.needs_new_pods() {
            present.iter_mut().chain([&mut future]).for_each(|template| recreate(&mut template.pod));
        }
        let after = judge(with_host_users(&future, change.host_users.or(future.pod.spec.host_users)), &changed.cluster);
        let Some(present) = present else {
            let before = Workload { verdict: Verdict::Runs, findings: Vec::new(), pools: Vec::new(), ..after.clone() };
            return Results { before, reference, after, waivers: future.waivers };
        };
        // What a user namespace needs counts as brought by the change, even for a pod that has one already.
        if change.host_users.is_some() && present.pod.spec.host_users.is_some() {
            reference = Some(judge(with_host_users(&present, None), &self.cluster));
        }
        let is_running = present.pod.is_running();
        let mut before = judge(present, &self.cluster);
        if is_running {
            let restarted = self.cluster.pools.iter().zip(&changed.nodes).filter(|(_, nodes)| nodes.is_restarted);
            forget_latent_objections(&mut before, &restarted.map(|(pool, _)| &pool.name).collect());
        }
        Results { before, reference, after, waivers: future.waivers }
    }
}

impl Comparison {
    fn new(before: Verdict, after: Workload, pools: Vec<PoolComparison>) -> Self {
        let Workload { kind, namespace, name, verdict: after, findings, .. } = after;
        let without_pools = match after {
            Verdict::Runs | Verdict::Degraded => Readiness::Ready,
            Verdict::Unknown => Readiness::Unknown,
            _ if before <= Verdict::Unschedulable => Readiness::AlreadyFailing,
            _ => Readiness::Blocked,
        };
        let readiness = pools.iter().map(|pool| pool.readiness).min().unwrap_or(without_pools);
        Self { kind, namespace, name, readiness, before, after, findings, pools }
    }

    /// Joins the result of another template of the same object.
    fn with(mut self, other: Self) -> Self {
        self.readiness = self.readiness.min(other.readiness);
        (self.before, self.after) = (self.before.min(other.before), self.after.min(other.after));
        templates::join_findings(&mut self.findings, other.findings);
        templates::join_pools(&mut self.pools, other.pools);
        self
    }
}

impl PoolResult for PoolComparison {
    fn name(&self) -> &str {
        &self.name
    }

    fn rank(&self) -> impl Ord + use<> {
        self.readiness
    }

    fn findings(&mut self) -> &mut Vec<Finding> {
        &mut self.findings
    }
}

impl Results {
    /// Compares the results on one pool. `None` if the workload reaches the pool neither before nor after.
    fn on_pool(&self, old: &Pool, nodes: &NodeChange) -> Option<PoolComparison> {
        let (before, after) = (decision_on(&self.before, old), decision_on(&self.after, old));
        if before.is_none() && after.is_none() {
            return None;
        }
        let reference = decision_on(self.reference.as_ref().unwrap_or(&self.before), old);
        let known = nodes.before.iter().chain(reference.into_iter().flat_map(|decision| &decision.findings));
        let known = BTreeSet::from_iter(known.map(|old| (old.rule, old.severity(), &old.field)));

        let mut brought = after.map_or_else(Vec::new, |decision| decision.findings.clone());
        // A value that was not given may hide what the change brings.
        brought.retain(|new| *new.rule == NOT_GIVEN || !known.contains(&(new.rule, new.severity(), &new.field)));
        let mut of_nodes = nodes.brought.clone();
        of_nodes.retain(Finding::counts);
        brought.append(&mut of_nodes);
        self.waivers.apply(&mut brought);
        Some(PoolComparison {
            name: old.name.clone(),
            readiness: readiness(after, &brought),
            before: before.map(|decision| decision.outcome),
            after: after.map(|decision| decision.outcome),
            findings: brought,
        })
    }
}

/// The pools of one template's result are sorted by name, as the cluster's are.
fn decision_on<'a>(workload: &'a Workload, pool: &Pool) -> Option<&'a Decision> {
    let index = workload.pools.binary_search_by(|decided| decided.name.cmp(&pool.name)).ok()?;
    Some(&workload.pools.get(index)?.decision)
}

/// Turns a stored pod into one that is made anew and scheduled again.
fn recreate(pod: &mut Pod) {
    if pod.metadata.uid.take().is_none() {
        return;
    }
    pod.status = v1::PodStatus::default();
    pod.spec.ephemeral_containers = None;
    if !pod.is_static() {
        pod.spec.node_name = None;
    }
}

/// Drops what the kubelet would hold against a running pod, since that only shows once it restarts.
fn forget_latent_objections(workload: &mut Workload, restarted: &BTreeSet<&String>) {
    for PoolDecision { decision, .. } in workload.pools.iter_mut().filter(|pool| restarted.contains(&pool.name)) {
        let decision = Rc::make_mut(decision);
        decision.outcome = Outcome::Runs;
        decision.findings.retain(|finding| matches!(finding.severity(), Severity::Warning | Severity::Note));
    }
    workload.verdict = failing::verdict(&workload.pools, &workload.findings);
}

/// The readiness on one pool. Unlike a verdict, it does not take a missing fact at its default.
fn readiness(after: Option<&Decision>, brought: &[Finding]) -> Readiness {
    let Some(after) = after else { return Readiness::Blocked };
    let mut counting = brought.iter().filter(|finding| finding.counts());
    if counting.clone().any(|finding| matches!(finding.severity(), Severity::Error | Severity::Warning)) {
        Readiness::Blocked
    } else if failing::on_one_node(&after.findings) <= Verdict::Unschedulable {
        Readiness::AlreadyFailing
    } else if counting.any(|finding| finding.fact().is_some()) {
        Readiness::Unknown
    } else {
        Readiness::Ready
    }
}
