//! Takes Secrets' values out of a cluster's own messages, which quote a command or a subPath after it was expanded.

use crate::base::expand::expand;
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::model::pod::{ContainerRef, Pod};

/// How those messages end.
const ENDINGS: [&str; 9] = [
    ": executable file not found in $PATH",
    ": no such file or directory",
    ": not a directory",
    ": is a directory",
    ": permission denied",
    ": file name too long",
    ": invalid argument",
    " must not be an absolute path",
    ": must not contain '..'",
];

/// Puts a word that came from a Secret back as it was written. `message` may be about any container, unless one is
/// named.
pub(super) fn hide(message: &str, pod: &Pod, container_name: Option<&str>) -> String {
    let rewrite = |start: usize, word: String| {
        let (before, rest) = message.split_at_checked(start).unwrap_or_default();
        let ending = ENDINGS.into_iter().find(|ending| rest.contains(ending));
        format!("{before}{word}{}", ending.unwrap_or_default())
    };
    let after = |words: &str| message.find(words).map(|start| start + words.len());
    // containerd and runc, then crun.
    let (command, sub_path) =
        (after("exec: ").or_else(|| after("executable file `").map(|at| at - 1)), after("SubPath "));
    for container in pod.containers().filter(|container| container_name.is_none_or(|name| name == container.name)) {
        let first_word = container.command.items().first().or(container.args.items().first());
        if let (Some(start), Some(word)) = (command, first_word)
            && uses_secret(word, container)
        {
            return rewrite(start, quote(word));
        }
        let mut expressions = container.volume_mounts.items().iter().filter_map(|mount| mount.sub_path_expr.given());
        if let Some(start) = sub_path
            && let Some(expression) = expressions.find(|expression| uses_secret(expression, container))
        {
            return rewrite(start, format!("`{expression}`"));
        }
    }
    message.into()
}

/// Whether `text` may expand to a Secret's value.
fn uses_secret(text: &str, container: ContainerRef) -> bool {
    let sources = container.env_from.items().iter().filter(|from| from.secret_ref.is_some());
    let prefixes: Vec<&str> = sources.map(|from| from.prefix.text()).collect();
    let is_secret = |text: &str, variables: &BTreeMap<&str, bool>| {
        let mut found = false;
        expand(text, |name| {
            found |= variables.get(name).copied().unwrap_or_else(|| prefixes.iter().any(|it| name.starts_with(it)));
            None
        });
        found
    };
    let mut variables = BTreeMap::new();
    for variable in container.env.items() {
        let is_key = variable.value_from.as_ref().is_some_and(|from| from.secret_key_ref.is_some());
        variables.insert(variable.name.as_str(), is_key || is_secret(variable.value.text(), &variables));
    }
    is_secret(text, &variables)
}
