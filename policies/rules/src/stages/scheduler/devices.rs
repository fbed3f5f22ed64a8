//! Resource claims that do not exist, or that ask for a DeviceClass that does not.

use super::Request;
use super::allocation::{self, UsedClaim};
use super::unschedulable::refusal;
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::{ContextKind, Presence};
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static CLAIM_MISSING: Rule = Rule {
    id: "resource-claim-missing",
    source: Source::Scheduler,
    summary: "The pod names a ResourceClaim or a ResourceClaimTemplate that does not exist.",
    help: "
        The pod stays Pending until the object is there. podfate says so of a template if it has a snapshot of the
        namespace, and of either with `--complete`.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: train}
        spec:
          resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]
          containers: [{name: app, image: app}]
        ",
    )
    .on("
        {apiVersion: podfate.dev/v1alpha1, kind: Inventory, spec: {complete: [{kind: ResourceClaimTemplate}]}}
        ---  # right
        {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: gpu}}  # right
        "),
    upstream: Some("kubernetes/pkg/controller/resourceclaim/controller.go: handleClaim"),
    denial: Denial::Never,
    warning: Warning::Always,
};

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

pub(super) fn check(request: Request) -> Vec<Finding> {
    let Request { pod, cluster, .. } = request;
    let (mut findings, mut used) = (Vec::new(), Vec::new());
    for (index, entry) in pod.spec.resource_claims.items().iter().enumerate() {
        let (kind, claims, name) = match (entry.resource_claim_name.given(), entry.resource_claim_template_name.given())
        {
            (Some(name), _) => (ContextKind::ResourceClaim, &cluster.objects.resource_claims, name),
            (_, Some(name)) => (ContextKind::ResourceClaimTemplate, &cluster.objects.resource_claim_templates, name),
            _ => continue,
        };
        let field = || path!(spec.resourceClaims[index]);
        if cluster.presence(kind, pod.namespace(), name) == Presence::Missing {
            let message = format!("{}.resource.k8s.io {} not found", kind.name().to_lowercase(), quote(name));
            let finding = refusal(&CLAIM_MISSING, field(), message).of_failed_lookup();
            findings.push(finding.fix(format!("Create the {}, or correct its name.", kind.name())));
        }
        let Some(claim) = claims.get(pod.namespace(), name) else { continue };
        for wanted in &claim.requests {
            let is_missing =
                |class: &&String| cluster.presence(ContextKind::DeviceClass, "", class) == Presence::Missing;
            let Some(class) = wanted.ways().map(|way| &way.device_class_name).find(is_missing) else { continue };
            let message = format!("request {}: device class {class} does not exist", wanted.name);
            let finding = refusal(&CLASS_MISSING, field(), message);
            findings.push(finding.fix("Install the device's driver, or correct deviceClassName."));
        }
        // Two entries may name one shared claim.
        let is_template = kind == ContextKind::ResourceClaimTemplate;
        if is_template || !used.iter().any(|other: &UsedClaim| core::ptr::eq(other.claim, claim)) {
            used.push(UsedClaim { index, claim, is_template });
        }
    }
    if !used.is_empty() {
        findings.extend(allocation::check(request, &used));
    }
    findings
}
