//! What stands for the workloads that bear on others only through quotas with room for all.
//!
//! One fleet reads them. Further ones, for other threads or for rival releases, get only their sum.

use podfate_api::Head;
use serde::{Deserialize, Serialize};

use crate::base::InputError;
use crate::base::prelude::*;
use crate::cluster::objects::peers::QuotaUse;
use crate::cluster::{Cluster, ContextKind};

/// What a further fleet would need of the manifests.
pub(super) struct Condensed {
    /// The indices of those that it must read.
    pub kept: Vec<usize>,
    pub rest: Rest,
}

/// The sum of the others.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rest {
    /// The most that they could hold of each quota, for each namespace that any of them is in.
    pub peaks: BTreeMap<String, QuotaUse>,
    /// How many of the other manifests decide what they take. With one more, the sum would not hold.
    pub settings: usize,
}

impl Rest {
    /// Counts the `manifests` that decide what these workloads take.
    pub fn settings_among<'a>(
        &self,
        manifests: impl Iterator<Item = &'a Head>,
        namespace: &str,
        cluster: &Cluster,
    ) -> usize {
        use ContextKind::*;
        let has_quota = |namespace: &str| cluster.objects.quotas.all_in(namespace).next().is_some();
        let takes_any = self.peaks.keys().any(|namespace| has_quota(namespace));
        let decides = |head: &&Head| {
            let namespace = head.namespace.given().unwrap_or(namespace);
            match ContextKind::named(&head.kind) {
                Some(ResourceQuota) => self.peaks.contains_key(namespace),
                _ if takes_any && cluster.policies.mutate() => true,
                Some(LimitRange | PersistentVolumeClaim) => self.peaks.contains_key(namespace) && has_quota(namespace),
                Some(PriorityClass | RuntimeClass | StorageClass) => takes_any,
                _ => false,
            }
        };
        manifests.filter(decides).count()
    }

    pub fn refusal() -> InputError {
        InputError::new(path!(condensed), "these manifests need the workloads that were left out").within("options")
    }
}
