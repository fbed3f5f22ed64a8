//! Counts and lists in words.

use std::fmt::Display;

/// Such as `1 pool` and `2 pools`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// At most `limit` names, and how many more there are.
pub fn some_of(names: impl ExactSizeIterator<Item = impl Display>, limit: usize) -> String {
    let rest = names.len().saturating_sub(limit);
    let shown = names.take(limit).map(|name| name.to_string()).collect::<Vec<_>>().join(", ");
    if rest == 0 { shown } else { format!("{shown} and {rest} more") }
}
