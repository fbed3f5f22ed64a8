//! The places in a kustomization, and in the configuration of its built-in plugins, that hold paths.

use serde_json::Value;

use crate::unjudged::Result;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Whole objects, or another kustomization.
    Resource,
    /// A patch, as a file or as text.
    Patch,
    /// The configuration of a generator, transformer or validator: a file, a kustomization or text.
    Plugin,
    /// A generator's file, which may be written `key=path`.
    Data,
    Other,
}

/// The fields of a kustomization that hold paths. A `*` leads through a list.
const OF_KUSTOMIZATION: &[(&str, Role)] = &[
    ("resources.*", Role::Resource),
    ("bases.*", Role::Resource),
    ("components.*", Role::Resource),
    ("patchesStrategicMerge.*", Role::Patch),
    ("patches.*", Role::Patch),
    ("patches.*.path", Role::Patch),
    ("patchesJson6902.*.path", Role::Patch),
    ("generators.*", Role::Plugin),
    ("transformers.*", Role::Plugin),
    ("validators.*", Role::Plugin),
    ("configMapGenerator.*.files.*", Role::Data),
    ("configMapGenerator.*.envs.*", Role::Other),
    ("configMapGenerator.*.env", Role::Other),
    ("secretGenerator.*.files.*", Role::Data),
    ("secretGenerator.*.envs.*", Role::Other),
    ("secretGenerator.*.env", Role::Other),
    ("replacements.*.path", Role::Other),
    ("configurations.*", Role::Other),
    ("crds.*", Role::Other),
    ("openapi.path", Role::Other),
];

const OF_PLUGIN: &[(&str, Role)] = &[
    ("path", Role::Patch),
    ("paths.*", Role::Patch),
    ("files.*", Role::Data),
    ("envs.*", Role::Other),
    ("env", Role::Other),
    ("replacements.*.path", Role::Other),
    ("targetFilePath", Role::Other),
];

/// A visitor of each path, which may change it. It also gets the top-level key that the path stands under, and its
/// index in that list.
pub type Visit<'a> = dyn FnMut(Role, &mut String, (&str, usize)) -> Result<()> + 'a;

pub fn of_kustomization(value: &mut Value, visit: &mut Visit) -> Result<()> {
    each(OF_KUSTOMIZATION, value, visit)
}

pub fn of_plugin(value: &mut Value, visit: &mut Visit) -> Result<()> {
    each(OF_PLUGIN, value, visit)
}

fn each(table: &[(&str, Role)], value: &mut Value, visit: &mut Visit) -> Result<()> {
    for (pattern, role) in table {
        let steps: Vec<&str> = pattern.split('.').collect();
        follow(value, &steps, None, &mut |text, index| visit(*role, text, (steps[0], index)))?;
    }
    Ok(())
}

fn follow(
    value: &mut Value,
    steps: &[&str],
    first_index: Option<usize>,
    visit: &mut dyn FnMut(&mut String, usize) -> Result<()>,
) -> Result<()> {
    match (steps, value) {
        ([], Value::String(text)) if !text.is_empty() => visit(text, first_index.unwrap_or(0)),
        (["*", rest @ ..], Value::Array(items)) => items
            .iter_mut()
            .enumerate()
            .try_for_each(|(index, item)| follow(item, rest, first_index.or(Some(index)), visit)),
        // Go matches a struct's keys whatever their case.
        ([wanted, rest @ ..], Value::Object(fields)) => (fields.iter_mut())
            .filter(|(key, _)| key.eq_ignore_ascii_case(wanted))
            .try_for_each(|(_, field)| follow(field, rest, first_index, visit)),
        _ => Ok(()),
    }
}

/// Whether a patch or a plugin's configuration is written out, in place of a path.
pub fn is_inline(role: Role, text: &str) -> bool {
    matches!(role, Role::Patch | Role::Plugin)
        && (text.trim().contains('\n') || text.trim_start().starts_with(['{', '[']))
}

/// The key and the path of a generator's file.
pub fn key_and_path(role: Role, text: &str) -> (Option<&str>, &str) {
    match text.split_once('=') {
        Some((key, path)) if role == Role::Data => (Some(key), path),
        _ => (None, text),
    }
}

/// Something that kustomize would fetch.
#[derive(Debug, PartialEq)]
pub enum Remote<'a> {
    File(&'a str),
    Git { url: String, path: &'a str, revision: &'a str },
}

impl<'a> Remote<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let text = text.strip_prefix("git::").unwrap_or(text);
        let (address, query) = text.split_once('?').unwrap_or((text, ""));
        let (scheme, rest) = match address.split_once("://") {
            Some((scheme, rest)) => (format!("{scheme}://"), rest),
            None if address.starts_with("github.com") => ("https://".into(), address),
            None if address.split_once(':').is_some_and(|(host, _)| host.contains('@') && !host.contains('/')) => {
                (String::new(), address)
            }
            None => return None,
        };
        let option = |name| query.split('&').find_map(|pair| pair.strip_prefix(name));
        let revision = option("ref=").or(option("version="));
        let segments = |count| {
            rest.match_indices(['/', if scheme.is_empty() { ':' } else { '/' }])
                .nth(count)
                .map_or(rest.len(), |it| it.0)
        };
        let marked = rest.find("//").or(rest.find(".git/").map(|at| at + ".git".len()));
        let is_file = [".yaml", ".yml", ".json"].iter().any(|it| rest.ends_with(it))
            || rest.contains("/releases/")
            || rest.starts_with("raw.");
        if text.starts_with("http") && marked.is_none() && revision.is_none() && is_file {
            return Some(Self::File(text));
        }
        let of_azure = rest.find("/_git/").map(|at| segments(rest[..at].matches('/').count() + 2));
        let (repository, path) =
            rest.split_at(marked.or(of_azure).unwrap_or(if rest.ends_with(".git") { rest.len() } else { segments(2) }));
        Some(Self::Git {
            url: format!("{scheme}{repository}"),
            path: path.trim_start_matches('/'),
            revision: revision.unwrap_or_default(),
        })
    }
}

#[test]
fn a_remote_base_is_split_into_repository_path_and_revision() {
    let git = |url: &str, path, revision| Some(Remote::Git { url: url.into(), path, revision });
    for (text, expected) in [
        ("../base", None),
        ("github.com/shop/web/deploy/base?ref=v1", git("https://github.com/shop/web", "deploy/base", "v1")),
        ("https://git.example/a/b/c//deploy?timeout=9&ref=main", git("https://git.example/a/b/c", "deploy", "main")),
        ("ssh://git@git.example/web.git/deploy", git("ssh://git@git.example/web.git", "deploy", "")),
        ("git@git.example:shop/web/deploy", git("git@git.example:shop/web", "deploy", "")),
        ("https://git.example/shop/p/_git/web/deploy", git("https://git.example/shop/p/_git/web", "deploy", "")),
        ("https://files.example/v1/install.yaml", Some(Remote::File("https://files.example/v1/install.yaml"))),
    ] {
        assert_eq!(Remote::of(text), expected, "{text}");
    }
}
