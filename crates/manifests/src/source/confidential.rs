//! Which text may hold a password, and so is never shown as a source line.

use std::ops::Range;

use crate::tree::{Node, Value};

/// The kinds of which nothing is shown. `Config` is a kubeconfig's.
const KINDS: [&str; 3] = ["Secret", "SecretList", "Config"];

/// The fields whose values are shown in no object. Storage drivers take passwords as options, and `kubectl apply`
/// copies a whole object into the annotation.
const FIELDS: [&str; 5] =
    ["stringData", "mountOptions", "volumeAttributes", "literals", "kubectl.kubernetes.io/last-applied-configuration"];

/// What holds such fields, and is still there if a typo has hit their own names.
const HOLDERS: [&str; 5] = ["PersistentVolume", "clusters", "StorageClass", "csi", "flexVolume"];

pub(crate) fn is_kind(kind: &str) -> bool {
    KINDS.iter().any(|known| known.eq_ignore_ascii_case(kind))
}

/// Finds the confidential parts of one object.
pub(crate) fn ranges(object: &Node) -> Vec<Range<usize>> {
    let keys: &[&str] = match object.text("kind") {
        Some("ConfigMap") => &[],
        // An object that has run into the next, for want of a `---`, has that one's kind.
        Some(_) => &["data", "parameters", "users"],
        // crictl prints a container's whole environment under `info`.
        None => &["data", "parameters", "users", "info"],
    };
    let mut found = Vec::from_iter(keys.iter().filter_map(|key| Some(object.get(key)?.range.clone())));
    collect(object, &mut found);
    found
}

fn collect(node: &Node, found: &mut Vec<Range<usize>>) {
    match &node.value {
        Value::Map(entries) => {
            for entry in entries.iter() {
                match &*entry.key {
                    "kind" if node.text("kind").is_some_and(is_kind) && has_values(node) => {
                        found.push(node.range.clone())
                    }
                    "csi" | "flexVolume" => found.extend(driver_options(&entry.value)),
                    "options" if matches!(entry.value.value, Value::Map(_)) => found.push(entry.value.range.clone()),
                    key if FIELDS.contains(&key) => found.push(entry.value.range.clone()),
                    _ => collect(&entry.value, found),
                }
            }
        }
        Value::List(items) => items.iter().for_each(|item| collect(item, found)),
        Value::Packed(item) => found.extend_from_slice(&item.confidential),
        Value::Scalar(_) => {}
    }
}

/// Whatever a volume's source holds beyond its plain settings, so that a misspelt `options` is among it.
fn driver_options(source: &Node) -> Vec<Range<usize>> {
    let Value::Map(entries) = &source.value else { return vec![source.range.clone()] };
    let is_plain = |key: &str| ["driver", "fsType", "readOnly", "volumeHandle"].contains(&key) || key.ends_with("Ref");
    entries.iter().filter(|entry| !is_plain(&entry.key)).map(|entry| entry.value.range.clone()).collect()
}

/// Whether it holds values, and is no mere reference to a Secret, which has its kind too.
fn has_values(secret: &Node) -> bool {
    ["data", "stringData", "users"].iter().any(|key| secret.get(key).is_some())
}

/// Whether a document that could not be parsed is plainly an object of another sort. What a stray `---` has cut off a
/// Secret names no kind at all.
pub(crate) fn is_harmless(document: &str) -> bool {
    words(document).any(|word| word == "kind") && !is_telling(document)
}

/// Whether text that is not parsed names something that holds passwords.
pub(crate) fn is_telling(text: &str) -> bool {
    let has_data = text.match_indices("data").any(|(at, key)| {
        !text[..at].ends_with(char::is_alphanumeric) && text[at + key.len()..].trim_start_matches('"').starts_with(':')
    });
    has_data || words(text).any(|word| [&KINDS[..], &FIELDS, &HOLDERS].iter().any(|list| list.contains(&word)))
}

/// Whether a document of a template says on a line of its own that it is a Secret or the like.
pub(crate) fn declares_kind(document: &str) -> bool {
    document.lines().filter_map(|line| line.strip_prefix("kind:")).any(|kind| words(kind).any(is_kind))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !(c.is_ascii_alphanumeric() || "./-".contains(c)))
}
