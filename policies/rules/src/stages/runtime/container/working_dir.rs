//! The working folder, which the runtime makes if it is not there.

use super::context::ContainerContext;
use super::files::{Filesystem, Place};
use super::item::Item;
use crate::base::prelude::*;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::runtime::wording::START_ERROR;

pub(crate) static REFUSED: Rule = Rule {
    id: "working-dir-refused",
    source: Source::Runtime,
    summary: "The working folder is relative, is a file, or would have to be made in a read-only volume.",
    help: "
        `workingDir` replaces the image's WORKDIR and is not joined to it, so it must be an absolute path. The runtime
        makes the folder if it is missing, which fails inside a read-only volume and where a file is in the way. The
        container fails with StartError.
    ",
    example: Example::pod(
        "
        containers:
          - name: app
            image: app
            workingDir: srv  # wrong
            workingDir: /srv  # right
        ",
    ),
    upstream: Some("runc/utils_linux.go: validateProcessSpec"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

/// The folder, if it is known and sound.
pub(super) fn enter<'a>(
    context: ContainerContext<'a>,
    files: &Filesystem,
    findings: &mut Vec<Finding>,
) -> Option<&'a str> {
    let (folder, key) = match (context.container.spec.working_dir.given(), context.image) {
        (Some(own), _) => (own, "workingDir"),
        (None, Some(image)) if image.working_dir.is_empty() => return Some("/"),
        (None, image) => (image?.working_dir.as_str(), "image"),
    };
    let (message, fix) = if folder.starts_with('/') {
        let Some(refusal) = refusal_to_make(folder, files) else { return Some(folder) };
        refusal
    } else if context.profile.has_containerd {
        ("Cwd must be an absolute path".into(), "Set workingDir to a path that starts with a slash.")
    } else {
        return None;
    };
    let error = REFUSED.error(context.container.path().key(key), message).reason(START_ERROR);
    findings
        .push(error.consequence(format!("The runtime cannot enter {folder}, so the container never starts.")).fix(fix));
    None
}

/// Why the runtime cannot make a folder. It makes each on the way, and names the first that fails as it was written.
fn refusal_to_make(folder: &str, files: &Filesystem) -> Option<(String, &'static str)> {
    if !matches!(files.find(folder), Ok(Place { item: Item::File(..) | Item::Absent, .. }) | Err(_)) {
        return None;
    }
    let on_the_way = folder.match_indices('/').filter_map(|(end, _)| folder.get(..end)).chain([folder]);
    for path in on_the_way {
        let (error, fix) = match files.find(path) {
            Ok(Place { item: Item::File(..), .. }) => ("not a directory", "Set workingDir to a folder."),
            Ok(Place { item: Item::Absent, .. }) | Err(_) if files.is_link(path) => (
                "file exists",
                "This link leads to no folder. Set workingDir to another path, or mount a volume there.",
            ),
            Ok(Place { path, item: Item::Absent }) if files.mount_of(&path).is_some_and(|it| it.is_read_only) => {
                ("read-only file system", "Set workingDir to a folder that the volume has.")
            }
            Ok(Place { item: Item::Absent, .. }) => break,
            _ => continue,
        };
        return Some((format!("mkdir {path}: {error}"), fix));
    }
    None
}
