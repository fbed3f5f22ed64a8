//! The container's own command: the pod's words, or else the image's.

use super::command_errors::{CommandError, ErrorKind, ONE_STRING};
use super::context::ContainerContext;
use super::exec::Executed;
use super::process::Process;
use crate::base::go::quote;
use crate::base::guarded::Guarded;
use crate::base::prelude::*;
use crate::cluster::nodes::facts;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::runtime::platform;
use crate::stages::runtime::wording::{CREATE_ERROR, EXITED};

pub(crate) static NONE: Rule = Rule {
    id: "no-command",
    source: Source::Runtime,
    summary: "Neither the container nor its image gives a command.",
    help: "
        Base images and images that only carry files have no ENTRYPOINT and no CMD. The container waits with
        CreateContainerError. Give it a `command`.
    ",
    example: Example::pod(
        "
        containers:
          - name: app
            image: app
            command: [/app]  # right
        ",
    )
    .on("
        apiVersion: podfate.dev/v1alpha1
        kind: ImageFacts
        metadata: {name: app}
        spec: {platforms: [{os: linux, architecture: amd64}]}
        "),
    upstream: Some("containerd/internal/cri/opts/spec_opts.go: WithProcessArgs"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

/// A command's first word.
struct Word<'a> {
    written: &'a str,
    expanded: Guarded<'a>,
}

impl Word<'_> {
    /// The word as the runtime would quote it, unless that gives a Secret away.
    fn quoted(&self) -> &str {
        self.expanded.public().unwrap_or(self.written)
    }

    fn judge(&self, process: &Process) -> Result<Executed, CommandError> {
        match self.expanded.public() {
            Some(name) => process.judge(name),
            None => process.judge_form(self.expanded.reveal(), self.written),
        }
    }
}

/// The first word and the container's key that it comes from. `Err` if there is none, and `None` if it is not known.
fn first_word<'a>(process: &Process<'a>) -> Option<Result<(Word<'a>, &'static str), ()>> {
    let ContainerContext { container, image, .. } = process.context;
    let own =
        |written: &'a String, key| Some(Ok((Word { written, expanded: process.environment.expand(written)? }, key)));
    let of_image = |written: &'a String| (Word { written, expanded: Guarded::plain(written) }, "image");
    if let Some(word) = container.spec.command.items().first() {
        return own(word, "command");
    }
    let image = image?;
    // `ENTRYPOINT [""]` is how an image clears its base's.
    let entrypoint = image.entrypoint.first().filter(|_| image.entrypoint != [""]);
    match (entrypoint, container.spec.args.items().first()) {
        (None, Some(word)) => own(word, "args"),
        (word, _) => Some(word.or(image.cmd.first()).map(of_image).ok_or(())),
    }
}

pub(super) fn check(process: &Process, findings: &mut Vec<Finding>) {
    let context = process.context;
    let (name, key) = match first_word(process) {
        Some(Ok((name, key))) => (Some(name), key),
        Some(Err(())) => return findings.push(no_command(context)),
        None => (None, "image"),
    };
    let executed = match name.as_ref().map_or(Ok(Executed::default()), |name| name.judge(process)) {
        Ok(executed) => executed,
        Err(CommandError { kind: ErrorKind::Format, message, .. }) if is_foreign(context) => {
            return findings.extend(foreign_image(context, message));
        }
        Err(error) => {
            findings.push(failure(context, key, error));
            return findings.extend(process.check_environment("…"));
        }
    };
    let program = executed.path.as_deref().unwrap_or("…");
    findings.extend(process.check_environment(program));
    if !executed.suits_cpu && is_foreign(context) {
        findings.extend(foreign_image(context, format!("exec {program}: exec format error")));
    }
    findings.extend(name.and_then(|name| doubt_spaces(context, key, &name, &executed)));
}

/// Finds only words that name no program at all, which no handler's own files or kernel could mend.
pub(super) fn check_for_any_handler(process: &Process, findings: &mut Vec<Finding>) {
    let context = process.context;
    findings.extend(match first_word(process) {
        Some(Ok((name, key))) => match name.judge(process) {
            Ok(executed) => doubt_spaces(context, key, &name, &executed),
            Err(error) => (error.kind == ErrorKind::NoProgram).then(|| failure(context, key, error)),
        },
        Some(Err(())) => Some(no_command(context)),
        None => None,
    });
}

fn no_command(context: ContainerContext) -> Finding {
    let error = NONE.error(path!(context.container.path(), image), "no command specified").reason(CREATE_ERROR);
    let error = error.consequence("The image has no ENTRYPOINT and no CMD, so the container is never created.");
    error.fix("Give the container a command.")
}

fn failure(context: ContainerContext, key: &'static str, error: CommandError) -> Finding {
    let CommandError { rule, reason, message, cause, fix, depends_on, .. } = error;
    let error = rule.error(context.container.path().key(key), message).reason(reason).depending_on(depends_on.fields());
    error.consequence(format!("{cause}. The container fails each time that it starts.")).fix(fix)
}

/// The open question about a word of the pod's own that has spaces, and is not known to be a file.
fn doubt_spaces(context: ContainerContext, key: &'static str, name: &Word, executed: &Executed) -> Option<Finding> {
    if executed.path.is_some() || !name.expanded.reveal().contains(' ') || key == "image" {
        return None;
    }
    let message = format!("the container fails unless it has a file named {}, spaces and all", quote(name.quoted()));
    Some(ONE_STRING.unknown(&facts::IMAGE_FILES, context.container.path().key(key), message))
}

fn is_foreign(context: ContainerContext) -> bool {
    context.image.is_some_and(|image| !image.is_for_cpu(context.profile.target))
}

fn foreign_image(
    ContainerContext { pod, container, cluster, profile, .. }: ContainerContext,
    message: String,
) -> Option<Finding> {
    let error = platform::MISMATCH.error(path!(container.path(), image), message).reason(EXITED);
    Some(platform::explained(error, cluster.image_facts(pod, container)?, profile.target))
}
