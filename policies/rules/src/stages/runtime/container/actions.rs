//! The commands of probes and hooks, which run in a container that has started.

use super::command_errors::{CommandError, NOT_FOUND};
use super::process::Process;
use crate::base::prelude::*;
use crate::model::pod::actions::actions;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::runtime::wording::EXITED;

pub(crate) static CANNOT_RUN: Rule = Rule {
    id: "probe-command-fails",
    source: Source::Runtime,
    summary: "The command of a probe or a hook cannot be run.",
    help: "
        An `exec` probe or hook is found and run like the container's own command, without a shell. A `postStart` hook
        that fails gets its container killed. A probe whose command is not found gives no result: the pod never becomes
        ready, a liveness probe guards nothing, and with such a startup probe the container never counts as started. A
        probe whose command is found and does not load counts as failed.
    ",
    example: Example::pod(
        "
        containers:
          - name: app
            image: app
            lifecycle: {postStart: {exec: {command: [touch /tmp/started]}}}  # wrong
            lifecycle: {postStart: {exec: {command: [touch, /tmp/started]}}}  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/prober/worker.go: worker.doProbe"),
    denial: Denial::Never,
    warning: Warning::Always,
};

/// Where programs write at run time.
const SCRATCH: [&str; 4] = ["/tmp/", "/run/", "/var/", "/dev/"];

pub(super) fn check(process: &Process, findings: &mut Vec<Finding>) {
    let container = process.context.container;
    for action in actions(container.spec) {
        let Some(name) = action.exec.and_then(|exec| exec.command.items().first()) else { continue };
        // The kubelet expands variables in a probe's command, though only plain ones.
        if action.probe.is_some() && name.contains("$(") {
            continue;
        }
        let Err(CommandError { rule, reason, message, cause, fix, depends_on, .. }) = process.judge(name) else {
            continue;
        };
        if *rule == NOT_FOUND && action.name != "postStart" && may_be_installed(process, name) {
            continue;
        }
        let field = path!(action.path(container), exec.command);
        let kills = reason == EXITED && matches!(action.name, "livenessProbe" | "startupProbe");
        let effect = if kills {
            "The probe fails, and the kubelet kills the container each time."
        } else {
            action.effect_of_error(container)
        };
        let finding = match kills || action.stops_pod_if_it_errs(process.context.pod, container) {
            true => CANNOT_RUN.error(field, message),
            false => CANNOT_RUN.warning(field, message),
        };
        let finding = finding.reason(action.event_reason()).depending_on(depends_on.fields());
        findings.push(finding.consequence(format!("{cause}. {effect}")).fix(fix));
    }
}

/// Whether the container may write the file itself before it is needed.
fn may_be_installed(process: &Process, name: &str) -> bool {
    let container = process.context.container;
    let file = name.rsplit('/').next().unwrap_or_default();
    let hook = actions(container.spec).filter(|action| action.name == "postStart").filter_map(|action| action.exec);
    let mut words = container
        .command
        .items()
        .iter()
        .chain(container.args.items())
        .chain(hook.flat_map(|exec| exec.command.items()));
    let is_written_by = |word: &String| word.contains(char::is_whitespace) && word.contains(file);
    let is_writable =
        !container.security_context.as_ref().is_some_and(|context| context.read_only_root_filesystem.on());
    is_writable && (SCRATCH.iter().any(|folder| name.starts_with(folder)) || words.any(is_written_by))
}
