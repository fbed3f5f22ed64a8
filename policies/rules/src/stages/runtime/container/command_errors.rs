//! A command's failure in the runtime's words, with its cause and its fix.

use super::exec::{Cause, Executed, Failure, Obstacle};
use super::files::Blocked;
use super::item::Access;
use super::process::Process;
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::model::capabilities::NAMES;
use crate::model::pod::resources::{Side, is_extended};
use crate::model::{Denial, Example, Rule, Source, Warning};
use crate::stages::runtime::wording::{EXITED, START_ERROR};

pub(crate) static NOT_FOUND: Rule = Rule {
    id: "command-not-found",
    source: Source::Runtime,
    summary: "The container's command is not in the image, not on its PATH, or hidden by a volume.",
    help: "
        The runtime looks for the first word of the command itself, without a shell. Slim and distroless images often
        lack `sh` or `bash`. A volume hides all that the image has in its folder. `args` replaces the image's CMD, so in
        an image without an ENTRYPOINT its first word is the command, even if that is a flag. The container fails with
        StartError.
    ",
    example: Example::pod(
        "
        volumes: [{name: data, emptyDir: {}}]
        containers:
          - name: app
            image: app
            command: [/app/server]
            volumeMounts: [{name: data, mountPath: /app}]  # wrong
            volumeMounts: [{name: data, mountPath: /app/data}]  # right
        ",
    ),
    upstream: Some("runc/libcontainer/standard_init_linux.go: linuxStandardInit.Init"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

pub(crate) static ONE_STRING: Rule = Rule {
    id: "command-in-one-string",
    source: Source::Runtime,
    summary: "A whole command line is given as one word.",
    help: "
        No shell splits `command`. Its first item is the name of a file, spaces and all, and the container fails with
        StartError. Give each word as an item of its own, or pass the line to `sh -c`.
    ",
    example: Example::pod(
        "
        containers:
          - name: app
            image: app
            command: [sleep 3600]  # wrong
            command: [sleep, '3600']  # right
        ",
    ),
    upstream: Some("runc/libcontainer/standard_init_linux.go: linuxStandardInit.Init"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

pub(crate) static NOT_EXECUTABLE: Rule = Rule {
    id: "command-not-executable",
    source: Source::Runtime,
    summary: "The container's user may not run its command, or lacks a capability that the file asks for.",
    help: "
        A ConfigMap's or Secret's files have the mode 0644 unless the volume sets another, and an image's have the mode
        that they were built with. Without the capability DAC_OVERRIDE even root is held to the mode. The kernel also
        refuses a program whose file capabilities the container has dropped, as `drop: [ALL]` does to many web servers.
    ",
    example: Example::pod(
        "
        volumes:
          - {name: scripts, configMap: {name: scripts}}  # wrong
          - {name: scripts, configMap: {name: scripts, defaultMode: 493}}  # right
        containers:
          - {name: app, image: app, command: [/scripts/run.sh], volumeMounts: [{name: scripts, mountPath: /scripts}]}
        ",
    ),
    upstream: Some("linux/fs/namei.c: generic_permission"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

pub(crate) static UNRUNNABLE: Rule = Rule {
    id: "command-cannot-load",
    source: Source::Runtime,
    summary: "The command is there, but its interpreter or loader is not, or the kernel does not know its format.",
    help: "
        The container exits at once, and its log has one misleading line. `no such file or directory` then means the
        script's interpreter, which a Windows line ending also breaks, or the loader of a program that was linked for
        another C library. `exec format error` means a program for another CPU, or a script that does not start with
        `#!`.
    ",
    example: Example::manifest(
        r##"
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          volumes: [{name: scripts, configMap: {name: scripts, defaultMode: 493}}]
          containers:
            - {name: app, image: app, command: [/scripts/run.sh], volumeMounts: [{name: scripts, mountPath: /scripts}]}
        ---
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: scripts}
        data: {run.sh: "#!/bin/sh\r\nexec app\r\n"}  # wrong
        data: {run.sh: "#!/bin/sh\nexec app\n"}  # right
        "##,
    ),
    upstream: Some("linux/fs/binfmt_script.c: load_script"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

const NO_SUCH_FILE: &str = "no such file or directory";
const SPLIT_IT: &str = "Give each word as an item of its own, or use [sh, -c, LINE].";

/// What sort of thing is wrong with a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ErrorKind {
    /// The word names no program: it is empty, a flag or a whole line.
    NoProgram,
    /// The kernel cannot run a file of this format.
    Format,
    Other,
}

/// What else in the pod could mend a command.
#[derive(Clone, Copy)]
pub(super) enum DependsOn {
    Nothing,
    User,
    /// The namespace, as for any name that leads to nothing.
    Lookup,
}

impl DependsOn {
    fn of(obstacle: &Obstacle) -> Self {
        match obstacle {
            Obstacle::Directory | Obstacle::Forbidden(..) | Obstacle::Blocked(Blocked::Closed(_)) => Self::User,
            _ => Self::Nothing,
        }
    }

    pub fn fields(self) -> Vec<FieldPath> {
        match self {
            Self::Nothing => Vec::new(),
            Self::User => vec![path!(runAsUser), path!(runAsGroup)],
            Self::Lookup => vec![path!(namespace)],
        }
    }
}

/// Why a command does not run.
pub(super) struct CommandError {
    pub kind: ErrorKind,
    pub depends_on: DependsOn,
    pub rule: &'static Rule,
    pub reason: &'static str,
    /// The runtime's or the kernel's words.
    pub message: String,
    /// The cause in plain words, as the start of a sentence.
    pub cause: String,
    pub fix: String,
}

/// Whether a first word can only be a command line. `/opt/my app` might be a file.
fn is_command_line(name: &str) -> bool {
    let Some((first, rest)) = name.split_once(char::is_whitespace) else { return false };
    let is_tool = !first.contains('/') || first.rsplit('/').nth(1).is_some_and(|folder| folder.ends_with("bin"));
    is_tool || rest.starts_with(['-', '/']) || name.contains(['\n', ';', '|', '&', '=', '"'])
}

impl Process<'_> {
    pub fn judge(&self, name: &str) -> Result<Executed, CommandError> {
        match self.run(name) {
            Ok(ran @ Executed { path: None, .. }) => self.judge_form(name, name).and(Ok(ran)),
            Ok(ran) => Ok(ran),
            Err(Failure::Lookup(Obstacle::Absent(_) | Obstacle::NotOnPath)) if self.may_be_injected(name) => {
                Ok(Executed::default())
            }
            Err(Failure::Lookup(obstacle)) => Err(self.not_found(name, name, obstacle)),
            Err(Failure::Kernel(path, cause)) => Err(self.not_loaded(&path, cause)),
        }
    }

    /// What the word alone tells, in messages that say `quoted` in its place.
    ///
    /// A word from a Secret gets no more than this, since each path that is looked up may end up in image facts.
    pub fn judge_form(&self, name: &str, quoted: &str) -> Result<Executed, CommandError> {
        if !(name.is_empty() || name.starts_with('-') || is_command_line(name)) {
            return Ok(Executed::default());
        }
        let absent = if name.contains('/') { Obstacle::Absent(quoted.into()) } else { Obstacle::NotOnPath };
        Err(self.not_found(name, quoted, absent))
    }

    /// Device plugins and their hooks put tools into a container.
    fn may_be_injected(&self, name: &str) -> bool {
        let resources = &self.context.container.resources;
        let has_devices = Side::Limits.of(resources).entries().any(|(resource, _)| is_extended(resource))
            || resources.as_ref().is_some_and(|it| !it.claims.items().is_empty());
        let is_tool = !name.contains('/') || name.contains("bin/");
        (has_devices && is_tool && !name.starts_with('-') && !is_command_line(name)) || name.contains("nvidia-")
    }

    fn not_found(&self, name: &str, quoted: &str, obstacle: Obstacle) -> CommandError {
        let stat = |error: &str| format!("stat {quoted}: {error}");
        let (error, is_absent) = match &obstacle {
            Obstacle::Absent(_) => (stat(NO_SUCH_FILE), true),
            Obstacle::NotOnPath => ("executable file not found in $PATH".into(), true),
            Obstacle::OnRelativePath => ("cannot run executable found relative to current directory".into(), false),
            Obstacle::Directory => ("is a directory".into(), false),
            Obstacle::Forbidden(..) => (errno(&obstacle).into(), false),
            Obstacle::Blocked(_) => (stat(errno(&obstacle)), false),
        };
        let (rule, (cause, fix)) = match &obstacle {
            _ if is_absent && name.contains(char::is_whitespace) => {
                (&ONE_STRING, ("The whole line is taken for the name of a file".into(), SPLIT_IT.into()))
            }
            _ if name.is_empty() => {
                (&NOT_FOUND, ("The command is empty".into(), "Name a program, or remove the command.".into()))
            }
            _ if is_absent && name.starts_with('-') => {
                let cause = "This flag is the command's first word, since nothing stands before it";
                (&NOT_FOUND, (cause.into(), "Name the program first. `args` replaces the image's CMD.".into()))
            }
            Obstacle::Forbidden(..) | Obstacle::Blocked(Blocked::Closed(_)) => {
                (&NOT_EXECUTABLE, self.explain(quoted, &obstacle))
            }
            _ => (&NOT_FOUND, self.explain(quoted, &obstacle)),
        };
        let is_no_name = *rule == NOT_FOUND && (quoted.is_empty() || quoted.starts_with('-'));
        let kind = if is_no_name || *rule == ONE_STRING { ErrorKind::NoProgram } else { ErrorKind::Other };
        let depends_on = match obstacle {
            Obstacle::NotOnPath => DependsOn::Lookup,
            Obstacle::Directory => DependsOn::Nothing,
            _ => DependsOn::of(&obstacle),
        };
        let message = format!("exec: {}: {error}", quote(quoted));
        CommandError { kind, depends_on, rule, reason: START_ERROR, message, cause, fix }
    }

    /// The cause and the fix.
    fn explain(&self, name: &str, obstacle: &Obstacle) -> (String, String) {
        let volume_at =
            |path: &str| self.files.mount_of(path).and_then(|mount| Some((&mount.written?.1.name, &mount.at)));
        let user = || self.identity.uid().map_or("the container's user".into(), |uid| format!("user {uid}"));
        let correct = "Correct the command, or use an image that has it.";
        let (cause, fix) = match obstacle {
            Obstacle::Absent(path) => match volume_at(path) {
                Some((volume, at)) => (
                    format!("Volume {volume} hides the image's {at} and has no {path}"),
                    "Correct the path, mount the volume elsewhere, or mount single files with subPath.",
                ),
                None => (format!("The image has no {path}"), correct),
            },
            Obstacle::NotOnPath => match self.search_path().unwrap_or_default() {
                path if path.contains('$') => (
                    format!("PATH is {path}, which nothing expands"),
                    "Write PATH out in full. It replaces the image's.",
                ),
                path => (format!("No folder of {path} has an executable {name}"), correct),
            },
            Obstacle::OnRelativePath => {
                (format!("{name} is found only by a relative entry of PATH"), "Give its whole path.")
            }
            Obstacle::Directory => (format!("{name} is a folder"), correct),
            Obstacle::Forbidden(path, Access { mode, uid, gid }) => (
                match mode & 0o111 {
                    0 => format!("{path} has the mode {mode:04o}, which nobody may run"),
                    _ => format!(
                        "{path} has the mode {mode:04o} and the owner {uid}:{gid}, so {} may not run it",
                        user()
                    ),
                },
                match volume_at(path) {
                    Some(_) => "Give the volume `defaultMode: 0755`, or pass the file to its interpreter.",
                    None => "Give the file the mode 0755 in the image, or pass it to its interpreter.",
                },
            ),
            Obstacle::Blocked(Blocked::Closed(folder)) => {
                (format!("{folder} is closed to {}", user()), "Run as the folder's owner, or open it in the image.")
            }
            Obstacle::Blocked(Blocked::NotADirectory(file)) => (format!("{file} is a file"), correct),
            Obstacle::Blocked(Blocked::Loop) => (format!("The links at {name} form a loop"), correct),
        };
        (cause, fix.into())
    }

    fn not_loaded(&self, path: &str, cause: Cause) -> CommandError {
        let exec = |error: &str| format!("exec {path}: {error}");
        let crlf = || (format!("{path} has Windows line endings"), "Save the script with LF line endings.".to_owned());
        let rule =
            if matches!(cause, Cause::Capability(_) | Cause::Unreadable(_)) { &NOT_EXECUTABLE } else { &UNRUNNABLE };
        let (kind, depends_on) = match &cause {
            Cause::NoFormat | Cause::ForeignMachine(_) => (ErrorKind::Format, DependsOn::Nothing),
            Cause::Interpreter(_, obstacle) | Cause::Loader(_, obstacle) => (ErrorKind::Other, DependsOn::of(obstacle)),
            _ => (ErrorKind::Other, DependsOn::Nothing),
        };
        let (message, (cause, fix)) = match cause {
            Cause::NoFormat => {
                let fix = "Make #! the script's very first bytes, without a byte order mark.";
                (exec("exec format error"), (format!("{path} is no program and has no #! line"), fix.into()))
            }
            Cause::ForeignMachine(machine) => {
                let fix = "Build it for the node's CPU, or select nodes by kubernetes.io/arch.";
                (exec("exec format error"), (format!("{path} runs a program for {machine}"), fix.into()))
            }
            Cause::Interpreter(name, _) if name.ends_with('\r') => (exec(NO_SUCH_FILE), crlf()),
            Cause::Interpreter(name, obstacle) => {
                let cause = format!("{}, the script's interpreter", self.explain(&name, &obstacle).0);
                (exec(errno(&obstacle)), (cause, "Name an interpreter that the container has in the #! line.".into()))
            }
            Cause::Loader(name, obstacle) => {
                let cause = format!("{}, the program's loader", self.explain(&name, &obstacle).0);
                (exec(errno(&obstacle)), (cause, "Link it statically, or keep its C library in the container.".into()))
            }
            Cause::Capability(number) => {
                let name = NAMES.get(usize::from(number)).copied().unwrap_or("one that is not known");
                let cause = format!("{path} has the file capability {name}, which the container lacks");
                (
                    exec("operation not permitted"),
                    (cause, format!("Add {name} to its capabilities, or take it off the file.")),
                )
            }
            Cause::Unreadable(interpreter) => {
                let (cause, fix) =
                    (format!("The container's user may not read {path}"), "Give the script the mode 0755.");
                (format!("{interpreter}: … {path}… Permission denied"), (cause, fix.into()))
            }
            Cause::NotFoundByEnv(name) => {
                let absent =
                    || (format!("The script needs {name}, which is not on PATH"), format!("Add {name} to the image."));
                let words = if name.ends_with('\r') { crlf() } else { absent() };
                (format!("env: … {}… No such file or directory", name.trim_end()), words)
            }
            Cause::BrokenOption(shell) => (format!("{shell}: … option"), crlf()),
        };
        CommandError { kind, depends_on, rule, reason: EXITED, message, cause, fix }
    }
}

fn errno(obstacle: &Obstacle) -> &'static str {
    match obstacle {
        Obstacle::Absent(_) | Obstacle::NotOnPath | Obstacle::OnRelativePath => NO_SUCH_FILE,
        Obstacle::Directory | Obstacle::Forbidden(..) | Obstacle::Blocked(Blocked::Closed(_)) => "permission denied",
        Obstacle::Blocked(Blocked::NotADirectory(_)) => "not a directory",
        Obstacle::Blocked(Blocked::Loop) => "too many levels of symbolic links",
    }
}
