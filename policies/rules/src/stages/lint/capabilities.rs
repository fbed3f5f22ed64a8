//! Capability names that containerd does not know, and passes over.

use crate::base::go::quote;
use crate::base::near_miss::nearest;
use crate::base::prelude::*;
use crate::cluster::NodeContext;
use crate::model::capabilities::{self, NAMES};
use crate::model::{Denial, Example, Rule, Sink, Source, Warning};

pub(super) static IGNORED: Rule = Rule {
    id: "capability-ignored",
    source: Source::Runtime,
    summary: "A capability is spelt with CAP_, or misspelt, so containerd neither adds nor drops it.",
    help: "
        Kubernetes names capabilities without `CAP_`, and nobody checks the names. containerd puts its own `CAP_` before
        each, and passes over what it then does not know. The container starts without the capability that it adds, or
        with the one that it drops. CRI-O takes either spelling.
    ",
    example: Example::pod(
        "
        containers:
          - name: app
            image: app
            securityContext:
              capabilities: {drop: [CAP_NET_RAW]}  # wrong
              capabilities: {drop: [NET_RAW]}  # right
        ",
    ),
    upstream: Some("containerd/internal/cri/opts/spec_opts.go: WithCapabilities"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(context: &NodeContext, sink: &mut Sink) {
    for container in context.pod.containers() {
        let Some(security) = container.security_context.as_ref().filter(|context| !context.privileged.on()) else {
            continue;
        };
        let Some(asked) = &security.capabilities else { continue };
        let drops_all = asked.drop.items().iter().any(|name| capabilities::is_all(name));
        let dropped = if drops_all { &[] } else { asked.drop.items() };
        for (key, names, effect) in
            [("add", asked.add.items(), "without it"), ("drop", dropped, "as if it were not dropped")]
        {
            for (index, name) in names.iter().enumerate() {
                let is_known = capabilities::is_all(name) || capabilities::number(name).is_some();
                if is_known || context.node.is_windows() || !context.node.has_containerd() {
                    continue;
                }
                let upper = name.to_uppercase();
                let (bare, known) = (upper.trim_start_matches("CAP_"), || NAMES.into_iter().chain(["ALL"]));
                let meant = known().find(|known| *known == bare).or_else(|| nearest(bare, known()));
                let fix =
                    meant.map_or("Use a name from capabilities(7), without CAP_.".into(), |it| format!("Write {it}."));
                let field = path!(container.path(), securityContext.capabilities).key(key).then(index);
                let finding = IGNORED.warning(field, format!("containerd ignores the capability {}", quote(name)));
                sink.push(finding.consequence(format!("The container runs {effect}.")).fix(fix));
            }
        }
    }
}
