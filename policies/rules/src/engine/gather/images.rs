//! What a host should read of workloads' images.

use podfate_api::{ImageNeed, ImagesGoal, Manifest, Need, PathNeed};

use super::step::Step;
use super::tag::Tag;
use crate::base::json;
use crate::base::prelude::*;
use crate::cluster::NodeContext;
use crate::engine::Fleet;
use crate::engine::expected_pod::ExpectedPod;
use crate::engine::unresolved::is_stand_in_image;
use crate::stages::runtime;
use crate::stages::scheduler::TargetNode;

/// Asks for every image, and for the paths that the rules came to and that the facts so far say nothing of.
pub(super) fn ask(fleet: &Fleet, goal: &ImagesGoal, step: &mut Step) {
    let (mut images, mut paths) = (BTreeSet::new(), BTreeSet::new());
    // An object that cannot be read is reported when it is judged.
    let pods_of = |Manifest { object, delivery, .. }: &Manifest| {
        fleet.expected_pods_in(&json::parse(object.as_ref()?.as_str()).ok()?, &delivery.clone().into()).ok()
    };
    for expected in goal.manifests.iter().filter_map(pods_of).flatten() {
        let pod = &expected.pod;
        let of_volumes = pod.used_volumes().filter_map(|(_, volume)| pod.image_of_volume(volume));
        let used = pod.containers().map(|container| pod.image_of(container)).chain(of_volumes);
        let names = used.filter_map(|image| image.canonical.ok());
        images.extend(names.filter(|name| !is_stand_in_image(name)).map(|name| ImageNeed { image: name.into() }));
        if goal.files {
            paths.extend(paths_of(fleet, &expected));
        }
    }
    let needs = images.into_iter().map(Need::Image).chain(paths.into_iter().map(Need::Path));
    step.needs.extend(needs.map(|need| (need, Tag::Image)));
}

fn paths_of(fleet: &Fleet, expected: &ExpectedPod) -> Vec<PathNeed> {
    let (pod, cluster) = (&expected.pod, &fleet.cluster);
    let anywhere = |_| cluster.pools.iter().map(TargetNode::scheduled).collect();
    let targets: Vec<TargetNode> = fleet.pipeline(expected, cluster).targets().unwrap_or_else(anywhere);
    let wanted = runtime::paths_wanted(targets.iter().map(|target| NodeContext { pod, node: target.node, cluster }));
    wanted.into_iter().map(|(image, platform, path)| PathNeed { image: image.into(), platform, path }).collect()
}
