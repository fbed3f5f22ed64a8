//! Resource claims that ask for a DeviceClass that does not exist.

use super::Request;
use super::unschedulable::refusal;
use crate::base::prelude::*;
use crate::cluster::{ContextKind, Presence};
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static CLASS_MISSING: Rule = Rule {
    id: "device-class-missing",
    source: Source::Scheduler,
    summary: "A resource claim of the pod asks for a DeviceClass that does not exist.",
    help: "
        A device's driver installs its DeviceClasses. Without the class the scheduler cannot allocate the claim, and the
        pod stays Pending. podfate needs the ResourceClaim or its template, and a snapshot or `--complete`.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: train}
        spec:
          resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]
          containers: [{name: app, image: app}]
        ---
        apiVersion: resource.k8s.io/v1
        kind: ResourceClaimTemplate
        metadata: {name: gpu}
        spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.example.com}}]}}}
        ",
    )
    .on("
        {apiVersion: podfate.dev/v1alpha1, kind: Inventory, spec: {complete: [{kind: DeviceClass}]}}
        ---  # right
        {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu.example.com}}  # right
        "),
    upstream: Some(
        "kubernetes/pkg/scheduler/framework/plugins/dynamicresources/dynamicresources.go: validateDeviceClass",
    ),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(Request { pod, cluster, .. }: Request) -> Vec<Finding> {
    let (objects, mut findings) = (&cluster.objects, Vec::new());
    for (index, claim) in pod.spec.resource_claims.items().iter().enumerate() {
        let shared = objects.resource_claims.get(pod.namespace(), claim.resource_claim_name.text());
        let own = objects.resource_claim_templates.get(pod.namespace(), claim.resource_claim_template_name.text());
        for request in shared.or(own).into_iter().flatten() {
            let is_missing = |class: &&str| cluster.presence(ContextKind::DeviceClass, "", class) == Presence::Missing;
            let Some(class) = request.classes().find(is_missing) else { continue };
            let message = format!("request {}: device class {class} does not exist", request.name);
            let finding = refusal(&CLASS_MISSING, path!(spec.resourceClaims[index]), message);
            findings.push(finding.fix("Install the device's driver, or correct deviceClassName."));
        }
    }
    findings
}
