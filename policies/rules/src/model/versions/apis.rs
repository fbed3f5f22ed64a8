//! Which built-in kinds an API server serves, in which versions.
//!
//! Up to 1.34 a test holds this to real servers' discovery. Later rows follow the lifecycles in k8s.io/api.

use core::ops::Range;

use super::{NEWEST_MINOR, OLDEST_MINOR, Version, since};
use crate::base::prelude::*;
use crate::model::kinds::group_of;

/// An API version, the minors that have it, and its kinds with spaces between them.
type Row = (&'static str, Range<u32>, &'static str);

const ALWAYS: Range<u32> = since(0);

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

/// The beta and alpha versions that a cluster may turn on, of kinds that are stable in some release.
const OPTIONAL: &[Row] = &[
    ("admissionregistration.k8s.io/v1alpha1", 26..32, VALIDATING_POLICY),
    ("admissionregistration.k8s.io/v1beta1", 28..34, VALIDATING_POLICY),
    ("admissionregistration.k8s.io/v1alpha1", 32..38, MUTATING_POLICY),
    ("admissionregistration.k8s.io/v1beta1", 34..40, MUTATING_POLICY),
    ("certificates.k8s.io/v1beta1", 33..40, "ClusterTrustBundle PodCertificateRequest"),
    ("networking.k8s.io/v1beta1", 31..37, "IPAddress ServiceCIDR"),
    ("resource.k8s.io/v1beta1", 32..38, DEVICES),
    ("resource.k8s.io/v1beta2", 33..39, DEVICES),
    ("resource.k8s.io/v1alpha3", 33..39, "DeviceTaintRule"),
    ("resource.k8s.io/v1beta2", 36..42, "DeviceTaintRule"),
    ("storage.k8s.io/v1alpha1", 29..35, "VolumeAttributesClass"),
    ("storage.k8s.io/v1beta1", 31..37, "VolumeAttributesClass"),
    ("storagemigration.k8s.io/v1beta1", 35..40, "StorageVersionMigration"),
];

/// The kinds that make no pod and have namespaces.
const NAMESPACED: &str = "Binding CSIStorageCapacity ConfigMap ControllerRevision EndpointSlice Endpoints Event \
                          HorizontalPodAutoscaler Ingress Lease LimitRange LocalSubjectAccessReview NetworkPolicy \
                          PersistentVolumeClaim PodCertificateRequest PodDisruptionBudget PodTemplate ResourceClaim \
                          ResourceClaimTemplate ResourceQuota Role RoleBinding Secret Service ServiceAccount";

/// The subresources' kinds, which discovery lists though no manifest has them.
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

/// Why a server may not serve a kind in some version.
#[derive(Clone, Copy)]
pub(crate) enum Serving {
    No,
    /// Servers from this minor version on serve it.
    From(u32),
    /// A server serves it only with `--runtime-config` and a feature gate.
    IfTurnedOn,
}

fn rows_with(table: &'static [Row], kind: &str) -> impl Iterator<Item = &'static Row> + Clone {
    table.iter().filter(move |(_, _, kinds)| kinds.contains(kind) && kinds.split(' ').any(|known| known == kind))
}

/// Why a server may not serve a kind.
///
/// `None` if the server serves it, if it is no built-in kind, or if podfate cannot tell for such a server.
pub(crate) fn serving(api_version: &str, kind: &str, server: Version) -> Option<Serving> {
    let (group, rows) = (group_of(api_version), rows_with(BY_DEFAULT, kind));
    let is_ours = !group.contains('.') || BY_DEFAULT.iter().any(|(api, ..)| group_of(api) == group);
    let newest = rows.clone().map(|(_, minors, _)| minors.start).max()?;
    if !is_ours || api_version.is_empty() || server.minor < OLDEST_MINOR {
        return None;
    }
    let row = |table| rows_with(table, kind).find(|(api, ..)| *api == api_version).map(|(_, minors, _)| minors);
    match (row(BY_DEFAULT), row(OPTIONAL)) {
        (Some(minors), _) if minors.contains(&server.minor) => None,
        (Some(minors), _) if server.minor < minors.start => Some(Serving::From(minors.start)),
        (None, Some(minors)) if server.minor < minors.end => Some(Serving::IfTurnedOn),
        (Some(_), _) | (_, Some(_)) => Some(Serving::No),
        (None, None) if api_version.contains("alpha") && server.minor <= newest => Some(Serving::IfTurnedOn),
        // A later release may bring a `v2`, but no old version back.
        (None, None)
            if server.minor > NEWEST_MINOR && !api_version.contains("/v1") && !api_version.contains("beta") =>
        {
            None
        }
        (None, None) => Some(Serving::No),
    }
}

/// The version in which a server serves a kind for good.
pub(crate) fn stable_version(kind: &str, server: Version) -> Option<&'static str> {
    let stable =
        rows_with(BY_DEFAULT, kind).filter(|(_, minors, _)| minors.start <= server.minor && minors.end == u32::MAX);
    stable.last().map(|(api, ..)| *api)
}

/// Whether the objects of a built-in kind belong to a namespace.
pub(crate) fn is_namespaced(kind: &str) -> bool {
    NAMESPACED.split(' ').any(|known| known == kind)
}
