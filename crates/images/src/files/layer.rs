//! Lays one layer's tar over the layers below it.

use std::cell::Cell;
use std::io::{self, Read};
use std::ops::Bound;

use anyhow::{Context, Result, ensure};
use tar::EntryType;

use super::entry::{Entry, Kind, Mode};
use super::header::Header;
use super::table::Files;

const MAX_UNPACKED_BYTES: u64 = 64 << 30;
const MAX_ENTRIES: u64 = 2_000_000;
const MAX_PATH_BYTES: usize = 4096;
/// The most memory for all names together, with what is kept of the files.
const MAX_TABLE_BYTES: u64 = 512 << 20;
/// The tar crate holds an entry's long name and extended attributes in memory.
const MAX_ENTRY_HEADER_BYTES: u64 = 1 << 20;
const BLOCK_BYTES: usize = 512;
const WHITEOUT: &str = ".wh.";
const OPAQUE: &str = ".wh..wh..opq";

/// What an image's layers have used so far.
#[derive(Clone, Default)]
pub struct Budget {
    unpacked: u64,
    entries: u64,
    table: u64,
}

impl Budget {
    fn spend(&mut self, size: u64) -> Result<()> {
        (self.unpacked, self.entries) = (self.unpacked.saturating_add(size), self.entries + 1);
        ensure!(
            self.unpacked <= MAX_UNPACKED_BYTES,
            "the image is over the limit of {} GiB unpacked",
            MAX_UNPACKED_BYTES >> 30
        );
        ensure!(self.entries <= MAX_ENTRIES, "the image is over the limit of {MAX_ENTRIES} files");
        Ok(())
    }

    fn keep(&mut self, bytes: usize) -> Result<()> {
        self.table += bytes as u64;
        ensure!(
            self.table <= MAX_TABLE_BYTES,
            "the image's file names are over the limit of {} MiB",
            MAX_TABLE_BYTES >> 20
        );
        Ok(())
    }
}

/// A reader that fails once it has given as much as `left` allows.
struct Metered<'a, R> {
    reader: R,
    left: &'a Cell<u64>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        let left = self.left.get().checked_sub(length as u64);
        self.left.set(left.ok_or_else(|| io::Error::other("an entry's header is over the limit of 1 MiB"))?);
        Ok(length)
    }
}

/// A reader that fills up its last block. Go takes a tar whose last file has no padding, and umoci writes such.
struct Padded<R> {
    reader: R,
    /// How many bytes of the current block have been read.
    in_block: usize,
}

impl<R: Read> Read for Padded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut length = self.reader.read(buffer)?;
        if length == 0 && self.in_block > 0 {
            length = buffer.len().min(BLOCK_BYTES - self.in_block);
            buffer[..length].fill(0);
        }
        self.in_block = (self.in_block + length) % BLOCK_BYTES;
        Ok(length)
    }
}

pub fn apply(files: &mut Files, tar: &mut dyn Read, layer: u16, budget: &mut Budget) -> Result<()> {
    let left = Cell::new(MAX_ENTRY_HEADER_BYTES);
    let mut archive = tar::Archive::new(Metered { reader: Padded { reader: tar, in_block: 0 }, left: &left });
    for entry in archive.entries()? {
        let mut entry = entry?;
        budget.spend(entry.size())?;
        left.set(entry.size().saturating_add(MAX_ENTRY_HEADER_BYTES));
        add(files, &mut entry, layer, budget)?;
        io::copy(&mut entry, &mut io::sink())?;
        left.set(MAX_ENTRY_HEADER_BYTES);
    }
    // A tar is padded, but without a bound a small layer could unpack for ever behind its end.
    io::copy(&mut archive.into_inner(), &mut io::sink()).context("after the end of its tar")?;
    Ok(())
}

/// The folder with its links followed, and the name in it.
fn locate(files: &Files, path: &[u8]) -> Result<(String, String)> {
    ensure!(path.len() <= MAX_PATH_BYTES, "a path is over the limit of {MAX_PATH_BYTES} bytes");
    let path = String::from_utf8_lossy(path);
    let path = path.trim_end_matches('/');
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    Ok((files.walk(folder, |_, _| {}), name.into()))
}

fn add(files: &mut Files, entry: &mut tar::Entry<impl Read>, layer: u16, budget: &mut Budget) -> Result<()> {
    let (folder, name) = locate(files, &entry.path_bytes())?;
    let kind = entry.header().entry_type();
    if matches!(name.as_str(), "" | "." | "..") || kind == EntryType::XGlobalHeader {
        return Ok(());
    }
    make_folders(files, &folder, layer, budget)?;
    if name == OPAQUE {
        remove_below(files, &folder, layer);
        return Ok(());
    }
    if let Some(hidden) = name.strip_prefix(WHITEOUT) {
        let path = format!("{folder}/{hidden}");
        remove_below(files, &path, layer);
        if files.0.get(path.as_str()).is_some_and(|old| old.layer < layer) {
            files.0.remove(path.as_str());
        }
        return Ok(());
    }
    let (path, new) = (format!("{folder}/{name}"), Entry { layer, ..read(files, entry, &name)? });
    budget.keep(path.len() + new.header.as_ref().map_or(0, |header| header.size()))?;
    if new.r#type != Kind::Directory {
        remove_below(files, &path, u16::MAX);
    }
    files.0.insert(path.into(), new);
    Ok(())
}

fn read(files: &Files, entry: &mut tar::Entry<impl Read>, name: &str) -> Result<Entry> {
    let (own, target) = (entry.header(), entry.link_name_bytes().unwrap_or_default().into_owned());
    // Some tools leave these fields blank.
    let (uid, gid) = (own.uid().unwrap_or_default() as u32, own.gid().unwrap_or_default() as u32);
    let mode = (own.mode().unwrap_or_default() & 0o7777) as u16;
    let plain = Entry { r#type: Kind::Other, mode: Some(Mode(mode)), uid, gid, ..Entry::default() };
    Ok(match own.entry_type() {
        EntryType::Directory => Entry { r#type: Kind::Directory, ..plain },
        EntryType::Symlink => {
            ensure!(target.len() <= MAX_PATH_BYTES, "a link's target is over the limit of {MAX_PATH_BYTES} bytes");
            let header = Header { target: Some(String::from_utf8_lossy(&target).into()), ..Header::default() };
            Entry { r#type: Kind::Link, header: Some(header.into()), ..Entry::default() }
        }
        EntryType::Link => {
            let (folder, name) = locate(files, &target)?;
            let original = files.0.get(format!("{folder}/{name}").as_str());
            original.cloned().with_context(|| format!("a hard link leads to {folder}/{name}, which is not there"))?
        }
        EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => Entry {
            r#type: Kind::File,
            header: Header::of_file(entry, name, mode & 0o111 != 0)?.map(Box::new),
            ..plain
        },
        _ => plain,
    })
}

/// Adds the folders above a file, since a tar need not list them.
fn make_folders(files: &mut Files, folder: &str, layer: u16, budget: &mut Budget) -> Result<()> {
    let mut folder = folder;
    while let Some((parent, _)) = folder.rsplit_once('/') {
        match files.0.get_mut(folder) {
            Some(known) if known.r#type == Kind::Directory && known.layer == layer => break,
            Some(known) if known.r#type == Kind::Directory => known.layer = layer,
            _ => {
                budget.spend(0).and(budget.keep(folder.len()))?;
                files.0.insert(
                    folder.into(),
                    Entry { r#type: Kind::Directory, mode: Some(Mode(0o755)), layer, ..Entry::default() },
                );
            }
        }
        folder = parent;
    }
    Ok(())
}

/// Removes what the layers before `layer` put inside `folder`.
fn remove_below(files: &mut Files, folder: &str, layer: u16) {
    // `0` is the character after `/`.
    let inside = (Bound::Included(format!("{folder}/").into()), Bound::Excluded(format!("{folder}0").into()));
    files.0.extract_if::<_, (Bound<Box<str>>, Bound<Box<str>>)>(inside, |_, entry| entry.layer < layer).for_each(drop);
}
