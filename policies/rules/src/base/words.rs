//! Lists and counts in messages.

use core::borrow::Borrow;

use crate::base::prelude::*;

pub(crate) const NAMES_SHOWN: usize = 8;

/// The first names, and how many more there are.
pub(crate) fn some_of(names: &[impl Borrow<str>]) -> String {
    match names.split_at_checked(NAMES_SHOWN) {
        Some((shown, rest)) if !rest.is_empty() => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
