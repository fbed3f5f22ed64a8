//! Commands that are written in the manifest and are certain to fail: plain ones, and simple shell scripts.

mod fault;
mod script;
mod shell;
mod tools;
mod words;
mod writes;

use self::fault::Fault;
use self::words::Word;
use super::process::Process;
use crate::base::prelude::*;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::runtime::wording::EXITED;

pub(crate) static FAILS: Rule = Rule {
    id: "command-cannot-succeed",
    source: Source::Runtime,
    summary: "A command in the manifest needs a right, a writable place or a tool that its container lacks.",
    help: "
        Hardening a pod often breaks its init container: `chown` needs root with the capability CHOWN, `sysctl -w` needs
        a privileged container, `ip` and `iptables` need NET_ADMIN, and nothing can write to a read-only root or a
        ConfigMap's volume. The container exits with an error each time, and only its log says why.

        podfate reads plain commands and `sh -c` scripts of simple lists, and reports only a failure that ends the
        script. It stops reading at a condition, a loop or a substitution. Writes to the image and absent tools need
        `--resolve-images=files`. `chown` is judged only on volumes that are known not to be network file systems.
    ",
    example: Example::pod(
        "
        securityContext: {runAsUser: 1000}
        volumes: [{name: data, emptyDir: {}}]
        initContainers:
          - name: own
            image: busybox
            command: [chown, -R, '1000', /data]
            volumeMounts: [{name: data, mountPath: /data}]
            securityContext: {runAsUser: 0}  # right
        containers: [{name: app, image: app}]
        ",
    ),
    upstream: Some("linux/fs/attr.c: setattr_prepare"),
    denial: Denial::Never,
    warning: Warning::Always,
};

/// Judges the command of a container that the runtime has started.
pub(super) fn check(process: &Process) -> Option<Finding> {
    let (container, image) = (process.context.container, process.context.image);
    let (command, args) = (container.command.items(), container.args.items());
    if command.is_empty() && !image?.entrypoint.is_empty() {
        return None;
    }
    // A Secret's value would end up in messages and image facts.
    let expand = |word: &String| Some(process.environment.expand(word)?.public()?.into());
    let words: Vec<Word> = command.iter().chain(args).map(expand).collect();
    let (fault, key) = match shell::Shell::of(process, &words) {
        Some(shell) => (shell.fault()?, if shell.script_at < command.len() { "command" } else { "args" }),
        None => (tools::fault(process, &words)?, if command.is_empty() { "args" } else { "command" }),
    };
    let Fault { message, cause, fix, is_fatal } = fault;
    let field = container.path().key(key);
    let finding = if is_fatal {
        FAILS.error(field, message).consequence(format!("{cause}. The container fails each time that it starts."))
    } else {
        FAILS.warning(field, message).consequence(format!("{cause}. The command fails or has no effect."))
    };
    let others = [path!(securityContext), path!(volumeMounts), path!(volumes), path!(image), path!(env)];
    Some(finding.reason(EXITED).depending_on(others).fix(fix))
}
