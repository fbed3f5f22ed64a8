//! The variables and arguments that reach the kernel, as far as they are the same on every node.

use alloc::borrow::Cow;

use super::context::ContainerContext;
use super::volumes::given_data;
use crate::base::go::quote;
use crate::base::guarded::Guarded;
use crate::base::prelude::*;
use crate::cluster::ContextKind::{ConfigMap, Secret};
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
/// With its closing NUL.
const MAX_STRING: usize = 128 << 10;
/// A quarter of the usual stack limit.
const MAX_TOTAL: usize = 2 << 20;

struct Variable<'a> {
    /// `None` if only the cluster knows it.
    value: Option<Guarded<'a>>,
    /// Its list in the container, and its index there.
    origin: (&'static str, usize),
}

pub(super) struct Environment<'a> {
    context: ContainerContext<'a>,
    variables: BTreeMap<Cow<'a, str>, Variable<'a>>,
    /// The prefixes of the `envFrom` sources that nobody gave.
    open_prefixes: Vec<&'a str>,
}

impl<'a> Environment<'a> {
    pub fn of(context: ContainerContext<'a>) -> Self {
        let mut environment = Self { context, variables: BTreeMap::new(), open_prefixes: Vec::new() };
        for (index, from) in context.container.spec.env_from.items().iter().enumerate() {
            environment.add_all(from, ("envFrom", index));
        }
        for (index, variable) in context.container.spec.env.items().iter().enumerate() {
            let value = match (variable.value.given(), &variable.value_from) {
                (None, Some(from)) => environment.value_from(from),
                (text, _) => environment.expand(text.unwrap_or_default()),
            };
            environment.variables.insert(variable.name.as_str().into(), Variable { value, origin: ("env", index) });
        }
        environment
    }

    fn add_all(&mut self, from: &'a v1::EnvFromSource, origin: (&'static str, usize)) {
        let (prefix, config_map) = (from.prefix.text(), from.config_map_ref.as_ref().map(|it| (ConfigMap, &it.name)));
        let source = config_map.or(from.secret_ref.as_ref().map(|it| (Secret, &it.name)));
        let Some(data) = source.and_then(|(kind, name)| given_data(self.context, kind, name)) else {
            self.variables.retain(|name, _| !name.starts_with(prefix));
            return self.open_prefixes.push(prefix);
        };
        let seen = data.text.iter().map(|(key, value)| (key, Some(value.borrowed())));
        for (key, value) in seen.chain(data.unseen_keys.iter().map(|key| (key, None))) {
            let name = if prefix.is_empty() { key.as_str().into() } else { format!("{prefix}{key}").into() };
            self.variables.insert(name, Variable { value, origin });
        }
    }

    fn value_from(&self, from: &v1::EnvVarSource) -> Option<Guarded<'a>> {
        let config_map = from.config_map_key_ref.as_ref().map(|it| (ConfigMap, &it.name, &it.key));
        let (kind, name, key) = config_map.or(from.secret_key_ref.as_ref().map(|it| (Secret, &it.name, &it.key)))?;
        given_data(self.context, kind, name)?.text.get(key).map(Guarded::borrowed)
    }

    /// Whether a source that nobody gave, or a Service, may set a variable that is not among the known ones.
    fn may_be_set(&self, name: &str) -> bool {
        self.open_prefixes.iter().any(|prefix| name.starts_with(prefix))
            || name.contains("_SERVICE_")
            || name.contains("_PORT")
    }

    /// `None` if it refers to a value that is not known.
    pub fn expand(&self, text: &'a str) -> Option<Guarded<'a>> {
        if !text.contains('$') {
            return Some(Guarded::plain(text));
        }
        let mut is_known = true;
        let expanded = Guarded::expanded(text, |name| {
            let variable = self.variables.get(name);
            is_known &= variable.map_or(!self.may_be_set(name), |variable| variable.value.is_some());
            variable?.value.as_ref()
        });
        is_known.then_some(expanded)
    }

    /// `None` if it is not known, or is a Secret's: the folders that are searched end up in messages and image facts.
    pub fn path(&self) -> Option<&str> {
        match self.variables.get("PATH") {
            Some(variable) => variable.value.as_ref()?.public(),
            None if self.may_be_set("PATH") => None,
            None => Some(self.context.image?.path.as_deref().unwrap_or(DEFAULT_PATH)),
        }
    }

    /// `program` is what the kernel is asked to run, or `…` if that is not known.
    pub fn check(&self, program: &str) -> Option<Finding> {
        let (container, profile) = (self.context.container, self.context.profile);
        let refuse = |(list, index): (&'static str, usize), reason, message: String, cause: String| {
            let error = REFUSED.error(container.path().key(list).then(index), message).reason(reason);
            Some(
                error.consequence(format!("{cause}, so the container never starts.")).fix("Mount the value as a file."),
            )
        };
        let variables =
            self.variables.iter().filter_map(|(name, it)| Some((Some(name), it.value.as_ref()?.borrowed(), it.origin)));
        let lists = [("command", container.spec.command.items()), ("args", container.spec.args.items())];
        let words = lists
            .into_iter()
            .flat_map(|(list, words)| (0..).zip(words).map(move |(index, word)| (word, (list, index))));
        let mut total = 0;
        for (name, text, origin) in
            variables.chain(words.filter_map(|(word, origin)| Some((None, self.expand(word)?, origin))))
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
