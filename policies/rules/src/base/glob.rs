//! Names with wildcards: `*` for any run of characters, and `?` for one.

pub(crate) fn matches(pattern: &str, text: &str) -> bool {
    let mut parts = pattern.split('*');
    let Some(mut rest) = parts.next().and_then(|first| after(first, text)) else { return false };
    let Some(last) = parts.next_back() else { return rest.is_empty() };
    for part in parts {
        let Some(found) = tails(rest).find_map(|tail| after(part, tail)) else { return false };
        rest = found;
    }
    tails(rest).any(|tail| after(last, tail) == Some(""))
}

/// The rest of `text`, if it starts with `part`.
fn after<'a>(part: &str, text: &'a str) -> Option<&'a str> {
    let mut rest = text.chars();
    part.chars()
        .all(|wanted| rest.next().is_some_and(|found| wanted == '?' || wanted == found))
        .then_some(rest.as_str())
}

fn tails(text: &str) -> impl Iterator<Item = &str> {
    (0..=text.len()).filter_map(|start| text.get(start..))
}

#[cfg(test)]
mod tests {
    #[test]
    fn wildcards_match_whole_names() {
        for (pattern, text, expected) in [
            ("web", "web", true),
            ("web", "web-1", false),
            ("web-*", "web-", true),
            ("*-db", "shop-db-db", true),
            ("a*b*a", "aba", true),
            ("ab*ba", "aba", false),
            ("w?b", "wéb", true),
            ("*", "", true),
        ] {
            assert_eq!(super::matches(pattern, text), expected, "{pattern} {text}");
        }
    }
}
