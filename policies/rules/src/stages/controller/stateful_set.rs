//! A StatefulSet's pod has an ordinal, a host name and claims of its own.

use super::labels::label;
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::workload::WorkloadObject;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(crate) static NAME_AT_RISK: Rule = Rule {
    id: "revision-label-at-risk",
    source: Source::ApiServer,
    summary: "A StatefulSet's name has 53 characters, so its pods are refused for most of its revisions.",
    help: "
        Each pod gets a label with the set's name and a hash of the template, and a label holds 63 characters. The hash
        has ten characters three times in four, and otherwise fewer. So such a set may work until its next change.
    ",
    example: Example::manifest(
        "
        apiVersion: apps/v1
        kind: StatefulSet
        metadata:
          name: a-name-that-is-exactly-fifty-three-characters-long-db  # wrong
          name: db  # right
        spec:
          selector: {matchLabels: {app: db}}
          template:
            metadata: {labels: {app: db}}
            spec: {containers: [{name: app, image: app}]}
        ",
    ),
    upstream: Some("kubernetes/pkg/controller/history/controller_history.go: ControllerRevisionName"),
    denial: Denial::Never,
    warning: Warning::Always,
};

const POD_NAME_LABEL: &str = "statefulset.kubernetes.io/pod-name";
const REVISION_LABEL: &str = "controller-revision-hash";

/// The last one, which gives the longest name.
fn ordinal(set: &WorkloadObject) -> i64 {
    i64::from(set.spec.ordinals.start) + i64::from(set.replicas().max(1)) - 1
}

/// Adds the claims' volumes, and drops the names that the controller overwrites. The API server validates it so.
pub(super) fn complete_template(pod: &mut Pod, set: &WorkloadObject) {
    (pod.spec.hostname, pod.spec.subdomain) = (None, None);
    for claim in set.spec.volume_claim_templates.iter().map(|claim| claim.metadata.name.text()) {
        let claim_name = format!("{claim}-{}-{}", set.name, ordinal(set));
        let source = v1::PersistentVolumeClaimVolumeSource { claim_name, read_only: None };
        let volume = v1::Volume { name: claim.into(), persistent_volume_claim: Some(source), ..v1::Volume::default() };
        let volumes = pod.spec.volumes.get_or_insert_default();
        match volumes.iter_mut().find(|own| own.name == claim) {
            Some(own) => *own = volume,
            None => volumes.push(volume),
        }
    }
}

pub(super) fn give_identity(pod: &mut Pod, set: &WorkloadObject) {
    let name = format!("{}-{}", set.name, ordinal(set));
    label(pod, POD_NAME_LABEL, &name);
    label(pod, "apps.kubernetes.io/pod-index", &ordinal(set).to_string());
    let hash = if hangs_on_its_hash(set) { "x" } else { set.template_hash };
    label(pod, REVISION_LABEL, &format!("{}-{hash}", set.name));
    pod.spec.subdomain = Some(set.spec.service_name.clone());
    pod.spec.hostname = Some(name.clone());
    pod.metadata.name = Some(name);
}

pub(super) fn origin(field: &FieldPath) -> Option<FieldPath> {
    if *field == path!(spec.subdomain) {
        return Some(path!(spec.serviceName));
    }
    if field.below(&path!(spec.volumeClaimTemplates)).is_some() {
        return Some(field.clone());
    }
    let from_name =
        [path!(spec.hostname), path!(metadata.labels[REVISION_LABEL]), path!(metadata.labels[POD_NAME_LABEL])];
    from_name.contains(field).then(|| path!(metadata.name))
}

fn hangs_on_its_hash(set: &WorkloadObject) -> bool {
    set.name.len() == 53
}

pub(super) fn check_name(set: &WorkloadObject) -> Option<Finding> {
    hangs_on_its_hash(set).then(|| {
        let finding = NAME_AT_RISK
            .warning(path!(metadata.name), format!("the label {REVISION_LABEL} is too long for most revisions"));
        finding
            .consequence("The API server then refuses each pod, and only a FailedCreate event tells.")
            .fix("Shorten the name to 52 characters.")
    })
}
