//! The variables and arguments that reach the kernel, as far as they are the same on every node.

use super::context::ContainerContext;
use super::process::Process;
use super::volumes::given_data;
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::environment::{Contents, Environment, Origin, Sources};
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::runtime::wording::{EXITED, START_ERROR};

pub(crate) static REFUSED: Rule = Rule {
    id: "environment-refused",
    source: Source::Runtime,
    summary: "A variable or an argument holds a NUL byte, or is larger than the kernel takes.",
    help: "
        A process gets its variables and arguments as C strings. None may hold a NUL or reach 128 KiB, and together they
        may have 2 MiB. The usual cause is `envFrom` on a Secret or ConfigMap that also holds a key store or a large
        file. The container fails at once, each time. Mount such a value as a file.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          containers:
            - name: app
              image: app
              envFrom: [{secretRef: {name: keys}}]  # wrong
              volumeMounts: [{name: keys, mountPath: /keys}]  # right
          volumes: [{name: keys, secret: {secretName: keys}}]  # right
        ---
        {apiVersion: v1, kind: Secret, metadata: {name: keys}, data: {store: YQBi}}
        ",
    ),
    upstream: Some("linux/fs/exec.c: copy_strings"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

const DEFAULT_PATH: &str = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";
/// The most bytes in one variable or argument, with its closing NUL.
const MAX_STRING: usize = 128 << 10;
/// A quarter of the usual stack limit.
const MAX_TOTAL: usize = 2 << 20;

/// The container's variables, as far as they are the same on every node.
pub(super) fn of(context: ContainerContext<'_>) -> Environment<'_> {
    let object = |kind, name: &str, _| given_data(context, kind, name).map_or(Contents::Unknown, Contents::Given);
    Environment::of(context.container.spec, Sources { object: &object, downward: &|_| None, services: None })
}

impl Process<'_> {
    /// The value of PATH. `None` if it is not known, or is a Secret's: the folders that are searched end up in
    /// messages and image facts.
    pub fn search_path(&self) -> Option<&str> {
        match self.environment.guess("PATH") {
            _ if !self.environment.is_certain("PATH") => None,
            Some(value) => value.public(),
            None => Some(self.context.image?.path.as_deref().unwrap_or(DEFAULT_PATH)),
        }
    }

    /// Finds a variable or argument that the kernel refuses. `program` is what it runs, or `…` if that is not known.
    pub fn check_environment(&self, program: &str) -> Option<Finding> {
        let (container, profile) = (self.context.container, self.context.profile);
        let refuse = |(list, index): Origin, reason, message: String, cause: String| {
            let error = REFUSED.error(container.path().key(list).then(index), message).reason(reason);
            Some(
                error.consequence(format!("{cause}, so the container never starts.")).fix("Mount the value as a file."),
            )
        };
        let variables = self.environment.certain().map(|(name, value, origin)| (Some(name), value.borrowed(), origin));
        let lists = [("command", container.spec.command.items()), ("args", container.spec.args.items())];
        let words = lists
            .into_iter()
            .flat_map(|(list, words)| (0..).zip(words).map(move |(index, word)| (word, (list, index))));
        let mut total = 0;
        for (name, text, origin) in
            variables.chain(words.filter_map(|(word, origin)| Some((None, self.environment.expand(word)?, origin))))
        {
            let text = text.reveal();
            let size = name.map_or(0, |name| name.len() + 1) + text.len() + 1;
            let what = || name.map_or("An argument".into(), |name| format!("The variable {name}"));
            total += size;
            if text.contains('\0') && profile.has_containerd {
                let (reason, message) = match name {
                    Some(name) => {
                        (START_ERROR, format!("invalid environment variable {}: contains nul byte", quote(name)))
                    }
                    None => (EXITED, format!("exec {program}: invalid argument")),
                };
                return refuse(origin, reason, message, format!("{} holds a NUL byte", what()));
            }
            let cause = match size {
                _ if size > MAX_STRING && profile.has_small_pages => format!("{} has 128 KiB or more", what()),
                _ if total > MAX_TOTAL => "The variables and arguments have over 2 MiB".into(),
                _ => continue,
            };
            return refuse(origin, EXITED, format!("exec {program}: argument list too long"), cause);
        }
        None
    }
}
