//! One file or folder as a container sees it, and the paths to it.

use crate::base::prelude::*;
use crate::cluster::objects::images::{Entry, EntryType, Format};

#[derive(Clone, Copy)]
pub(super) struct Access {
    pub mode: u32,
    pub uid: u32,
    pub gid: u32,
}

/// What the kernel makes of a file that it is asked to run.
#[derive(Clone, Copy)]
pub(super) enum Program<'a> {
    Unknown,
    Data,
    /// A script, with its first line after `#!`.
    Script(&'a str),
    Elf(&'a Entry),
}

/// What lies at a path.
#[derive(Clone, Copy)]
pub(super) enum Item<'a> {
    Unknown,
    Absent,
    Directory(Option<Access>),
    File(Option<Access>, Program<'a>),
    Link(&'a str),
    /// A key of a ConfigMap or Secret that nobody gave. If there is a file, this is its mode.
    Possible(Access),
}

impl<'a> Item<'a> {
    pub const DIRECTORY: Self = Self::Directory(None);
    pub const FILE: Self = Self::File(None, Program::Unknown);

    /// Whether it is a folder. `None` unless it is known to be there.
    pub fn is_directory(self) -> Option<bool> {
        match self {
            Self::Directory(_) => Some(true),
            Self::File(..) => Some(false),
            _ => None,
        }
    }

    pub fn of(entry: &'a Entry) -> Self {
        let access = entry.mode.map(|mode| Access { mode: mode.0, uid: entry.uid, gid: entry.gid });
        let program = match (entry.format, &entry.interpreter) {
            (Some(Format::Elf), _) => Program::Elf(entry),
            (Some(Format::Script), Some(line)) => Program::Script(line),
            (Some(Format::Data), _) => Program::Data,
            _ => Program::Unknown,
        };
        match entry.r#type {
            EntryType::Absent => Self::Absent,
            EntryType::Directory => Self::Directory(access),
            EntryType::File | EntryType::Other => Self::File(access, program),
            EntryType::Link => entry.target.as_deref().map_or(Self::Unknown, Self::Link),
        }
    }
}

/// The rest of `path` if it is `folder` or lies in it: empty, or with its leading slash.
pub(super) fn below<'p>(path: &'p str, folder: &str) -> Option<&'p str> {
    // The one byte at the seam rules out most, and is sooner read than the two are compared.
    path.as_bytes().get(folder.len()).is_none_or(|byte| *byte == b'/').then(|| path.strip_prefix(folder))?
}

/// Writes a path with a leading slash, and without `.` and `..`. The root is empty.
pub(super) fn clean(path: &str) -> String {
    let mut cleaned = String::new();
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." => cleaned.truncate(cleaned.rfind('/').unwrap_or_default()),
            name => cleaned.extend(["/", name]),
        }
    }
    cleaned
}
