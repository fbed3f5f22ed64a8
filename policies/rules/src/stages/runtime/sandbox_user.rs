//! The user of the sandbox, which only the pod's own security context sets.

use super::wording::{STAYS_CREATING, without_sandbox};
use crate::base::prelude::*;
use crate::cluster::NodeContext;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static GROUP_WITHOUT_USER: Rule = Rule {
    id: "group-without-user",
    source: Source::Runtime,
    summary: "The pod's securityContext has runAsGroup and no runAsUser, which containerd refuses for the sandbox.",
    help: "
        containerd cannot give the sandbox a group without a user. A user in the image or on a container does not help,
        since the sandbox has neither. The pod stays in ContainerCreating. Set `runAsUser` beside `runAsGroup`, or move
        `runAsGroup` to the containers.
    ",
    example: Example::pod(
        "
        securityContext:
          runAsGroup: 1000
          runAsUser: 1000  # right
        containers: [{name: app, image: app}]
        ",
    ),
    upstream: Some("containerd/internal/cri/server/podsandbox/sandbox_run_linux.go: sandboxContainerSpecOpts"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

pub(super) fn check(context: &NodeContext) -> Option<Finding> {
    let security = context.pod.spec.security_context.as_ref()?;
    let group = security.run_as_group.filter(|_| security.run_as_user.is_none() && context.node.has_containerd())?;
    let message = format!("failed to generate user string: user group \"{group}\" is specified without user");
    let error = without_sandbox(GROUP_WITHOUT_USER.error(path!(spec.securityContext.runAsGroup), message))
        .depending_on([path!(runAsUser)]);
    Some(error.consequence(STAYS_CREATING).fix("Set runAsUser beside it, or move runAsGroup to the containers."))
}
