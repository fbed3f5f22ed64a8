//! The files of one platform's layers, as a table of names. No file's content is kept.

mod compression;
mod header;
mod layer;

use std::collections::{BTreeMap, VecDeque};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

pub use self::compression::decompress;
use self::header::Header;
use crate::digest::Verifier;
use crate::facts::Platform;
use crate::manifests::{Layer, Store};

/// The kernel gives up after as many.
const MAX_LINKS: u32 = 40;

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    #[default]
    Absent,
    Directory,
    File,
    Link,
    /// A device, socket or pipe.
    Other,
}

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Entry {
    r#type: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<Mode>,
    #[serde(skip_serializing_if = "is_root")]
    uid: u32,
    #[serde(skip_serializing_if = "is_root")]
    gid: u32,
    #[serde(flatten)]
    header: Option<Box<Header>>,
    /// Which layer wrote it. A whiteout removes only what lies below its own.
    #[serde(skip)]
    layer: u16,
}

fn is_root(id: &u32) -> bool {
    *id == 0
}

/// Written as text such as `0755`, which no YAML reader takes for another number.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(into = "String", try_from = "String")]
struct Mode(u16);

impl From<Mode> for String {
    fn from(mode: Mode) -> Self {
        format!("{:04o}", mode.0)
    }
}

impl TryFrom<String> for Mode {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u16::from_str_radix(&text, 8).map(Self)
    }
}

impl Entry {
    fn link_target(&self) -> Option<&str> {
        self.header.as_ref()?.target.as_deref()
    }
}

/// Every path of an image, from its leading slash.
#[derive(Default, Deserialize, Serialize)]
pub struct Files(BTreeMap<Box<str>, Entry>);

impl Files {
    pub(crate) fn read(layers: &[Layer], store: &dyn Store) -> Result<Self> {
        let (mut files, mut budget) = (Self::default(), layer::Budget::default());
        for (layer, number) in layers.iter().zip(0..) {
            let mut apply = || -> Result<()> {
                let stored = store.layer(layer)?;
                if layer.member.is_some() {
                    let mut unpacked = Verifier::new(decompress(stored)?, &layer.digest)?;
                    layer::apply(&mut files, &mut unpacked, number, &mut budget)?;
                    return unpacked.finish();
                }
                let mut stored = Verifier::new(stored, &layer.digest)?;
                layer::apply(&mut files, &mut decompress(&mut stored)?, number, &mut budget)?;
                stored.finish()
            };
            apply().with_context(|| format!("layer {} of {}", number + 1, layers.len()))?;
        }
        Ok(files)
    }

    /// Adds to `platform`'s facts what lies at `path` and on the way there. Returns whether any of that is new.
    pub fn describe(&self, path: &str, platform: &mut Platform) -> bool {
        let known = platform.files.len();
        self.walk(path, |path, entry| {
            platform.files.entry(path.into()).or_insert_with(|| entry.cloned().unwrap_or_default());
        });
        platform.files.len() > known
    }

    /// Follows links as the kernel would, visiting each name, and returns the path that it arrives at.
    fn walk(&self, path: &str, mut visit: impl FnMut(&str, Option<&Entry>)) -> String {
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

#[cfg(test)]
mod tests;
