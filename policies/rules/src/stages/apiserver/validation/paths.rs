//! Checks of paths that must stay inside a folder.

pub(super) fn backstep(path: &str) -> Option<&'static str> {
    path.split('/').any(|part| part == "..").then_some("must not contain '..'")
}

pub(super) fn descending(path: &str) -> Option<&'static str> {
    if path.starts_with('/') { Some("must be a relative path") } else { backstep(path) }
}
