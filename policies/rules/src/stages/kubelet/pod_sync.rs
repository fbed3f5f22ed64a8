//! One pod before one kubelet, while its rules look at it.
//!
//! Rules run in the kubelet's order and none is skipped after a refusal: the first refusal is the
//! outcome, and later ones are findings that wait behind it.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
pub(crate) use podfate_api::Event;

use super::built::Built;
use crate::base::guarded::Secrets;
use crate::base::prelude::*;
use crate::cluster::nodes::residents::Resident;
use crate::cluster::{Cluster, ContextKind, Node, NodeContext, Presence};
use crate::model::pod::StoredPod;
use crate::model::workload::WorkloadObject;
use crate::model::{Finding, KubeletRefusal, Outcome, Sink, Stop};

pub(super) struct PodSync<'a> {
    pub workload: &'a WorkloadObject,
    pub pod: &'a StoredPod,
    pub node: Node<'a>,
    pub cluster: &'a Cluster,
    pub is_bound: bool,
    pub was_refused: bool,
    pub asked_node: Option<&'a str>,
    pub now: Option<&'a Time>,
    /// The pods that were admitted before this one.
    pub residents: Vec<&'a Resident>,
    /// Whether the real kubelet would get as far as the rule that is now running.
    pub is_reached: bool,
    pub secrets: Secrets,
    pub record: Record,
    sink: &'a mut Sink,
}

impl<'a> PodSync<'a> {
    pub fn new(incoming: &IncomingPod<'a>, sink: &'a mut Sink) -> Self {
        let IncomingPod {
            workload,
            context: NodeContext { pod, node, cluster },
            is_bound,
            was_refused,
            asked_node,
            now,
            residents,
        } = *incoming;
        let residents = residents.iter().filter(|resident| comes_before(resident, pod)).collect();
        let (is_reached, secrets, record) = (!was_refused, Secrets::Hidden, Record::default());
        Self {
            workload,
            pod,
            node,
            cluster,
            is_bound,
            was_refused,
            asked_node,
            now,
            residents,
            is_reached,
            secrets,
            record,
            sink,
        }
    }

    pub fn context(&self) -> NodeContext<'a> {
        NodeContext { pod: self.pod, node: self.node, cluster: self.cluster }
    }

    /// Whether nobody has refused the pod so far.
    pub fn is_unopposed(&self) -> bool {
        !self.was_refused && self.sink.refusal.is_none()
    }

    /// A finding that does not stop the kubelet.
    pub fn add(&mut self, finding: Finding) {
        self.sink.push(finding);
    }

    /// A finding that stops the pod with `outcome`, unless an earlier one did.
    pub fn stop(&mut self, outcome: Outcome, finding: Finding) {
        if self.is_unopposed() {
            self.sink.refuse(Some(Stop::at(outcome, &finding)));
        }
        let (controller, is_running) = (self.workload.controller(), self.pod.is_running());
        self.sink.push(finding.refused_as(KubeletRefusal { outcome, controller, is_running }));
    }

    /// A refusal that ends the kubelet's sync, with the event that it writes.
    pub fn halt(&mut self, outcome: Outcome, finding: Finding) {
        self.event(&finding.reason, &finding.message, None);
        self.is_reached = false;
        self.stop(outcome, finding);
    }

    /// A refusal at admission, which fails the pod.
    pub fn reject(&mut self, finding: Finding) {
        let is_first = self.is_unopposed();
        self.halt(Outcome::Rejected, finding);
        if is_first && let Some(stop) = &mut self.sink.refusal {
            stop.message.insert_str(0, "Pod was rejected: ");
            self.record.phase = Some("Failed");
        }
    }

    pub fn event(&mut self, reason: &str, message: &str, container: Option<&str>) {
        let event = Event { reason: reason.into(), message: message.into(), container: container.map(String::from) };
        if self.is_reached && !self.record.events.contains(&event) {
            self.record.events.push(event);
        }
    }

    pub fn presence(&self, kind: ContextKind, name: &str) -> Presence {
        self.cluster.presence(kind, self.pod.namespace(), name)
    }

    /// Tells verbose output that something which nobody gave is taken to exist.
    pub fn assume(&mut self, kind: &str, name: &str, field: impl FnOnce() -> FieldPath) {
        if let Some(note) = self.cluster.assumptions.note(kind, name, field) {
            self.add(note);
        }
    }
}

/// Whether a resident is admitted before the pod.
///
/// A restarted kubelet admits its pods again, oldest first. A new pod comes after them all.
fn comes_before(resident: &Resident, pod: &StoredPod) -> bool {
    let (theirs, ours) = ((resident.namespace.as_str(), resident.name.as_str()), (pod.namespace(), pod.name()));
    theirs != ours && (!pod.is_running() || (&resident.created, theirs) < (&pod.metadata.creation_timestamp, ours))
}

/// How a pod comes to the kubelet.
pub(crate) struct IncomingPod<'a> {
    /// The pod's workload, for the claims that it has yet to make.
    pub workload: &'a WorkloadObject,
    pub context: NodeContext<'a>,
    /// Whether it came without the scheduler.
    pub is_bound: bool,
    /// The pods on the node. Empty where the scheduler picks it.
    pub residents: &'a [Resident],
    /// Whether the API server refuses the pod. The rules then say what would come next, and nothing is sent.
    pub was_refused: bool,
    /// The node or pool that the user asked about.
    pub asked_node: Option<&'a str>,
    pub now: Option<&'a Time>,
}

/// What the kubelet made of the pod, besides its findings.
#[derive(Default)]
pub(crate) struct Record {
    /// The phase that a rejection leaves.
    pub phase: Option<&'static str>,
    pub preempted: Vec<String>,
    pub events: Vec<Event>,
    pub built: Built,
}
