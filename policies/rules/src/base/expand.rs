//! `$(NAME)` references.

use crate::base::prelude::*;

/// Variables that double each other outgrow any memory. The kernel refuses a value half this long anyway.
const LONGEST: usize = 256 << 10;

/// A reference that `lookup` does not know stays as it is. Values are not scanned again.
pub(crate) fn expand<'a>(text: &str, mut lookup: impl FnMut(&str) -> Option<&'a str>) -> String {
    let (mut expanded, mut rest) = (String::new(), text);
    // Searching again for a `)` that is not there would be quadratic.
    let mut has_closer = true;
    while let Some((before, after)) = rest.split_once('$') {
        expanded += before;
        let opened = if has_closer { after.strip_prefix('(') } else { None };
        let reference = opened.and_then(|inner| inner.split_once(')'));
        has_closer &= opened.is_none() || reference.is_some();
        let Some((name, after)) = reference else {
            expanded.push('$');
            rest = after.strip_prefix('$').unwrap_or(after);
            continue;
        };
        match lookup(name).filter(|value| expanded.len() + value.len() <= LONGEST) {
            Some(value) => expanded += value,
            None => expanded.extend(["$(", name, ")"]),
        }
        rest = after;
    }
    expanded + rest
}

/// Whether a `$` that is neither escaped nor inside a reference stands before a character of several bytes.
pub(crate) fn splits_a_character(text: &str) -> bool {
    !text.is_ascii() && {
        let strays = expand(&text.replace("$$", "_"), |_| Some("_"));
        strays.split('$').skip(1).any(|after| after.starts_with(|first: char| !first.is_ascii()))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn references_escapes_and_strays() {
        for (text, expected) in [
            ("$(A)-$(B)", "$(B)-$(B)"),
            ("$$(A) $$$(A)", "$(A) $$(B)"),
            ("$(A $$", "$(A $"),
            ("$() $A ${A} %A% $", "$() $A ${A} %A% $"),
            ("$($(A))", "$($(A))"),
        ] {
            assert_eq!(super::expand(text, |name| (name == "A").then_some("$(B)")), expected);
        }
    }
}
