//! Versions and ranges as Helm reads them, which differs from Cargo in spelling only.

use semver::{Version, VersionReq};

pub fn is_exact(range: &str) -> bool {
    Version::parse(range.trim_start_matches('v')).is_ok()
}

/// The item with the highest version in `range`. An empty range takes any release.
pub fn highest<'a, T>(range: &str, items: impl Iterator<Item = (&'a str, T)>) -> Option<T> {
    let alternatives: Vec<VersionReq> = range.split("||").filter_map(requirement).collect();
    let fits = |text: &str, version: &Version| text == range || alternatives.iter().any(|it| it.matches(version));
    let versions = items.filter_map(|(text, item)| Some((version(text).filter(|it| fits(text, it))?, item)));
    versions.max_by(|(a, _), (b, _)| a.cmp(b)).map(|(_, item)| item)
}

/// Parses a version leniently: `v1.2` is `1.2.0`.
fn version(text: &str) -> Option<Version> {
    ["", ".0", ".0.0"].iter().find_map(|rest| Version::parse(&format!("{}{rest}", text.trim_start_matches('v'))).ok())
}

fn requirement(range: &str) -> Option<VersionReq> {
    let range = range.split_once(" - ").map_or_else(|| range.into(), |(low, high)| format!(">={low} <={high}"));
    let (mut parts, mut operator) = (Vec::new(), "");
    for word in range.split([' ', ',']).filter(|word| !word.is_empty()) {
        let number = word.trim_start_matches(['<', '>', '=', '~', '^']);
        operator = Some(&word[..word.len() - number.len()]).filter(|it| !it.is_empty()).unwrap_or(operator);
        if !number.is_empty() && !["*", "x"].contains(&number) {
            // Without an operator Helm means this version, and Cargo any later one that is compatible.
            let written = if operator.is_empty() { "=" } else { std::mem::take(&mut operator) };
            parts.push(format!("{written}{}", number.trim_start_matches('v')));
        }
    }
    if parts.is_empty() { Some(VersionReq::STAR) } else { VersionReq::parse(&parts.join(",")).ok() }
}

#[test]
fn a_range_takes_the_highest_version_that_helm_would() {
    let all = ["0.9.0", "1.2.0", "v1.2.7", "1.3.0", "2.0.0", "2.1.0-rc.1"];
    for (range, expected) in [
        ("", Some("2.0.0")),
        ("*", Some("2.0.0")),
        ("1.2.0", Some("1.2.0")),
        ("1.2.7", Some("v1.2.7")),
        ("1.2.x", Some("v1.2.7")),
        ("1.x", Some("1.3.0")),
        ("~1.2.0", Some("v1.2.7")),
        ("^v1.0.0", Some("1.3.0")),
        (">= 1.0.0 < 1.3.0", Some("v1.2.7")),
        ("0.1.0 - 1.2.0", Some("1.2.0")),
        ("0.x || 1.2.0", Some("1.2.0")),
        ("2.1.0-rc.1", Some("2.1.0-rc.1")),
        ("1.2.1", None),
    ] {
        assert_eq!(highest(range, all.iter().map(|it| (*it, *it))), expected, "{range}");
    }
}
