//! A memory limit that nothing can run in, nearly always `512m` for `512Mi`.

use crate::base::prelude::*;
use crate::base::quantity::{self, Milli};
use crate::cluster::Site;
use crate::model::pod::resources::Side;
use crate::model::{Denial, Finding, Rule, Source};

pub(crate) static TOO_LOW: Rule = Rule {
    id: "memory-limit-too-low",
    source: Source::Runtime,
    summary: "A memory limit is a few bytes or kilobytes, in which the runtime cannot start a process.",
    denial: Denial::Lasting,
    ..Rule::UNDESCRIBED
};

/// Well below what the leanest runtime needs, so that this is never a guess.
const LEAST: Milli = (64 << 10) * 1000;

pub(super) fn check(site: &Site, findings: &mut Vec<Finding>) {
    let pod = site.pod;
    if site.node.is_windows() {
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
        findings.push(
            finding
                .consequence("The pod hangs in ContainerCreating or the container cannot start, however often the kubelet retries.")
                .fix("Write the unit Mi or Gi. A bare number counts bytes, and `m` thousandths of a byte."),
        );
    }
}
