//! One object on its way through the API server.

use super::plugins::limit_range::Limited;
use crate::cluster::Cluster;
use crate::model::Sink;
use crate::model::pod::Pod;
use crate::model::submission::Submission;
use crate::model::workload::WorkloadObject;

/// Which of a workload's objects a request is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// The manifest. Of a Pod's, only the decoding counts here.
    Workload,
    /// A Deployment's ReplicaSet or a CronJob's Job.
    Between,
    Pod,
}

/// What the API server has to ask of the other stages.
#[derive(Clone, Copy)]
pub(crate) struct Helpers<'a> {
    /// Adds to a template that was read anew what its controller counts as part of it.
    pub complete_template: &'a dyn Fn(&WorkloadObject, &mut Pod),
    /// How many nodes a DaemonSet covers.
    pub nodes_covered: &'a dyn Fn(&WorkloadObject, &Pod) -> u32,
}

pub(crate) struct Request<'a> {
    pub subject: Subject,
    pub workload: &'a mut WorkloadObject,
    /// The pod, or its template in a request for another object.
    pub pod: &'a mut Pod,
    /// What admission policies see. `None` if none is to be asked.
    pub submission: Option<Submission>,
    pub cluster: &'a Cluster,
    pub helpers: Helpers<'a>,
    pub sink: Sink,
    /// The limits that LimitRanges have filled in so far.
    pub limited: Limited<'a>,
}
