//! What a host must load beside the cluster, and what the rules had to do without.

use alloc::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Fleet, peers};
use crate::base::prelude::*;
use crate::base::words::some_of;
use crate::cluster::{ContextKind, context_kinds};
use crate::model::kinds::{KINDS, group_of};
use crate::model::operators;

/// Something that no answer could take into account.
#[derive(Serialize)]
pub(crate) struct Gap {
    id: &'static str,
    message: Cow<'static, str>,
}

/// An object that made no pod for podfate.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Skipped {
    api_version: String,
    kind: String,
    #[serde(default)]
    name: String,
}

/// The kinds that make up a namespace's policy, each with its name in a gap.
const POLICY_KINDS: [(ContextKind, &str); 3] = [
    (ContextKind::Namespace, "Pod Security"),
    (ContextKind::LimitRange, "LimitRanges"),
    (ContextKind::ResourceQuota, "quotas"),
];

const IMAGES: Gap = Gap {
    id: "images",
    message: Cow::Borrowed("images (platform, user, command). `--resolve-images=files` reads them."),
};

const IMAGE_FILES: Gap =
    Gap { id: "image-files", message: Cow::Borrowed("the files in images. `--resolve-images=files` reads them.") };

impl Fleet {
    /// The kinds to load from among the manifests, given those that are `present` in them or in the cluster.
    pub(crate) fn wanted_kinds(&self, present: &[String]) -> BTreeSet<String> {
        let mut kinds: BTreeSet<String> = context_kinds().into_iter().map(String::from).collect();
        let has_quotas = present.iter().any(|kind| kind == ContextKind::ResourceQuota.name());
        if peers::are_needed(has_quotas, self.cluster.assumptions.complete) {
            kinds.extend(KINDS.iter().map(|kind| kind.name.into()));
            kinds.extend(operators::TEMPLATED.iter().map(|(_, kind, ..)| (*kind).into()));
            kinds.extend(self.options.custom_kinds.iter().map(|custom| custom.kind.clone()));
        }
        kinds
    }

    /// What the answers could not take into account. `namespaces` are those of the workloads that were judged.
    pub(crate) fn gaps(&self, namespaces: &[String], skipped: &[Skipped]) -> Vec<Gap> {
        let objects = &self.cluster.objects;
        let mut gaps = Vec::new();
        let sources = skipped.iter().filter(|it| operators::makes_unseen_pods(group_of(&it.api_version), &it.kind));
        let sources: Vec<String> = sources.map(|it| format!("{} {}", it.kind, it.name)).collect();
        if !sources.is_empty() {
            let message = format!("the pods that operators make of {}. `--live` would judge them.", some_of(&sources));
            gaps.push(Gap { id: "operator-pods", message: message.into() });
        }
        gaps.extend(self.namespace_policy_gap(namespaces));
        let mut unread = self.cluster.unread_kinds(namespaces);
        unread.retain(|name| POLICY_KINDS.iter().all(|(kind, _)| kind.name() != *name));
        if !unread.is_empty() {
            let kinds = Vec::from_iter(unread).join(", ");
            let message =
                format!("the kinds that the snapshot could not list: {kinds}. Take it again with that permission.");
            gaps.push(Gap { id: "unread", message: message.into() });
        }
        if !objects.admission_policies.is_empty() {
            let policies = some_of(&Vec::from_iter(objects.admission_policies.iter().cloned()));
            let message = format!("{policies}. A server-side dry run of kubectl apply evaluates admission policies.");
            gaps.push(Gap { id: "admission-policies", message: message.into() });
        }
        let mut platforms = objects.images.values().flat_map(|image| &image.platforms);
        if !namespaces.is_empty() && platforms.all(|platform| platform.files.is_empty()) {
            gaps.push(if objects.images.is_empty() { IMAGES } else { IMAGE_FILES });
        }
        gaps
    }

    /// The gap for namespace policy that was not given.
    ///
    /// A Namespace does not tell that it has no quota, so each kind is asked for apart.
    fn namespace_policy_gap(&self, namespaces: &[String]) -> Option<Gap> {
        let (cluster, objects) = (&self.cluster, &self.cluster.objects);
        let is_known = |kind, namespace: &String| match kind {
            _ if cluster.has_all(kind, namespace) => true,
            _ if cluster.unread_kinds(core::slice::from_ref(namespace)).contains(kind.name()) => false,
            ContextKind::LimitRange => objects.limit_ranges.all_in(namespace).next().is_some(),
            ContextKind::ResourceQuota => objects.quotas.all_in(namespace).next().is_some(),
            _ => objects.namespaces.contains_key(namespace),
        };
        let lacking =
            Vec::from_iter(POLICY_KINDS.iter().filter(|(kind, _)| !namespaces.iter().all(|it| is_known(*kind, it))));
        let names = Vec::from_iter(lacking.iter().map(|(_, name)| *name)).join(", ");
        let message = if lacking.iter().any(|(kind, _)| namespaces.iter().any(|it| is_known(*kind, it))) {
            format!("the namespace policy of some workloads ({names}). `podfate snapshot -A` saves it for all.")
        } else {
            format!("namespace policy ({names}). `podfate snapshot -n NAME` saves it.")
        };
        (!lacking.is_empty()).then(|| Gap { id: "namespace-policy", message: message.into() })
    }
}
