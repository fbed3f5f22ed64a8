//! The recorded promises that were dropped on purpose, from tests/released/breaks.txt.

use std::fs;

use crate::common::repository;
use crate::release::Release;
use crate::surface::promises;

/// One line of the file: `NAME | FILES | PROMISES`.
pub struct Break {
    /// Words of CHANGELOG.md that tell users of it.
    pub name: String,
    /// A pattern for `RELEASE/FILE`, such as `*/flags.txt`.
    files: String,
    /// A pattern for `SUBJECT: PROMISE`.
    promises: String,
}

impl Break {
    pub fn all() -> Vec<Self> {
        let text = fs::read_to_string(repository().join("tests/released/breaks.txt")).unwrap();
        text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(Self::parse).collect()
    }

    fn parse(line: &str) -> Self {
        let columns = Vec::from_iter(line.splitn(3, " | ").map(|column| column.trim().to_owned()));
        let [name, files, promises] = columns.try_into().unwrap_or_else(|_| panic!("not three columns: {line}"));
        Self { name, files, promises }
    }

    /// Whether it drops `promise` of `file`, which is such as `f8a6db5/flags.txt`.
    pub fn drops(&self, file: &str, promise: &str) -> bool {
        matches(&self.files, file) && matches(&self.promises, promise)
    }
}

/// Whether `pattern` covers all of `text`. Only `*` is special, since promises hold brackets and dots.
fn matches(pattern: &str, text: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('*') else { return pattern == text };
    let Some(rest) = text.strip_prefix(head) else { return false };
    (0..=rest.len()).filter_map(|start| rest.get(start..)).any(|rest| matches(tail, rest))
}

#[test]
fn each_names_a_recorded_promise_and_is_in_the_changelog() {
    let changelog = fs::read_to_string(repository().join("CHANGELOG.md")).unwrap();
    let recordings = Vec::from_iter(Release::all().iter().flat_map(Release::recordings));
    for listed in Break::all() {
        let Break { name, files, promises: pattern } = &listed;
        assert!(!name.is_empty() && changelog.contains(name), "CHANGELOG.md does not say {name:?}");
        let is_recorded = recordings.iter().any(|(file, text)| promises(text).any(|it| listed.drops(file, &it)));
        assert!(is_recorded, "{files} has no promise {pattern:?}");
    }
}

#[test]
fn a_break_drops_only_what_it_names() {
    let listed = Break::parse("`audit` | */operations.txt | audit *");
    assert!(listed.drops("f8a6db5/operations.txt", "audit .findings[]: rule string"));
    assert!(!listed.drops("f8a6db5/operations.txt", "audit-node .: findings list"));
    assert!(!listed.drops("f8a6db5/commands.txt", "audit .: findings list"));
    assert!(
        !Break::parse("`audit` | */ids.txt | operations: audit").drops("f8a6db5/ids.txt", "operations: audit-node")
    );
}
