//! Which built-in kinds an API server serves, in which versions.
//!
//! Up to 1.34 a test holds this to real servers' discovery. Later rows follow the lifecycles in k8s.io/api.

use core::ops::Range;

use super::{OLDEST_MINOR, Version};
use crate::base::prelude::*;

/// An API version, the minors that have it, and its kinds with spaces between them.
type Row = (&'static str, Range<u32>, &'static str);

const ALWAYS: Range<u32> = since(0);

const fn since(minor: u32) -> Range<u32> {
    minor..u32::MAX
}

const FLOW_CONTROL: &str = "FlowSchema PriorityLevelConfiguration";
const VALIDATING_POLICY: &str = "ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding";
const MUTATING_POLICY: &str = "MutatingAdmissionPolicy MutatingAdmissionPolicyBinding";
const DEVICES: &str = "DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice";

const BY_DEFAULT: &[Row] = &[
    (
        "v1",
        ALWAYS,
        "Binding ComponentStatus ConfigMap Endpoints Event LimitRange Namespace Node PersistentVolume \
         PersistentVolumeClaim Pod PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount",
    ),
    ("admissionregistration.k8s.io/v1", ALWAYS, "MutatingWebhookConfiguration ValidatingWebhookConfiguration"),
    ("admissionregistration.k8s.io/v1", since(30), VALIDATING_POLICY),
    ("admissionregistration.k8s.io/v1", since(36), MUTATING_POLICY),
    ("apiextensions.k8s.io/v1", ALWAYS, "CustomResourceDefinition"),
    ("apiregistration.k8s.io/v1", ALWAYS, "APIService"),
    ("apps/v1", ALWAYS, "ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet"),
    ("authentication.k8s.io/v1", ALWAYS, "SelfSubjectReview TokenReview"),
    (
        "authorization.k8s.io/v1",
        ALWAYS,
        "LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview",
    ),
    ("autoscaling/v1", ALWAYS, "HorizontalPodAutoscaler"),
    ("autoscaling/v2", ALWAYS, "HorizontalPodAutoscaler"),
    ("batch/v1", ALWAYS, "CronJob Job"),
    ("certificates.k8s.io/v1", ALWAYS, "CertificateSigningRequest"),
    ("certificates.k8s.io/v1", since(37), "ClusterTrustBundle PodCertificateRequest"),
    ("coordination.k8s.io/v1", ALWAYS, "Lease"),
    ("discovery.k8s.io/v1", ALWAYS, "EndpointSlice"),
    ("events.k8s.io/v1", ALWAYS, "Event"),
    ("flowcontrol.apiserver.k8s.io/v1beta3", 0..32, FLOW_CONTROL),
    ("flowcontrol.apiserver.k8s.io/v1", ALWAYS, FLOW_CONTROL),
    ("networking.k8s.io/v1", ALWAYS, "Ingress IngressClass NetworkPolicy"),
    ("networking.k8s.io/v1", since(33), "IPAddress ServiceCIDR"),
    ("node.k8s.io/v1", ALWAYS, "RuntimeClass"),
    ("policy/v1beta1", 0..25, "PodDisruptionBudget PodSecurityPolicy"),
    ("policy/v1", ALWAYS, "PodDisruptionBudget"),
    ("rbac.authorization.k8s.io/v1", ALWAYS, "ClusterRole ClusterRoleBinding Role RoleBinding"),
    ("resource.k8s.io/v1", since(34), DEVICES),
    ("resource.k8s.io/v1", since(37), "DeviceTaintRule"),
    ("scheduling.k8s.io/v1", ALWAYS, "PriorityClass"),
    ("storage.k8s.io/v1", ALWAYS, "CSIDriver CSINode CSIStorageCapacity StorageClass VolumeAttachment"),
    ("storage.k8s.io/v1", since(34), "VolumeAttributesClass"),
    ("storagemigration.k8s.io/v1", since(37), "StorageVersionMigration"),
];

/// Discovery lists these too, though no manifest has them.
const SUBRESOURCES: &[Row] = &[
    (
        "v1",
        ALWAYS,
        "Eviction NodeProxyOptions PodAttachOptions PodExecOptions PodPortForwardOptions PodProxyOptions Scale \
         ServiceProxyOptions TokenRequest",
    ),
    ("apps/v1", ALWAYS, "Scale"),
];

fn rows_of(table: &'static [Row], version: Version) -> impl Iterator<Item = &'static Row> {
    table.iter().filter(move |(_, minors, _)| minors.contains(&version.minor.max(OLDEST_MINOR)))
}

/// What a server's discovery gives Helm: each `group/version`, and each `group/version/Kind`.
pub(crate) fn discovery(version: Version) -> BTreeSet<String> {
    let names = |(api, _, kinds): &'static Row| {
        kinds.split(' ').map(move |kind| format!("{api}/{kind}")).chain([String::from(*api)])
    };
    rows_of(BY_DEFAULT, version).chain(rows_of(SUBRESOURCES, version)).flat_map(names).collect()
}
