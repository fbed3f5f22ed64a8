//! The named files of a tar, which may be compressed, or of a folder.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files::decompress;

/// How many links are followed in an archive. `docker save` links a layer that two images share.
const MAX_LINKS: usize = 8;

pub enum Container {
    Folder(PathBuf),
    Tar { path: PathBuf, is_compressed: bool, members: BTreeMap<String, Member> },
}

pub enum Member {
    File { offset: u64, size: u64 },
    Link(String),
}

impl Container {
    pub fn open(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return Ok(Self::Folder(path.into()));
        }
        // A plain tar is skipped through. One that does not read so has to be streamed.
        let (members, is_compressed) = match members(tar::Archive::new(File::open(path)?).entries_with_seek()?) {
            Ok(members) => (members, false),
            Err(_) => (
                members(tar::Archive::new(decompress(File::open(path)?)?).entries()?)
                    .ok()
                    .context("it is not a tar file")?,
                true,
            ),
        };
        Ok(Self::Tar { path: path.into(), is_compressed, members })
    }

    /// Opens a file of the archive. `None` if it has no such file.
    pub fn read(&self, name: &str) -> Result<Option<Box<dyn Read>>> {
        let mut name = normalise(name);
        let (path, is_compressed, members) = match self {
            Self::Folder(folder) if folder.join(&name).is_file() => {
                return Ok(Some(Box::new(File::open(folder.join(name))?)));
            }
            Self::Folder(_) => return Ok(None),
            Self::Tar { path, is_compressed, members } => (path, *is_compressed, members),
        };
        for _ in 0..MAX_LINKS {
            match members.get(&name) {
                Some(Member::Link(target)) => name.clone_from(target),
                Some(&Member::File { offset, size }) if is_compressed => {
                    let mut tar = decompress(File::open(path)?)?;
                    io::copy(&mut tar.by_ref().take(offset), &mut io::sink())?;
                    return Ok(Some(Box::new(tar.take(size))));
                }
                Some(&Member::File { offset, size }) => {
                    let mut tar = File::open(path)?;
                    tar.seek(SeekFrom::Start(offset))?;
                    return Ok(Some(Box::new(tar.take(size))));
                }
                None => break,
            }
        }
        Ok(None)
    }
}

fn members(entries: tar::Entries<impl Read>) -> io::Result<BTreeMap<String, Member>> {
    let mut members = BTreeMap::new();
    for entry in entries {
        let entry = entry?;
        let name = normalise(&String::from_utf8_lossy(&entry.path_bytes()));
        let member = match entry.link_name_bytes().map(|target| String::from_utf8_lossy(&target).into_owned()) {
            Some(target) if entry.header().entry_type().is_symlink() => {
                Member::Link(normalise(&format!("{name}/../{target}")))
            }
            Some(target) => Member::Link(normalise(&target)),
            None => Member::File { offset: entry.raw_file_position(), size: entry.size() },
        };
        members.insert(name, member);
    }
    Ok(members)
}

/// Reduces a name to one that cannot lead out of its archive.
fn normalise(name: &str) -> String {
    let mut parts = Vec::new();
    for part in name.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop(),
            part => parts.push(part),
        }
    }
    parts.join("/")
}
