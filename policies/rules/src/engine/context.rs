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

const NAMESPACE_POLICY: Gap = Gap {
    id: "namespace-policy",
    message: Cow::Borrowed(
        "namespace policy (Pod Security, LimitRanges, quotas). `podfate snapshot -n NAME` saves it.",
    ),
};

const SOME_NAMESPACE_POLICY: Gap = Gap {
    id: "namespace-policy",
    message: Cow::Borrowed("the namespace policy of some workloads. `podfate snapshot -A` saves it for all."),
};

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
        if peers::matter(has_quotas, self.cluster.assumptions.complete) {
            kinds.extend(KINDS.iter().map(|kind| kind.name.into()));
            kinds.extend(operators::TEMPLATED.iter().map(|(_, kind, ..)| (*kind).into()));
            kinds.extend(self.options.custom_kinds.iter().map(|custom| custom.kind.clone()));
        }
        kinds
    }

    /// `namespaces` are those of the workloads that were judged.
    pub(crate) fn gaps(&self, namespaces: &[String], skipped: &[Skipped]) -> Vec<Gap> {
        let objects = &self.cluster.objects;
        let has_policy = |namespace: &String| {
            objects.namespaces.contains_key(namespace)
                || objects.limit_ranges.all_in(namespace).next().is_some()
                || objects.quotas.all_in(namespace).next().is_some()
        };
        let mut gaps = Vec::new();
        let makers = skipped.iter().filter(|it| operators::makes_unseen_pods(group_of(&it.api_version), &it.kind));
        let makers: Vec<String> = makers.map(|it| format!("{} {}", it.kind, it.name)).collect();
        if !makers.is_empty() {
            let message = format!("the pods that operators make of {}. `--live` would judge them.", some_of(&makers));
            gaps.push(Gap { id: "operator-pods", message: message.into() });
        }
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
