//! A running workload whose pods are stuck, although nothing that podfate knows would stop them.

use podfate_api::{Cause, Named, StuckPods};

use crate::base::prelude::*;
use crate::base::words::counted;
use crate::model::workload::WorkloadObject;
use crate::model::{Denial, Example, Fact, Finding, Rule, Source, Warning};

pub(in crate::engine) static DISAGREES: Rule = Rule {
    id: "cluster-disagrees",
    source: Source::Podfate,
    summary: "podfate finds nothing to stop a workload of the live cluster, and yet its pods do not start.",
    help: "
        `check --live` sets each prediction beside what the cluster reports. Where pods wait for something that podfate
        has not read, such as a Secret, a registry or a node's free room, the workload is unknown and the finding has
        the cluster's own words. A Secret or ConfigMap that the kubelet misses counts as missing, which fails the
        workload. A program that starts and then exits is not reported.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: web, uid: 6f1c}
        spec: {containers: [{name: app, image: app}]}
        ",
    )
    .with_options(
        "
        observed:
          - kind: Pod
            namespace: default
            name: web
            pods: [web]
            cause: image-pull  # wrong
            cause: application  # right
            headline: 'container app: it does not come up'
        ",
    ),
    upstream: None,
    denial: Denial::Never,
    warning: Warning::Always,
};

const CAUSE: Fact = Fact {
    id: "observed-cause",
    how_to_supply: "`podfate explain KIND/NAME` tells more. --secret-keys and --resolve-images read what is assumed.",
};

/// The pods of a stored workload that are stuck before their start.
pub(in crate::engine) fn stuck<'a>(observed: &'a [StuckPods], workload: &WorkloadObject) -> Option<&'a StuckPods> {
    // A selector may have picked a ReplicaSet without its Deployment.
    let owners = || workload.metadata.owner_references.items().iter().map(|owner| (&owner.kind, &owner.name));
    let is_its = |it: &&StuckPods| {
        let is_top = owners().chain([(&workload.kind, &workload.name)]).any(|name| name == (&it.kind, &it.name));
        let is_meant = if workload.is_a_pod() { it.pods.contains(&workload.name) } else { is_top };
        it.namespace == workload.metadata.namespace.given().unwrap_or("default") && is_meant
    };
    let never_started =
        |it: &&StuckPods| !matches!(it.cause, Cause::Application | Cause::Eviction | Cause::Deletion | Cause::Node);
    observed.iter().filter(never_started).find(is_its).filter(|_| workload.is_stored())
}

pub(in crate::engine) fn finding(stuck: &StuckPods) -> Finding {
    let which = match stuck.pods.len() {
        0 => "its pods are not made".into(),
        count => format!("it has {} stuck", counted(count as u64, "pod")),
    };
    DISAGREES.unknown(&CAUSE, FieldPath::ROOT, format!("in the cluster {which}: {}", stuck.headline))
}

/// The objects that the kubelet says it cannot find.
pub(in crate::engine) fn missed(stuck: &StuckPods) -> impl Iterator<Item = Named> {
    [("Secret", "secret \""), ("ConfigMap", "configmap \"")].into_iter().flat_map(|(kind, start)| {
        let names = stuck.headline.split(start).skip(1).filter_map(|rest| rest.split_once('"'));
        names
            .filter(|(_, rest)| rest.starts_with(" not found"))
            .map(|(name, _)| Named { kind: kind.into(), name: name.into() })
    })
}
