//! What the kubelet does with a pod: it admits it, makes its sandbox and containers, and writes its status.

mod admission;
mod sandbox;
pub(crate) mod status;
mod trial;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;

pub(crate) use self::sandbox::Built;
#[cfg(fuzzing)]
pub(crate) use self::sandbox::resolv_conf::parse_resolv_conf;
pub(crate) use self::trial::Event;
use self::trial::Trial;
use crate::base::guarded::Secrets;
use crate::base::prelude::*;
use crate::cluster::Site;
use crate::cluster::residents::Resident;
use crate::model::workload::Owner;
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
pub(crate) struct Arrival<'a> {
    /// The pod's workload, for the claims that it has yet to make.
    pub owner: &'a Owner,
    pub site: Site<'a>,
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

pub(crate) fn follow(arrival: &Arrival, depth: Depth) -> Record {
    let mut trial = Trial::new(arrival);
    admission::admit(&mut trial);
    match depth {
        Depth::Admission => {}
        Depth::Errors => sandbox::check(&mut trial),
        Depth::Requests(secrets) => {
            trial.secrets = secrets;
            trial.record.built = sandbox::build(&mut trial);
        }
    }
    trial.record
}
