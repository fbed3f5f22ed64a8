//! The working folder, which the runtime makes if it is not there.

use super::files::{Blocked, Filesystem, Item, Place};
use super::{START_ERROR, Subject};
use crate::base::prelude::*;
use crate::model::{Denial, Example, Finding, Rule, Source};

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
};

/// The folder, if it is known and sound.
pub(super) fn enter<'a>(subject: Subject<'a>, files: &Filesystem, findings: &mut Vec<Finding>) -> Option<&'a str> {
    let (folder, key) = match (subject.slot.container.working_dir.given(), subject.image) {
        (Some(own), _) => (own, "workingDir"),
        (None, Some(image)) if image.working_dir.is_empty() => return Some("/"),
        (None, image) => (image?.working_dir.as_str(), "image"),
    };
    let (message, fix) = if folder.starts_with('/') {
        match files.find(folder) {
            Ok(Place { path, item: Item::File(..) }) | Err(Blocked::NotADirectory(path)) => {
                (format!("mkdir {path}: not a directory"), "Set workingDir to a folder.")
            }
            Ok(Place { path, item: Item::Absent }) if files.mount_of(&path).is_some_and(|it| it.is_read_only) => {
                (format!("mkdir {path}: read-only file system"), "Set workingDir to a folder that the volume has.")
            }
            _ => return Some(folder),
        }
    } else if subject.profile.has_containerd {
        ("Cwd must be an absolute path".into(), "Set workingDir to a path that starts with a slash.")
    } else {
        return None;
    };
    let error = REFUSED.error(subject.slot.path().key(key), message).reason(START_ERROR);
    findings
        .push(error.consequence(format!("The runtime cannot enter {folder}, so the container never starts.")).fix(fix));
    None
}
