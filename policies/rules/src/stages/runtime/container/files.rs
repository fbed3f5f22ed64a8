//! A container's files as far as they are known: its image's, and over those its mounts'.

use super::context::ContainerContext;
use super::item::{Access, Item, below, clean};
use super::volumes::Contents;
use crate::base::prelude::*;
use crate::cluster::objects::images::EntryType;

/// The most links that the kernel follows.
const MAX_LINKS: u32 = 40;
/// The longest path that is followed.
const MAX_PATH_BYTES: usize = 4096;

pub(super) struct Mount<'a> {
    /// The mount point, without links. Like every path here, it has no slash at its end.
    pub at: String,
    pub contents: Contents<'a>,
    pub is_read_only: bool,
    /// The `volumeMounts` entry, unless the kubelet or the runtime adds it.
    pub written: Option<(usize, &'a v1::VolumeMount)>,
}

/// Where a path leads.
pub(super) struct Place<'a> {
    pub path: String,
    pub item: Item<'a>,
}

/// Why a path leads nowhere.
pub(super) enum Blocked {
    /// The part of the path that is a file.
    NotADirectory(String),
    /// The user may not enter this folder.
    Closed(String),
    Loop,
}

pub(super) struct Filesystem<'a> {
    context: ContainerContext<'a>,
    /// The mounts in their order, so that a later one hides an earlier one.
    pub mounts: Vec<Mount<'a>>,
    /// Whether the container has begun to run, and may have written files.
    pub is_in_use: bool,
}

impl<'a> Filesystem<'a> {
    pub fn of_image(context: ContainerContext<'a>) -> Self {
        Self { context, mounts: Vec::new(), is_in_use: false }
    }

    /// The mount that a resolved path lies in.
    pub fn mount_of(&self, path: &str) -> Option<&Mount<'a>> {
        self.mounts.iter().rfind(|mount| below(path, &mount.at).is_some())
    }

    /// Follows links as the kernel does. A name that is not known is taken for a folder, so the place is not known
    /// either unless it lies in a mount.
    pub fn resolve(&self, path: &str, may_enter: &dyn Fn(Access) -> bool) -> Result<Place<'a>, Blocked> {
        if path.len() > MAX_PATH_BYTES {
            return Ok(Place { path: clean(path), item: Item::Unknown });
        }
        let mut rest: Vec<&str> = path.rsplit('/').collect();
        let (mut at, mut item, mut links) = (String::new(), Item::DIRECTORY, 0);
        while let Some(name) = rest.pop() {
            match item {
                Item::File(..) => return Err(Blocked::NotADirectory(at)),
                _ if matches!(name, "" | ".") => continue,
                Item::Absent if name == ".." => break,
                Item::Directory(Some(access)) if !may_enter(access) => return Err(Blocked::Closed(at)),
                Item::Unknown | Item::Possible(_) if name == ".." => {
                    return Ok(Place { path: at, item: Item::Unknown });
                }
                _ => {}
            }
            let parent = at.len();
            match name {
                ".." => at.truncate(at.rfind('/').unwrap_or_default()),
                name => at.extend(["/", name]),
            }
            item = self.item(&at);
            if let Item::Link(target) = item {
                links += 1;
                if links > MAX_LINKS {
                    return Err(Blocked::Loop);
                }
                at.truncate(if target.starts_with('/') { 0 } else { parent });
                rest.extend(target.rsplit('/'));
                item = self.item(&at);
            }
        }
        Ok(Place { path: at, item })
    }

    /// Follows a path as the runtime does, which no mode stops.
    pub fn find(&self, path: &str) -> Result<Place<'a>, Blocked> {
        self.resolve(path, &|_| true)
    }

    /// Whether its last name is a link.
    pub fn is_link(&self, path: &str) -> bool {
        let (folder, name) = path.rsplit_once('/').unwrap_or_default();
        self.find(folder).is_ok_and(|folder| matches!(self.item(&format!("{}/{name}", folder.path)), Item::Link(_)))
    }

    fn item(&self, path: &str) -> Item<'a> {
        let mut leads_to_mount = path.is_empty();
        let made = |item, is_made| if is_made && matches!(item, Item::Absent) { Item::DIRECTORY } else { item };
        for mount in self.mounts.iter().rev() {
            match below(path, &mount.at) {
                Some(rest) if self.is_in_use && !rest.is_empty() && mount.contents.may_be_written => {
                    return Item::Unknown;
                }
                Some(rest) => return made(mount.contents.get(rest), leads_to_mount),
                None => leads_to_mount |= below(&mount.at, path).is_some(),
            }
        }
        if path.is_empty() { Item::DIRECTORY } else { made(self.in_image(path), leads_to_mount) }
    }

    fn in_image(&self, path: &str) -> Item<'a> {
        let Some(image) = self.context.image else { return Item::Unknown };
        if let Some(entry) = image.files.get(path) {
            return Item::of(entry);
        }
        let mut folders = path.match_indices('/').filter_map(|(end, _)| image.files.get(path.get(..end)?));
        if folders.any(|folder| folder.r#type == EntryType::Absent) {
            return Item::Absent;
        }
        self.context.unread.inspect(|unread| _ = unread.borrow_mut().insert(path.into()));
        Item::Unknown
    }
}
