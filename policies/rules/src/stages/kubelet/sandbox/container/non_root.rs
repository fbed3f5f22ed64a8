//! `runAsNonRoot`. Unless the pod names the user, the image's user decides.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::nodes::facts;
use crate::model::pod::ContainerRef;
use crate::model::pod::security::effective;
use crate::model::versions::VersionChange;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static ROOT: Rule = Rule {
    id: "run-as-non-root",
    source: Source::Kubelet,
    summary: "runAsNonRoot is set, and the container's user is root or cannot be shown not to be.",
    help: "
        `runAsNonRoot` does not choose a user: it makes the kubelet check the one in `runAsUser`, or else the image's.
        User 0 fails, and so do an image without a user and one that names its user in letters, which the kubelet
        cannot look up. On Windows the user that fails is ContainerAdministrator. The container waits with
        CreateContainerConfigError. Set `runAsUser` to a number other than 0.
    ",
    example: Example::pod(
        "
        securityContext:
          runAsNonRoot: true
          runAsUser: 0  # wrong
          runAsUser: 1000  # right
        containers: [{name: app, image: app}]
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/kuberuntime/security_context_others.go: verifyRunAsNonRoot"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

pub(crate) static NO_EFFECT: Rule = Rule {
    id: "run-as-non-root-no-effect",
    source: Source::Kubelet,
    summary: "On Windows, runAsNonRoot checks nothing when neither the pod nor the image names a user.",
    help: "
        A Windows kubelet checks `runAsNonRoot` by comparing the user's name with ContainerAdministrator. If neither
        the pod nor the image names a user, the check passes, and the container runs as its base image's default user,
        who may be that administrator. Set `windowsOptions.runAsUserName` to ContainerUser.
    ",
    example: Example::pod(
        "
        os: {name: windows}
        nodeSelector: {kubernetes.io/os: windows}
        securityContext:
          runAsNonRoot: true
          windowsOptions: {runAsUserName: ContainerUser}  # right
        containers: [{name: app, image: app}]
        ",
    )
    .on_pool(
        "
        facts: {os: windows, images: {app: {}}}
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/kuberuntime/security_context_windows.go: verifyRunAsNonRoot"),
    denial: Denial::Never,
    warning: Warning::Always,
};

const ADMINISTRATOR: &str = "ContainerAdministrator";

pub(super) fn check(sync: &mut PodSync, container: ContainerRef) -> Option<Finding> {
    let pod = sync.pod;
    let Some((true, origin)) = effective!(pod, container, run_as_non_root) else { return None };
    let field = origin.path(container, path!(runAsNonRoot));
    let mut error =
        if sync.node.is_windows() { on_windows(sync, container, field) } else { on_linux(sync, container, field) }?;
    error.message += &format!(" (pod: {}, container: {})", quote(&pod.full_name()), container.name);
    Some(error)
}

fn on_linux(sync: &mut PodSync, container: ContainerRef, field: FieldPath) -> Option<Finding> {
    let (pod, node) = (sync.pod, sync.node);
    if let Some((user, origin)) = effective!(pod, container, run_as_user) {
        if *user != 0 {
            return None;
        }
        let error =
            ROOT.error(origin.path(container, path!(runAsUser)), "container's runAsUser breaks non-root policy");
        return Some(error.fix("Use a runAsUser other than 0, or remove runAsNonRoot."));
    }
    let Some(image) = sync.context().image(container) else {
        if !pod.is_running() {
            let message = format!(
                "the container is stuck unless image {} names a numeric user other than 0",
                container.image.text()
            );
            sync.add(ROOT.unknown(&facts::IMAGE_USER, field, message));
        }
        return None;
    };
    let cause = match (image.uid, image.username.as_str()) {
        (Some(0), _) | (None, "") => "will run as root".into(),
        (None, name) => format!("has non-numeric user ({name}), cannot verify user is non-root"),
        (Some(uid), _)
            if !(0..=i64::from(i32::MAX)).contains(&uid) && node.kubelet.has(VersionChange::ImageUidIsRangeChecked) =>
        {
            format!(
                "has an invalid user id ({uid}). (Must be 1-(2147483647)): must be between 0 and 2147483647, inclusive"
            )
        }
        (Some(_), _) => return None,
    };
    Some(
        ROOT.error(field, format!("container has runAsNonRoot and image {cause}"))
            .depending_on([path!(runAsUser)])
            .fix("Set runAsUser to a number other than 0."),
    )
}

fn on_windows(sync: &mut PodSync, container: ContainerRef, field: FieldPath) -> Option<Finding> {
    let pod = sync.pod;
    let fix = "Set windowsOptions.runAsUserName to ContainerUser.";
    let (setting, user, field) = match effective!(pod, container, windows_options.run_as_user_name) {
        Some((user, origin)) => ("runAsUserName", user, origin.path(container, path!(windowsOptions.runAsUserName))),
        None => ("runAsUser", &sync.context().image(container)?.username, field),
    };
    if user.is_empty() {
        let finding = NO_EFFECT
            .warning(field, format!("image {} names no user, so runAsNonRoot has no effect", container.image.text()))
            .depending_on([path!(runAsUser)]);
        sync.add(
            finding
                .consequence("The container runs as the base image's default user, who may be an administrator.")
                .fix(fix),
        );
        return None;
    }
    if !user.eq_ignore_ascii_case(ADMINISTRATOR) {
        return None;
    }
    let message = format!(
        "container's {setting} ({user}) which will be regarded as root identity and will break non-root policy"
    );
    Some(ROOT.error(field, message).fix(fix))
}
