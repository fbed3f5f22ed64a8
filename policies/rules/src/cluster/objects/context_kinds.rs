//! The one table of the built-in kinds that bear on other objects' pods.

use serde_json::Value;

use crate::model::kinds::group_and_kind;

macro_rules! context_kinds {
    ($($kind:ident: $api_version:literal, $resource:literal, $scope:ident;)*) => {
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
                    },)*
                }
            }
        }
    };
}

context_kinds! {
    RuntimeClass: "node.k8s.io/v1", "runtimeclasses", Cluster;
    PriorityClass: "scheduling.k8s.io/v1", "priorityclasses", Cluster;
    StorageClass: "storage.k8s.io/v1", "storageclasses", Cluster;
    DeviceClass: "resource.k8s.io/v1", "deviceclasses", Cluster;
    PersistentVolume: "v1", "persistentvolumes", Cluster;
    Namespace: "v1", "namespaces", Cluster;
    LimitRange: "v1", "limitranges", Namespace;
    ResourceQuota: "v1", "resourcequotas", Namespace;
    ServiceAccount: "v1", "serviceaccounts", Namespace;
    PersistentVolumeClaim: "v1", "persistentvolumeclaims", Namespace;
    ConfigMap: "v1", "configmaps", Namespace;
    Secret: "v1", "secrets", Namespace;
    Service: "v1", "services", Namespace;
    Pod: "v1", "pods", Namespace;
}

struct Row {
    name: &'static str,
    api_version: &'static str,
    resource: &'static str,
    scope: Scope,
}

#[derive(PartialEq)]
enum Scope {
    Cluster,
    Namespace,
}

impl ContextKind {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }

    /// The kind of `object`, in any version of its group.
    pub fn of(object: &Value) -> Option<Self> {
        let (group, name) = group_and_kind(object);
        Self::named(name).filter(|kind| kind.api_version().split_once('/').map_or("", |(own, _)| own) == group)
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn api_version(self) -> &'static str {
        self.row().api_version
    }

    /// The kind's name in the API's paths, such as `configmaps`.
    pub fn resource(self) -> &'static str {
        self.row().resource
    }

    pub fn is_namespaced(self) -> bool {
        self.row().scope == Scope::Namespace
    }
}
