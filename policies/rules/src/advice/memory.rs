//! A memory limit that nothing can run in, nearly always `512m` for `512Mi`.

use crate::pod::resources::Side;
use crate::prelude::*;
use crate::quantity::{self, Milli};
use crate::report::{Rule, source};
use crate::trial::Trial;

pub(crate) const TOO_LOW: Rule = Rule {
    id: "memory-limit-too-low",
    source: source::RUNTIME,
    summary: "A memory limit is a few bytes or kilobytes, in which the runtime cannot start a process.",
};

/// Well below what the leanest runtime needs, so that this is never a guess.
const LEAST: Milli = (64 << 10) * 1000;

pub(super) fn check(trial: &mut Trial) {
    let pod = trial.pod;
    if trial.node.is_windows() {
        return;
    }
    let containers = pod.containers().map(|slot| (Some(slot), &slot.container.resources));
    for (slot, resources) in containers.chain([(None, &pod.spec.resources)]) {
        let Some(limit) = Side::Limits.amount(resources, "memory").filter(|limit| (1..LEAST).contains(limit)) else {
            continue;
        };
        let field = "resources.limits.memory";
        let field = slot.map_or_else(|| format!("spec.{field}"), |slot| slot.field(field));
        let finding = TOO_LOW.error(field, format!("no process can start in {} B of memory", quantity::whole(limit)));
        trial.add(
            finding
                .consequence("The pod hangs in ContainerCreating or the container cannot start, however often the kubelet retries.")
                .fix("Write the unit Mi or Gi. A bare number counts bytes, and `m` thousandths of a byte."),
        );
    }
}
