//! What the kubelet does with a pod: it admits it, makes its sandbox and containers, and writes its status.

mod admission;
mod pod_sync;
mod sandbox;
pub(crate) mod status;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;

pub(crate) use self::pod_sync::Event;
use self::pod_sync::PodSync;
pub(crate) use self::sandbox::Built;
#[cfg(fuzzing)]
pub(crate) use self::sandbox::resolv_conf::parse_resolv_conf;
use crate::base::guarded::Secrets;
use crate::base::prelude::*;
use crate::cluster::NodeContext;
use crate::cluster::nodes::residents::Resident;
use crate::model::workload::WorkloadObject;
use crate::model::{Finding, Moment, Outcome, Rule, Stop};

pub(crate) const RULES: &[&[&Rule]] = &[admission::RULES, sandbox::RULES, status::RULES];

/// How far to follow the pod.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Admission,
    /// To its last container, looking only for errors.
    Errors,
    /// The same, and writing the CRI requests.
    Requests(Secrets),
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

/// What the kubelet made of the pod.
#[derive(Default)]
pub(crate) struct Record {
    /// Each finding with the outcome that it causes, or would cause if it came first.
    pub findings: Vec<(Outcome, Finding)>,
    /// The first refusal.
    pub stop: Option<Stop>,
    /// When it meets its first error, if that is about a container.
    pub fails_at: Option<Moment>,
    /// The phase that a rejection leaves.
    pub phase: Option<&'static str>,
    pub preempted: Vec<String>,
    pub events: Vec<Event>,
    pub built: Built,
}

pub(crate) fn follow(incoming: &IncomingPod, depth: Depth) -> Record {
    let mut sync = PodSync::new(incoming);
    admission::admit(&mut sync);
    match depth {
        Depth::Admission => {}
        Depth::Errors => sandbox::check(&mut sync),
        Depth::Requests(secrets) => {
            sync.secrets = secrets;
            sync.record.built = sandbox::build(&mut sync);
        }
    }
    sync.record
}
