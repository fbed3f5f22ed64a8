//! An image's platforms against the node's. A lone image for another CPU fails only when it runs, in `container`.

use super::handler;
use crate::base::prelude::*;
use crate::cluster::NodeContext;
use crate::cluster::nodes::facts;
use crate::cluster::objects::images::{ImageFacts, Platform, Target};
use crate::model::pod::{ARCH_LABEL, ContainerRef, OS_LABEL};
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static MISMATCH: Rule = Rule {
    id: "image-platform-mismatch",
    source: Source::Runtime,
    summary: "The image was not built for the node's system, CPU or Windows build.",
    help: "
        The scheduler knows nothing of images. If an image's index lacks the node's platform, the pull fails. An image
        without an index is pulled whatever it was built for, and its container then exits with `exec format error`.
        A Windows image must have its host's build, except that hosts from Server 2022 on run earlier images back to
        that one. Build the image for each platform, or select the nodes that it was built for.
    ",
    example: Example::pod("containers: [{name: app, image: app}]").on("
        {apiVersion: v1, kind: Node, metadata: {name: n1}, status: {nodeInfo: {architecture: arm64}}}
        ---
        apiVersion: podfate.dev/v1alpha1
        kind: ImageFacts
        metadata: {name: app}
        spec:
          indexed: true
          platforms:
            - {os: linux, architecture: amd64, cmd: [/app]}
            - {os: linux, architecture: arm64, cmd: [/app]}  # right
        "),
    upstream: Some("containerd/core/images/image.go: Manifest"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

pub(super) static NOT_READ: Rule = Rule {
    id: "image-not-read",
    source: Source::Podfate,
    summary: "There are facts of other images, and none of this one on this platform.",
    help: "
        A saved file of ImageFacts covers the images that the manifests named when it was written. After a tag changes,
        the new image is not judged until `podfate images` has read it too. Of an index, only the platforms that the
        given pools pull are read, and an archive may hold only one.
    ",
    example: Example::pod("containers: [{name: app, image: 'app:2'}]").on("
        apiVersion: podfate.dev/v1alpha1
        kind: ImageFacts
        metadata: {name: 'app:1'}  # wrong
        metadata: {name: 'app:2'}  # right
        spec: {platforms: [{os: linux, architecture: amd64, cmd: [/app]}]}
        "),
    upstream: None,
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(context: &NodeContext, findings: &mut Vec<Finding>) {
    if context.cluster.objects.images.is_empty() {
        return;
    }
    let is_plain = handler::starts_plain_processes(context) || context.pod.spec.runtime_class_name.given().is_none();
    for container in context.pod.containers() {
        let (image, target) = (context.cluster.image_facts(context.pod, container), context.target());
        let gap = match image {
            None => "is not among the ImageFacts",
            Some(image) if image.pulled_by(target).is_some_and(|(_, it)| it.unread) => "was not read for this platform",
            Some(image) => {
                findings.extend((is_plain && !image.missing).then(|| mismatch(container, image, target)).flatten());
                continue;
            }
        };
        let message = format!("image {} {gap}, so it was not judged", container.image.text());
        findings.push(NOT_READ.assumption(&facts::IMAGE_FILES, path!(container.path(), image), message));
    }
}

fn mismatch(container: ContainerRef, image: &ImageFacts, target: Target) -> Option<Finding> {
    let error = |reason, message| MISMATCH.error(path!(container.path(), image), message).reason(reason);
    let error = match image.pulled_by(target) {
        None => error("ErrImagePull", "no match for platform in manifest: not found").of_failed_lookup(),
        Some((_, only)) if !only.is_for_system(target) => {
            error("ErrImagePull", "the image is for another operating system")
        }
        Some((_, only)) if !only.is_for_build(target) => {
            error("StartError", "The container operating system does not match the host operating system.")
        }
        Some(_) => return None,
    };
    Some(explained(error, image, target))
}

/// Adds what the image is for, what the node is, and how to bring them together.
pub(super) fn explained(error: Finding, image: &ImageFacts, target: Target) -> Finding {
    let spelt = |parts: [&str; 3]| parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/");
    let of_image = |it: &Platform| {
        spelt([&it.os, &it.architecture, if it.variant.is_empty() { &it.os_version } else { &it.variant }])
    };
    let built = image.platforms.iter().map(of_image).collect::<Vec<_>>().join(", ");
    let build = target.windows_build.map(|build| format!("10.0.{build}"));
    let node = spelt([target.os.name(), target.architecture.unwrap_or_default(), build.text()]);
    let label = match image.platforms.iter().find(|platform| platform.is_for_system(target)) {
        None => OS_LABEL,
        Some(platform) if platform.is_for_cpu(target) && !platform.is_for_build(target) => {
            "node.kubernetes.io/windows-build"
        }
        Some(_) => ARCH_LABEL,
    };
    let error =
        error.consequence(format!("The image is for {built} and the node is {node}, so the container never starts."));
    error.fix(format!("Build the image for {node} too, or select nodes by {label}."))
}
