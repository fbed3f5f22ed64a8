//! Workloads whose pod, or whose place in the cluster, something may still change before it starts.
//!
//! No rule may deny these, whatever it finds: the pod that was judged need not be the pod that a kubelet gets.

use crate::base::prelude::*;
use crate::cluster::{Cluster, ContextKind, Presence};
use crate::engine::expected_pod::TemplatePod;
use crate::model::pod::placement::QUEUE_LABEL;

/// The annotation of a workload whose images OpenShift writes.
const IMAGE_TRIGGERS: &str = "image.openshift.io/triggers";
const OWN_JOB_CONTROLLER: &str = "kubernetes.io/job-controller";

pub(super) fn why(template: &TemplatePod, cluster: &Cluster) -> Option<&'static str> {
    let (workload, pod) = (&template.workload, &template.pod);
    let lacks_class = |name| cluster.presence(ContextKind::RuntimeClass, "", name) != Presence::Given;
    if workload.spec.paused {
        Some("it is paused, and its template may change before it is resumed")
    } else if workload.metadata.annotations.entry_of(IMAGE_TRIGGERS).is_some() {
        Some("an image trigger will change its template")
    } else if !pod.spec.scheduling_gates.items().is_empty()
        || [&workload.metadata, &pod.metadata].iter().any(|it| it.labels.entry_of(QUEUE_LABEL).is_some())
    {
        Some("whoever holds the pod back may still choose its nodes")
    } else if pod.spec.runtime_class_name.given().is_some_and(lacks_class) {
        Some("its RuntimeClass may be on its way, and may choose its nodes")
    } else if workload.spec.managed_by.given().is_some_and(|controller| controller != OWN_JOB_CONTROLLER) {
        Some("another controller runs it, perhaps in another cluster")
    } else {
        None
    }
}
