//! What a host must load beside the cluster, and what the rules had to do without.

use serde::Serialize;

use super::{Fleet, peers};
use crate::base::prelude::*;
use crate::cluster::{ContextKind, context_kinds};
use crate::model::kinds::KINDS;

/// Something that no answer could take into account.
#[derive(Serialize)]
pub(crate) struct Gap {
    id: &'static str,
    message: &'static str,
}

const NAMESPACE_POLICY: Gap = Gap {
    id: "namespace-policy",
    message: "namespace policy (Pod Security, LimitRanges, quotas). `podfate snapshot -n NAME` saves it.",
};

const SOME_NAMESPACE_POLICY: Gap = Gap {
    message: "the namespace policy of some workloads. `podfate snapshot -A` saves it for all.",
    ..NAMESPACE_POLICY
};

const IMAGES: Gap =
    Gap { id: "images", message: "images (platform, user, command). `--resolve-images=files` reads them." };

const IMAGE_FILES: Gap =
    Gap { id: "image-files", message: "the files in images. `--resolve-images=files` reads them." };

impl Fleet {
    /// The kinds to load from among the manifests, given those that are `present` in them or in the cluster.
    pub(crate) fn wanted_kinds(&self, present: &[String]) -> BTreeSet<String> {
        let mut kinds: BTreeSet<String> = context_kinds().into_iter().map(String::from).collect();
        let has_quotas = present.iter().any(|kind| kind == ContextKind::ResourceQuota.name());
        if peers::matter(has_quotas, self.cluster.assumptions.complete) {
            kinds.extend(KINDS.iter().map(|kind| kind.name.into()));
            kinds.extend(self.options.custom_kinds.iter().map(|custom| custom.kind.clone()));
        }
        kinds
    }

    /// `namespaces` are those of the workloads that were judged.
    pub(crate) fn gaps(&self, namespaces: &[String]) -> Vec<Gap> {
        let objects = &self.cluster.objects;
        let has_policy = |namespace: &String| {
            objects.namespaces.contains_key(namespace)
                || objects.limit_ranges.all_in(namespace).next().is_some()
                || objects.quotas.all_in(namespace).next().is_some()
        };
        let mut gaps = Vec::new();
        if !namespaces.iter().all(has_policy) {
            gaps.push(if namespaces.iter().any(has_policy) { SOME_NAMESPACE_POLICY } else { NAMESPACE_POLICY });
        }
        let mut platforms = objects.images.values().flat_map(|image| &image.platforms);
        if !namespaces.is_empty() && platforms.all(|platform| platform.files.is_empty()) {
            gaps.push(if objects.images.is_empty() { IMAGES } else { IMAGE_FILES });
        }
        gaps
    }
}
