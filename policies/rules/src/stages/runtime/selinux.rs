//! SELinux levels, whose form containerd checks even on a node without SELinux.

use super::wording::{CREATE_ERROR, STAYS_CREATING, without_sandbox};
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::NodeContext;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static MALFORMED: Rule = Rule {
    id: "selinux-level-malformed",
    source: Source::Runtime,
    summary: "An SELinux level does not have the form that containerd asks for.",
    help: "
        The API server takes any text as a level. containerd wants a sensitivity of one digit, and then perhaps
        categories, as in `s0:c12,c34`, whether or not the node has SELinux. The pod stays in ContainerCreating, or the
        container waits with CreateContainerError.
    ",
    example: Example::pod(
        "
        securityContext:
          seLinuxOptions: {level: 'c12,c34'}  # wrong
          seLinuxOptions: {level: 's0:c12,c34'}  # right
        containers: [{name: app, image: app}]
        ",
    ),
    upstream: Some("containerd/internal/cri/server/helpers.go: checkSelinuxLevel"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

pub(super) fn check(NodeContext { pod, node, .. }: &NodeContext, findings: &mut Vec<Finding>) {
    let error = |options: &Option<v1::SELinuxOptions>, context: LazyPath| {
        let level = options.as_ref()?.level.given().filter(|level| !is_level(level) && node.has_containerd())?;
        let message = format!("the format of 'level' {} is not correct", quote(level));
        let error = MALFORMED.error(path!(context(), securityContext.seLinuxOptions.level), message);
        Some(error.fix("Write it as s0, or with categories as s0:c12,c34."))
    };
    let shared = pod.spec.security_context.as_ref().and_then(|it| error(&it.se_linux_options, &|| path!(spec)));
    findings.extend(shared.map(|error| without_sandbox(error).consequence(STAYS_CREATING)));
    for container in pod.containers() {
        let own = container.security_context.as_ref().and_then(|it| error(&it.se_linux_options, &|| container.path()));
        findings.extend(own.map(|error| error.reason(CREATE_ERROR).consequence("The container is never created.")));
    }
}

fn is_level(level: &str) -> bool {
    let is_numbered = |text: &str, letter, most_digits| {
        let digits = text.strip_prefix(letter).unwrap_or_default();
        (1..=most_digits).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let (sensitivities, categories) = level.split_once(':').unwrap_or((level, "c0"));
    sensitivities.splitn(2, '-').all(|it| is_numbered(it, 's', 1))
        && categories.split(',').flat_map(|range| range.splitn(2, '.')).all(|it| is_numbered(it, 'c', 4))
}
