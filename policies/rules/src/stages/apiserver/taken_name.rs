//! A StatefulSet's pod whose name another pod has.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::base::selector;
use crate::cluster::Cluster;
use crate::model::controller::Controller;
use crate::model::workload::WorkloadObject;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static TAKEN: Rule = Rule {
    id: "member-name-taken",
    source: Source::ApiServer,
    summary: "Another pod has the name of one of a StatefulSet's members.",
    help: "
        A StatefulSet's pods are called NAME-0, NAME-1 and so on. The set adopts a pod of such a name if its selector
        matches. Otherwise it can never make that member, and by default none after it. No event tells.
    ",
    example: Example::manifest(
        "
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {name: db}
        spec:
          replicas: 2  # wrong
          selector: {matchLabels: {app: db}}
          template:
            metadata: {labels: {app: db}}
            spec: {containers: [{name: app, image: app}]}
        ",
    )
    .on("{apiVersion: v1, kind: Pod, metadata: {name: db-1}, spec: {containers: [{name: app, image: app}]}}"),
    upstream: Some("kubernetes/pkg/controller/statefulset/stateful_pod_control.go: CreateStatefulPod"),
    denial: Denial::Never,
    warning: Warning::Always,
};

/// The finding's field starts at the workload.
pub(super) fn check(set: &WorkloadObject, namespace: &str, cluster: &Cluster) -> Option<Finding> {
    let own = set.selector.as_ref().filter(|_| set.controller() == Controller::StatefulSet)?;
    let (prefix, first) = (format!("{}-", set.name), i64::from(set.spec.ordinals.start));
    let pods = cluster.peers.bare_pods.get(namespace)?.range(prefix.clone()..);
    let (name, ordinal) = pods.map_while(|(name, labels)| Some((name, name.strip_prefix(&prefix)?, labels))).find_map(
        |(name, rest, labels)| {
            let ordinal = rest.parse::<i64>().ok().filter(|it| it.to_string() == rest)?;
            let is_a_member = (first..first + i64::from(set.replicas())).contains(&ordinal);
            (is_a_member && !selector::matches(own, |key| labels.get(key))).then_some((name, ordinal))
        },
    )?;
    let finding =
        TAKEN.error(path!(metadata.name), format!("pods {} already exists", quote(name))).reason("AlreadyExists");
    let finding = finding.sparing_first_pod(ordinal > first).consequence("The StatefulSet never gets that member.");
    Some(finding.fix(format!("Delete or rename the pod {name}, or give the StatefulSet another name.")))
}
