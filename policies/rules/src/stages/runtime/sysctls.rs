//! The values of sysctls. Nobody reads them before the kernel does.

use core::ops::RangeInclusive;

use super::wording::{STAYS_CREATING, without_sandbox};
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::NodeContext;
use crate::model::sysctl::normalise;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static VALUE_REFUSED: Rule = Rule {
    id: "sysctl-value-refused",
    source: Source::Runtime,
    summary: "The kernel refuses a sysctl's value.",
    help: "
        The API server and the kubelet check a sysctl's name and never its value. The kernel wants plain numbers in
        range, with spaces between them: no `true`, no unit, no dash or comma. The pod stays in ContainerCreating with a
        FailedCreatePodSandBox event.
    ",
    example: Example::pod(
        "
        securityContext:
          sysctls:
            - {name: net.ipv4.ip_local_port_range, value: 2000-60000}  # wrong
            - {name: net.ipv4.ip_local_port_range, value: 2000 60000}  # right
        containers: [{name: app, image: app}]
        ",
    ),
    upstream: Some("linux/kernel/sysctl.c: proc_get_long"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

const PORT_RANGE: &str = "net.ipv4.ip_local_port_range";
const UNPRIVILEGED: &str = "net.ipv4.ip_unprivileged_port_start";
const FIRST_LOCAL_PORT: i128 = 32768;
const INT: i128 = i32::MAX as i128;

/// How many numbers the kernel reads, and their range.
fn shape(name: &str, context: &NodeContext) -> Option<(usize, RangeInclusive<i128>)> {
    let has = |wanted| context.pod.sysctls().iter().any(|sysctl| normalise(&sysctl.name) == wanted);
    // Before 5.13 these were whole ints.
    let byte = if context.node.kernel_is_at_least(5, 13) { 0..=255 } else { -INT..=INT };
    Some(match name.strip_prefix("net.ipv4.").unwrap_or(name) {
        "ip_local_port_range" => (2, 1..=65535),
        "ip_unprivileged_port_start" => (1, 0..=if has(PORT_RANGE) { 65535 } else { FIRST_LOCAL_PORT }),
        "ping_group_range" => (2, 0..=u32::MAX.into()),
        "tcp_rmem" | "tcp_wmem" => (3, 1..=INT),
        "tcp_syncookies" | "tcp_keepalive_probes" | "tcp_slow_start_after_idle" => (1, byte),
        "tcp_tw_reuse" => (1, 0..=2),
        "tcp_keepalive_time" | "tcp_keepalive_intvl" | "tcp_fin_timeout" | "tcp_max_syn_backlog" | "ip_forward" => {
            (1, -INT..=INT)
        }
        "kernel.shm_rmid_forced" => (1, 0..=1),
        "net.core.somaxconn" | "kernel.msgmax" | "kernel.msgmnb" => (1, 0..=INT),
        "kernel.shmmax" | "kernel.shmall" => (1, 0..=u64::MAX.into()),
        "kernel.sem" => (4, -INT..=INT),
        _ => return None,
    })
}

/// Reads a number as C does: hexadecimal after `0x`, and octal after `0`.
fn number(word: &str) -> Option<i128> {
    let (sign, digits) = word.strip_prefix('-').map_or((1, word), |digits| (-1, digits));
    let (radix, digits) = match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(hexadecimal) => (16, hexadecimal),
        None => (if digits.starts_with('0') { 8 } else { 10 }, digits),
    };
    let value = u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?;
    Some(sign * i128::from(value))
}

/// What to write in the value's place, if the kernel refuses it. It passes over words beyond those that it reads.
fn correction(name: &str, value: &str, context: &NodeContext) -> Option<String> {
    if name == "net.ipv4.ip_local_reserved_ports" {
        let is_reversed = |part: &str| part.split_once('-').is_some_and(|(low, high)| number(low) > number(high));
        let is_port = |word: &str| word.trim().is_empty() || number(word.trim()).is_some_and(|port| port <= 65535);
        let is_sound = value.split([',', '-', ' ', '\n']).all(is_port) && !value.trim().split(',').any(is_reversed);
        return (!is_sound)
            .then(|| "Write ports and rising ranges with commas between them, as in 8080-8090,9000.".into());
    }
    let (count, range) = shape(name, context)?;
    let numbers: Vec<Option<i128>> = value.split_ascii_whitespace().take(count).map(number).collect();
    if !numbers.iter().all(|number| number.is_some_and(|number| range.contains(&number))) {
        let (low, high) = (range.start().max(&0), range.end());
        return Some(match count {
            1 => format!("Write one plain number, from {low} to {high}."),
            _ => format!("Write {count} plain numbers from {low} to {high}, with a space between them."),
        });
    }
    (name == PORT_RANGE && !numbers.is_sorted()).then(|| "Write the lower port first.".into())
}

pub(super) fn check(context: &NodeContext, findings: &mut Vec<Finding>) {
    for (index, sysctl) in context.pod.sysctls().iter().enumerate() {
        let (name, field) = (normalise(&sysctl.name), || path!(spec.securityContext.sysctls[index].value));
        let message = || format!("failed to write sysctl {name} = {}: … invalid argument", quote(&sysctl.value));
        if let Some(fix) = correction(&name, &sysctl.value, context) {
            findings
                .push(without_sandbox(VALUE_REFUSED.error(field(), message())).consequence(STAYS_CREATING).fix(fix));
        } else if name == PORT_RANGE && starts_below_unprivileged_ports(&sysctl.value, context) {
            // Whichever of the two runc writes second is refused.
            let error = VALUE_REFUSED.error(field(), "failed to write sysctl net.ipv4.… invalid argument");
            let fix = format!("Start the range at or above {UNPRIVILEGED}.");
            findings.push(without_sandbox(error).consequence(STAYS_CREATING).fix(fix));
        } else if name == PORT_RANGE && reaches_privileged_ports(&sysctl.value, context) {
            let warning = VALUE_REFUSED.warning(field(), message()).consequence(
                "Unless this containerd has enable_unprivileged_ports on, the pod stays in ContainerCreating.",
            );
            findings.push(warning.fix(format!("Start the range at 1024, or set {UNPRIVILEGED} too.")));
        }
    }
}

fn first_number(value: &str) -> Option<i128> {
    number(value.split_ascii_whitespace().next()?)
}

fn starts_below_unprivileged_ports(range: &str, context: &NodeContext) -> bool {
    let bound = context.pod.sysctls().iter().find(|sysctl| normalise(&sysctl.name) == UNPRIVILEGED);
    first_number(range).zip(bound.and_then(|bound| first_number(&bound.value))).is_some_and(|(low, bound)| low < bound)
}

/// containerd 2 opens the ports below 1024 by default.
fn reaches_privileged_ports(range: &str, context: &NodeContext) -> bool {
    let (runtime, version) = context.node.runtime();
    first_number(range).is_some_and(|low| low < 1024)
        && (runtime, version.first()) == ("containerd", Some(&1))
        && context.pod.sysctls().iter().all(|sysctl| normalise(&sysctl.name) != UNPRIVILEGED)
}
