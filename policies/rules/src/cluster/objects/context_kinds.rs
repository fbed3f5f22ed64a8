//! The one table of the kinds that bear on other objects' pods.
//!
//! A new kind needs a row here, and its field and its arm in `store.rs`, which the compiler asks for.

use podfate_api::Resource;
use serde_json::Value;

use crate::model::kinds::{group_and_kind, group_of};

/// Which snapshots and live runs list a kind.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fetched {
    Always,
    /// Those that cover some namespace.
    WithNamespaces,
    /// Those that cover some namespace, if the user allows it.
    OnRequest,
    /// None by this table. `explain` reads what one pod needs, and webhooks are read with the admission policies.
    Never,
}

/// Whether a webhook follows a kind.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Watch {
    No,
    /// It denies nothing without.
    Required,
    /// It does without, if it may not list the kind.
    Optional,
    /// It does without, and otherwise knows that it has all objects of the kind.
    Inventoried,
}

#[derive(PartialEq)]
enum Scope {
    Cluster,
    Namespace,
}

struct Row {
    name: &'static str,
    api_version: &'static str,
    /// Empty for a kind that only files have.
    resource: &'static str,
    scope: Scope,
    fetched: Fetched,
    watch: Watch,
    kept: &'static str,
}

macro_rules! context_kinds {
    ($($kind:ident: $api_version:literal $resource:literal $scope:ident, $fetched:ident, $watch:ident, $kept:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum ContextKind { $($kind,)* }

        impl ContextKind {
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            const fn row(self) -> Row {
                match self {
                    $(Self::$kind => Row {
                        name: stringify!($kind),
                        api_version: $api_version,
                        resource: $resource,
                        scope: Scope::$scope,
                        fetched: Fetched::$fetched,
                        watch: Watch::$watch,
                        kept: $kept,
                    },)*
                }
            }
        }
    };
}

// Kind: API version, resource and scope; who fetches it; whether the webhook watches it; the fields that are kept.
context_kinds! {
    RuntimeClass: "node.k8s.io/v1" "runtimeclasses" Cluster, Always, Required, "handler overhead scheduling";
    PriorityClass: "scheduling.k8s.io/v1" "priorityclasses" Cluster, Always, No, "globalDefault preemptionPolicy value";
    StorageClass: "storage.k8s.io/v1" "storageclasses" Cluster, Always, No,
        "allowVolumeExpansion allowedTopologies provisioner volumeBindingMode";
    DeviceClass: "resource.k8s.io/v1" "deviceclasses" Cluster, Always, No, "spec.extendedResourceName spec.selectors";
    ResourceSlice: "resource.k8s.io/v1" "resourceslices" Cluster, WithNamespaces, No,
        "spec.devices spec.driver spec.nodeName";
    PersistentVolume: "v1" "persistentvolumes" Cluster, WithNamespaces, No,
        "metadata.labels spec.accessModes spec.capacity spec.claimRef.name spec.claimRef.namespace spec.claimRef.uid
         spec.nodeAffinity spec.storageClassName spec.volumeAttributesClassName spec.volumeMode spec.csi.driver
         spec.csi.fsType spec.hostPath.path spec.hostPath.type spec.local. spec.nfs. spec.cephfs. spec.flocker.
         spec.glusterfs. spec.photonPersistentDisk. spec.quobyte. spec.rbd. spec.scaleIO. spec.storageos.";
    Namespace: "v1" "namespaces" Cluster, WithNamespaces, Optional, "metadata.labels";
    LimitRange: "v1" "limitranges" Namespace, WithNamespaces, Optional, "spec.limits";
    ResourceQuota: "v1" "resourcequotas" Namespace, WithNamespaces, Optional, "spec.hard spec.scopeSelector spec.scopes";
    ServiceAccount: "v1" "serviceaccounts" Namespace, WithNamespaces, Inventoried,
        "automountServiceAccountToken imagePullSecrets";
    PersistentVolumeClaim: "v1" "persistentvolumeclaims" Namespace, WithNamespaces, No,
        "spec.accessModes spec.resources spec.selector spec.storageClassName spec.volumeAttributesClassName
         spec.volumeMode spec.volumeName";
    ConfigMap: "v1" "configmaps" Namespace, WithNamespaces, No, "binaryData data immutable";
    Secret: "v1" "secrets" Namespace, OnRequest, No, "data immutable stringData type";
    Service: "v1" "services" Namespace, Never, No, "spec.clusterIP spec.ports spec.selector spec.type";
    Pod: "v1" "pods" Namespace, Never, No, "";
    ResourceClaim: "resource.k8s.io/v1" "resourceclaims" Namespace, Never, No, "";
    ResourceClaimTemplate: "resource.k8s.io/v1" "resourceclaimtemplates" Namespace, WithNamespaces, No,
        "spec.spec.devices.constraints spec.spec.devices.requests";
    MutatingWebhookConfiguration: "admissionregistration.k8s.io/v1" "mutatingwebhookconfigurations" Cluster, Never, No,
        "webhooks.name webhooks.clientConfig.service webhooks.failurePolicy webhooks.matchConditions.name
         webhooks.namespaceSelector webhooks.objectSelector webhooks.rules webhooks.timeoutSeconds";
    ValidatingWebhookConfiguration: "admissionregistration.k8s.io/v1" "validatingwebhookconfigurations" Cluster, Never, No,
        "webhooks.name webhooks.clientConfig.service webhooks.failurePolicy webhooks.matchConditions.name
         webhooks.namespaceSelector webhooks.objectSelector webhooks.rules webhooks.timeoutSeconds";
    AdmissionConfiguration: "apiserver.config.k8s.io/v1" "" Cluster, Never, No, "";
    PodSecurityConfiguration: "pod-security.admission.config.k8s.io/v1" "" Cluster, Never, No, "";
    ImageFacts: "podfate.dev/v1alpha1" "" Cluster, Never, No, "spec";
    Inventory: "podfate.dev/v1alpha1" "" Cluster, Never, No, "spec";
}

impl ContextKind {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }

    /// The kind of `object`, in any version of its group.
    pub fn of(object: &Value) -> Option<Self> {
        let (group, name) = group_and_kind(object);
        // The API server reads its configuration under an older name too.
        let group = if group == "apiserver.k8s.io" { "apiserver.config.k8s.io" } else { group };
        Self::named(name).filter(|kind| group_of(kind.row().api_version) == group)
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The kind's name in the API's paths.
    pub fn resource(self) -> &'static str {
        self.row().resource
    }

    /// The kind as a host asks an API server for it.
    pub fn served(self) -> Resource {
        Resource {
            api_version: self.row().api_version.into(),
            kind: self.name().into(),
            resource: self.resource().into(),
        }
    }

    pub fn is_namespaced(self) -> bool {
        self.row().scope == Scope::Namespace
    }

    pub fn fetched(self) -> Fetched {
        self.row().fetched
    }

    pub fn watch(self) -> Watch {
        self.row().watch
    }

    /// The fields that a snapshot keeps, as dotted paths. `spec.nfs.` keeps only that there is such a mapping.
    pub fn kept(self) -> &'static str {
        self.row().kept
    }
}
