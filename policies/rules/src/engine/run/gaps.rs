//! What the rules had to do without.

use podfate_api::Gap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::json::text_at;
use crate::base::prelude::*;
use crate::base::words::some_of;
use crate::cluster::{Cluster, ContextKind};
use crate::model::kinds::group_and_kind;
use crate::model::operators;

/// The kinds that make up a namespace's policy, each with its name in a gap.
const POLICY_KINDS: [(ContextKind, &str); 3] = [
    (ContextKind::Namespace, "Pod Security"),
    (ContextKind::LimitRange, "LimitRanges"),
    (ContextKind::ResourceQuota, "quotas"),
];

/// What was known, and what was not, where some objects were judged.
#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Coverage {
    has_workloads: bool,
    /// For each of the policy kinds: whether some workload's namespace had it, and whether some did not.
    policy: [(bool, bool); 3],
    /// The other kinds that a snapshot could not list.
    unread: BTreeSet<String>,
    /// The objects whose operators make pods that nobody sees.
    operators: BTreeSet<String>,
    admission_policies: BTreeSet<String>,
    has_images: bool,
    has_image_files: bool,
}

impl Coverage {
    /// Notes what `cluster` knows, for workloads in these `namespaces`.
    pub fn add_cluster(&mut self, cluster: &Cluster, namespaces: &[String]) {
        let objects = &cluster.objects;
        self.has_workloads |= !namespaces.is_empty();
        for ((kind, _), (some_have, some_lack)) in POLICY_KINDS.iter().zip(&mut self.policy) {
            for namespace in namespaces {
                *if knows(cluster, *kind, namespace) { &mut *some_have } else { &mut *some_lack } = true;
            }
        }
        let is_other = |name: &&str| POLICY_KINDS.iter().all(|(kind, _)| kind.name() != *name);
        self.unread.extend(cluster.unread_kinds(namespaces).into_iter().filter(is_other).map(String::from));
        self.admission_policies.extend(cluster.policies.unevaluated.iter().cloned());
        self.has_images |= !objects.images.is_empty();
        self.has_image_files |= objects.has_image_files;
    }

    /// Notes an object that made no pod for podfate.
    pub fn add_skipped(&mut self, object: &Value) {
        let (group, kind) = group_and_kind(object);
        if operators::makes_unseen_pods(group, kind) {
            self.operators.insert(format!("{kind} {}", text_at(object, "metadata.name")));
        }
    }

    pub fn append(&mut self, other: Self) {
        self.has_workloads |= other.has_workloads;
        for (own, other) in self.policy.iter_mut().zip(other.policy) {
            *own = (own.0 || other.0, own.1 || other.1);
        }
        self.unread.extend(other.unread);
        self.operators.extend(other.operators);
        self.admission_policies.extend(other.admission_policies);
        self.has_images |= other.has_images;
        self.has_image_files |= other.has_image_files;
    }

    pub fn into_gaps(self) -> Vec<Gap> {
        let mut gaps = Vec::new();
        let mut add = |id: &str, message: String| gaps.push(Gap { id: id.into(), message });
        if !self.operators.is_empty() {
            let objects = some_of(&Vec::from_iter(self.operators.iter().map(String::as_str)));
            add("operator-pods", format!("the pods that operators make of {objects}. `--live` would judge them."));
        }
        if let Some(message) = self.namespace_policy() {
            add("namespace-policy", message);
        }
        if !self.unread.is_empty() {
            let kinds = Vec::from_iter(self.unread).join(", ");
            add(
                "unread",
                format!("the kinds that the snapshot could not list: {kinds}. Take it again with that permission."),
            );
        }
        if !self.admission_policies.is_empty() {
            let policies = some_of(&Vec::from_iter(self.admission_policies));
            add(
                "admission-policies",
                format!("what these do to a pod: {policies}. A server-side dry run of a Pod asks them."),
            );
        }
        if self.has_workloads && !self.has_images {
            add("images", "images (platform, user, command). `--resolve-images=files` reads them.".into());
        } else if self.has_workloads && !self.has_image_files {
            add("image-files", "the files in images. `--resolve-images=files` reads them.".into());
        }
        gaps
    }

    fn namespace_policy(&self) -> Option<String> {
        let lacking = Vec::from_iter(POLICY_KINDS.iter().zip(self.policy).filter(|(_, (_, some_lack))| *some_lack));
        let names = Vec::from_iter(lacking.iter().map(|((_, name), _)| *name)).join(", ");
        let message = if lacking.iter().any(|(_, (some_have, _))| *some_have) {
            format!("the namespace policy of some workloads ({names}). `podfate snapshot -A` saves it for all.")
        } else {
            format!("namespace policy ({names}). `podfate snapshot -n NAME` saves it.")
        };
        (!lacking.is_empty()).then_some(message)
    }
}

/// Whether one kind of a namespace's policy is known. A Namespace does not tell that it has no quota.
fn knows(cluster: &Cluster, kind: ContextKind, namespace: &String) -> bool {
    let objects = &cluster.objects;
    match kind {
        _ if cluster.has_all(kind, namespace) => true,
        _ if cluster.unread_kinds(core::slice::from_ref(namespace)).contains(kind.name()) => false,
        ContextKind::LimitRange => objects.limit_ranges.all_in(namespace).next().is_some(),
        ContextKind::ResourceQuota => objects.quotas.all_in(namespace).next().is_some(),
        _ => objects.namespaces.contains_key(namespace),
    }
}
