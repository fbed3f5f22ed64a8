//! What a host should read of a workload's images.

use serde::Serialize;
use serde_json::Value;

use super::Fleet;
use super::expected_pod::ExpectedPod;
use super::release::Release;
use super::unresolved::is_stand_in_image;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::cluster::NodeContext;
use crate::stages::runtime;
use crate::stages::scheduler::TargetNode;

#[derive(Default, Serialize)]
pub(crate) struct Wanted {
    /// Canonical names.
    images: BTreeSet<String>,
    /// Paths that the rules came to, and that the facts so far say nothing of.
    paths: BTreeSet<WantedPath>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct WantedPath {
    image: String,
    /// An index into the image's platforms.
    platform: usize,
    path: String,
}

impl Fleet {
    pub(crate) fn images_wanted(&self, object: &Value, release: &Release) -> Result<Wanted, InputError> {
        let mut all = Wanted::default();
        for mut wanted in self.expected_pods_in(object, release)?.iter().map(|expected| self.wanted_by(expected)) {
            all.images.append(&mut wanted.images);
            all.paths.append(&mut wanted.paths);
        }
        Ok(all)
    }

    fn wanted_by(&self, expected: &ExpectedPod) -> Wanted {
        let (pod, cluster) = (&expected.pod, &self.cluster);
        let anywhere = |_| cluster.pools.iter().map(TargetNode::scheduled).collect();
        let targets: Vec<TargetNode> = self.pipeline(expected, cluster).targets().unwrap_or_else(anywhere);
        let contexts = targets.iter().map(|target| NodeContext { pod, node: target.node, cluster });
        let wanted =
            |(image, platform, path): (&str, usize, String)| WantedPath { image: image.into(), platform, path };
        let images = pod.containers().filter_map(|container| pod.canonical_image(container).ok());
        Wanted {
            images: images.filter(|name| !is_stand_in_image(name)).map(String::from).collect(),
            paths: runtime::paths_wanted(contexts).into_iter().map(wanted).collect(),
        }
    }
}
