//! An image's files by path, and how a path is resolved among them.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::entry::Entry;
use crate::facts::Platform;

/// The kernel gives up after as many.
const MAX_LINKS: u32 = 40;

/// Every path of an image, from its leading slash.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Files(pub(super) BTreeMap<Box<str>, Entry>);

impl Files {
    /// Adds to `platform`'s facts what lies at `path` and on the way there. Returns whether any of that is new.
    pub fn describe(&self, path: &str, platform: &mut Platform) -> bool {
        let known = platform.files.len();
        self.walk(path, |path, entry| {
            platform.files.entry(path.into()).or_insert_with(|| entry.cloned().unwrap_or_default());
        });
        platform.files.len() > known
    }

    /// Follows links as the kernel would, visiting each name, and returns the path that it arrives at.
    pub(super) fn walk(&self, path: &str, mut visit: impl FnMut(&str, Option<&Entry>)) -> String {
        let (mut rest, mut at, mut links): (VecDeque<&str>, _, _) = (path.split('/').collect(), String::new(), 0);
        let mut exists = true;
        while let Some(name) = rest.pop_front() {
            let parent = at.len();
            match name {
                "" | "." => continue,
                ".." => {
                    at.truncate(at.rfind('/').unwrap_or_default());
                    continue;
                }
                name => at.extend(["/", name]),
            }
            let entry = self.0.get(at.as_str());
            if exists || entry.is_some() {
                visit(&at, entry);
            }
            exists = entry.is_some();
            if let Some(target) = entry.and_then(Entry::link_target)
                && links < MAX_LINKS
            {
                links += 1;
                at.truncate(if target.starts_with('/') { 0 } else { parent });
                target.rsplit('/').for_each(|part| rest.push_front(part));
            }
        }
        at
    }
}
