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

/// Asks for every image, and for the platforms and paths that the rules came to and the facts so far say nothing of.
pub(super) fn ask(fleet: &Fleet, goal: &ImagesGoal, step: &mut Step) {
    let (mut images, mut paths) = (BTreeMap::<String, BTreeSet<usize>>::new(), BTreeSet::new());
    // An object that cannot be read is reported when it is judged.
    let pods_of = |Manifest { object, delivery, .. }: &Manifest| {
        fleet.expected_pods_in(&json::parse(object.as_ref()?.as_str()).ok()?, &delivery.clone().into()).ok()
    };
    for expected in goal.manifests.iter().filter_map(pods_of).flatten() {
        let pod = &expected.pod;
        let of_volumes = pod.used_volumes().filter_map(|(_, volume)| pod.image_of_volume(volume));
        let used = pod.containers().map(|container| pod.image_of(container)).chain(of_volumes);
        for name in used.filter_map(|image| image.canonical.ok()).filter(|name| !is_stand_in_image(name)) {
            images.entry(name.into()).or_default();
        }
        let contexts = contexts(fleet, &expected);
        for (image, platform) in contexts.iter().flat_map(unread_platforms) {
            images.entry(image.into()).or_default().insert(platform);
        }
        if goal.files {
            let wanted = runtime::paths_wanted(contexts.into_iter()).into_iter();
            paths.extend(wanted.map(|(image, platform, path)| PathNeed { image: image.into(), platform, path }));
        }
    }
    let images = images.into_iter().map(|(image, platforms)| ImageNeed { image, platforms: Vec::from_iter(platforms) });
    let needs = images.map(Need::Image).chain(paths.into_iter().map(Need::Path));
    step.needs.extend(needs.map(|need| (need, Tag::Image)));
}

/// The pod on each node that it reaches, or on all if it reaches none.
fn contexts<'a>(fleet: &'a Fleet, expected: &'a ExpectedPod) -> Vec<NodeContext<'a>> {
    let (pod, cluster) = (&expected.pod, &fleet.cluster);
    let anywhere = |_| cluster.pools.iter().map(TargetNode::scheduled).collect();
    let targets: Vec<TargetNode> = fleet.pipeline(expected, cluster).targets().unwrap_or_else(anywhere);
    targets.iter().map(|target| NodeContext { pod, node: target.node, cluster }).collect()
}

/// The image and platform of each container that the node pulls, and that is only listed so far.
fn unread_platforms<'a>(context: &NodeContext<'a>) -> Vec<(&'a str, usize)> {
    let (NodeContext { pod, cluster, .. }, targets) = (*context, context.target().usual());
    let pulls = pod.containers().flat_map(|container| targets.iter().map(move |target| (container, *target)));
    let unread = |(container, target)| {
        let (index, platform) = cluster.image_facts(pod, container)?.pulled_by(target)?;
        Some((pod.canonical_image(container).ok()?, index)).filter(|_| platform.unread)
    };
    pulls.filter_map(unread).collect()
}
