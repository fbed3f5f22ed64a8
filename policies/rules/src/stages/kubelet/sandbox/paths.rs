//! Path rules of the node's system, whatever system podfate runs on.

use crate::base::prelude::*;
use crate::cluster::{Machine, Os};
use crate::model::pod::Pod;

fn separators(os: Os) -> &'static [char] {
    if os == Os::Windows { &['/', '\\'] } else { &['/'] }
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic())
}

pub(super) fn is_absolute(os: Os, path: &str) -> bool {
    let below_drive = if os == Os::Windows && has_drive(path) { path.get(2..).unwrap_or_default() } else { path };
    below_drive.starts_with(separators(os))
}

/// A share or a named pipe.
pub(super) fn is_unc(os: Os, path: &str) -> bool {
    os == Os::Windows && path.starts_with(r"\\")
}

pub(super) fn has_backstep(os: Os, path: &str) -> bool {
    path.split(separators(os)).any(|part| part == "..")
}

/// Gives a Windows path that is rooted but has no drive the drive `c:`.
pub(super) fn with_drive(os: Os, path: String) -> String {
    let is_local = os == Os::Windows && !is_unc(os, &path) && !path.contains(':') && is_absolute(os, &path);
    if is_local { make_absolute(os, &path) } else { path }
}

/// Makes a path absolute. On Windows nothing is cleaned, and separators stay as they were written.
pub(super) fn make_absolute(os: Os, path: &str) -> String {
    match os {
        Os::Linux => join(os, &["/", path]),
        Os::Windows if path.contains(':') => path.into(),
        Os::Windows if is_absolute(os, path) => format!("c:{path}"),
        Os::Windows => format!(r"c:\{path}"),
    }
}

/// Joins and cleans, with the system's own separator.
pub(super) fn join(os: Os, parts: &[&str]) -> String {
    let separator = if os == Os::Windows { r"\" } else { "/" };
    let whole = parts.iter().filter(|part| !part.is_empty()).copied().collect::<Vec<_>>().join("/");
    let volume_length = match os {
        Os::Windows if has_drive(&whole) => 2,
        Os::Windows if whole.starts_with(r"\\.\") => 3,
        Os::Windows if is_unc(os, &whole) => 1,
        _ => 0,
    };
    let (volume, rest) = whole.split_at_checked(volume_length).unwrap_or(("", &whole));
    // A bare drive joins without a separator, as `D:x`.
    let is_rooted =
        rest.starts_with(separators(os)) && parts.first().is_none_or(|first| *first != volume || volume.is_empty());
    let mut kept: Vec<&str> = Vec::new();
    for part in rest.split(separators(os)).filter(|part| !matches!(*part, "" | ".")) {
        match (part, kept.last()) {
            ("..", Some(last)) if *last != ".." => _ = kept.pop(),
            ("..", _) if is_rooted => {}
            _ => kept.push(part),
        }
    }
    format!("{volume}{}{}", if is_rooted { separator } else { "" }, kept.join(separator))
}

/// The parts of a host's path, which are equal for all ways of writing it. Windows has a default drive, and no case.
pub(super) fn identity(os: Os, path: &str) -> Vec<String> {
    let path = if os == Os::Windows { with_drive(os, path.to_lowercase()) } else { path.into() };
    join(os, &[&path]).split(separators(os)).filter(|part| !part.is_empty()).map(String::from).collect()
}

/// A path below the kubelet's directory for this pod.
pub(super) fn in_pod_dir(machine: &Machine, pod: &Pod, below: &[&str]) -> String {
    join(machine.os, &[&[machine.root_dir(), "pods", pod.uid()], below].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joining_cleans_by_the_nodes_rules() {
        for (os, parts, joined) in [
            (Os::Linux, ["/a//b/", "./c/../d"], "/a/b/d"),
            (Os::Linux, ["/", r"../a\b"], r"/a\b"),
            (Os::Windows, [r"C:\shared", "sites/north"], r"C:\shared\sites\north"),
            (Os::Windows, ["/var/log/pods", "x"], r"\var\log\pods\x"),
            (Os::Windows, [r"\\server\share", "x"], r"\\server\share\x"),
            (Os::Windows, ["D:", "x"], "D:x"),
        ] {
            assert_eq!(join(os, &parts), joined);
        }
    }

    #[test]
    fn only_local_windows_paths_get_a_drive() {
        for (path, expected) in [
            ("/var/log", "c:/var/log"),
            (r"\k\logs", r"c:\k\logs"),
            ("D:", "D:"),
            ("data/x", "data/x"),
            (r"\\.\pipe\name", r"\\.\pipe\name"),
            ("//./pipe/name", "c://./pipe/name"),
        ] {
            assert_eq!(with_drive(Os::Windows, path.into()), expected);
            assert_eq!(with_drive(Os::Linux, path.into()), path);
        }
    }
}
