//! The objects that a workload brings into being, and what a quota counts for each.

use crate::base::prelude::*;
use crate::base::quantity::{self, Quantity, spell_like};
use crate::cluster::Cluster;
use crate::model::controller::Controller;
use crate::model::pod::resources::{self, Side};
use crate::model::pod::{Pod, claims};
use crate::model::rollout::Pace;
use crate::model::workload::WorkloadObject;

/// Amounts by the names that quotas give them.
type Usage = BTreeMap<String, Quantity>;

pub(super) enum Item<'a> {
    Pod(&'a Pod),
    Claim(&'a v1::PersistentVolumeClaimSpec),
    Other,
}

/// Like objects, made one after the other.
pub(super) struct Step<'a> {
    pub item: Item<'a>,
    /// The resource with its group, as in `deployments.apps`.
    pub resource: String,
    pub name: String,
    pub count: u32,
    pub usage: Usage,
    /// What to change, as a path into the workload.
    pub field: FieldPath,
}

pub(crate) struct Demand<'a> {
    pub(super) workload: &'a WorkloadObject,
    pub(super) pod: &'a Pod,
    pub(super) replicas: u32,
    /// The objects in the order in which they are made. The pods come last.
    pub(super) steps: Vec<Step<'a>>,
}

impl<'a> Demand<'a> {
    /// All that a workload makes. `nodes` is how many a DaemonSet covers.
    pub fn of(workload: &'a WorkloadObject, pod: &'a Pod, cluster: &'a Cluster, nodes: u32) -> Self {
        let replicas = if workload.controller() == Controller::DaemonSet { nodes } else { workload.replicas() };
        Self::with_replicas(workload, pod, cluster, replicas)
    }

    /// What the version of the workload holds that runs now.
    pub fn of_old_pods(&self, cluster: &'a Cluster) -> Option<Self> {
        let old = self.workload.old_pods.as_deref()?;
        let replicas = if self.workload.controller() == Controller::DaemonSet { self.replicas } else { old.replicas };
        Some(Self::with_replicas(self.workload, &old.pod, cluster, replicas))
    }

    fn with_replicas(workload: &'a WorkloadObject, pod: &'a Pod, cluster: &'a Cluster, replicas: u32) -> Self {
        let mut steps = controllers(workload);
        for claim in claims::used(workload, pod) {
            let Some(spec) = cluster.objects.new_claim(pod.namespace(), &claim) else { continue };
            let count = if claim.template.is_some() { replicas } else { 1 };
            let (resource, usage) = ("persistentvolumeclaims".into(), claim_usage(spec, cluster));
            steps.push(Step { item: Item::Claim(spec), resource, name: claim.name, count, usage, field: claim.field });
        }
        let has_several = workload.spec.replicas.is_some_and(|count| count > 1);
        let field = if has_several {
            workload.replicas_field.clone().unwrap_or_else(|| path!(workload.source.spec(), replicas))
        } else {
            path!(workload.source.template, spec.containers)
        };
        let (resource, name, usage) = ("pods".into(), pod.name().into(), pod_usage(pod, cluster));
        steps.push(Step { item: Item::Pod(pod), resource, name, count: replicas, usage, field });
        Self { workload, pod, replicas, steps }
    }

    /// The workload alone, which is all that `kubectl apply` asks for.
    pub fn of_apply(workload: &'a WorkloadObject, template: &'a Pod) -> Self {
        Self { workload, pod: template, replicas: 0, steps: controllers(workload).into_iter().take(1).collect() }
    }

    /// The claims that `counted` has already, since workloads may share one, and the rest. It gains the others.
    pub fn split_claims(self, counted: &mut BTreeSet<(String, String)>) -> (Self, Self) {
        let Self { workload, pod, replicas, steps } = self;
        let is_counted = |step: &Step| {
            matches!(step.item, Item::Claim(_)) && !counted.insert((pod.namespace().into(), step.name.clone()))
        };
        let (shared, own) = steps.into_iter().partition(is_counted);
        (Self { workload, pod, replicas, steps: shared }, Self { workload, pod, replicas, steps: own })
    }

    /// The extra pod of a rolling update that may take none away first.
    pub(super) fn surge(&self) -> Option<&Step<'a>> {
        self.steps.last().filter(|_| Pace::of(self.workload, self.replicas).is_some_and(Pace::needs_an_extra_pod))
    }
}

fn one() -> Quantity {
    Quantity("1".into())
}

/// The workload itself, and the controller that it makes on the way to its pods.
fn controllers(workload: &WorkloadObject) -> Vec<Step<'static>> {
    if workload.is_a_pod() || workload.is_stored() {
        return Vec::new();
    }
    let own = workload.source.kind.map(|kind| match kind.api_version.split_once('/') {
        Some((group, _)) => format!("{}.{group}", kind.resource),
        None => kind.resource.into(),
    });
    let made = match workload.controller() {
        Controller::Deployment => Some("replicasets.apps".into()),
        Controller::CronJob => Some("jobs.batch".into()),
        _ => None,
    };
    let step = |resource: String| {
        let usage = [(format!("count/{resource}"), one()), (resource.clone(), one())].into();
        Step { item: Item::Other, resource, name: workload.name.clone(), count: 1, usage, field: path!(kind) }
    };
    own.into_iter().chain(made).map(step).collect()
}

fn pod_usage(pod: &Pod, cluster: &Cluster) -> Usage {
    let mut usage: Usage = [("pods".into(), one()), ("count/pods".into(), one())].into();
    for side in [Side::Requests, Side::Limits] {
        let mut totals = resources::total(pod, side, &cluster.api);
        let mut overhead = quantity::amounts(&pod.spec.overhead);
        overhead.retain(|name, _| side == Side::Requests || totals.get(name).is_some_and(|limit| *limit != 0));
        resources::add(&mut totals, overhead);
        for (name, total) in totals {
            let like = resources::style_of(pod, side, &name, total).cloned().unwrap_or_default();
            let amount = Quantity(spell_like(total, &like));
            let is_basic = matches!(name.as_str(), "cpu" | "memory" | "ephemeral-storage");
            if side == Side::Requests && (is_basic || resources::is_huge_pages(&name)) {
                usage.insert(name.clone(), amount.clone());
            }
            if side == Side::Requests || is_basic {
                usage.insert(format!("{}.{name}", side.name()), amount);
            }
        }
    }
    usage
}

fn claim_usage(spec: &v1::PersistentVolumeClaimSpec, cluster: &Cluster) -> Usage {
    let size = claims::requested_size(spec).cloned().unwrap_or_else(|| Quantity("0".into()));
    let mut usage: Usage = [("count/persistentvolumeclaims".into(), one())].into();
    let class = spec.storage_class_name.as_deref().or_else(|| cluster.objects.default_class());
    let of_class = class.filter(|class| !class.is_empty()).map(|class| format!("{class}.storageclass.storage.k8s.io/"));
    for prefix in [String::new()].into_iter().chain(of_class) {
        usage.insert(format!("{prefix}persistentvolumeclaims"), one());
        usage.insert(format!("{prefix}requests.storage"), size.clone());
    }
    usage
}
