//! A packaged chart's files.

use std::io::{self, Read};
use std::path::Component;

use flate2::read::GzDecoder;

use crate::file::{File, Files};
use crate::tree::slashed;
use crate::unjudged::{Cause, Result};

/// The most that a chart may unpack to, as in Helm.
const MOST_BYTES: u64 = 100 << 20;

/// Unpacks a chart's regular files, without the folder that holds them all.
pub fn unpack(archive: &File) -> Result<Files> {
    let read = || -> io::Result<Files> {
        let mut files = Files::default();
        for entry in tar::Archive::new(GzDecoder::new(&archive.bytes[..]).take(MOST_BYTES)).entries()? {
            let (mut entry, mut bytes) = (entry?, Vec::new());
            let path: std::path::PathBuf =
                entry.path()?.components().filter(|it| *it != Component::CurDir).skip(1).collect();
            if entry.header().entry_type().is_file() && path.components().all(|it| matches!(it, Component::Normal(_))) {
                entry.read_to_end(&mut bytes)?;
                files.add(slashed(&path), File::made(bytes));
            }
        }
        Ok(files)
    };
    read().map_err(|error| {
        Cause::Broken.because(format_args!("{} is no chart of at most 100 MiB: {error}", archive.name))
    })
}

/// Replaces the packaged subcharts among `files` by their own files, at any depth.
pub fn unpack_within(mut files: Files) -> Result<Files> {
    let is_subchart = |path: &&String| path.ends_with(".tgz") && path.rsplit('/').nth(1) == Some("charts");
    while let Some((path, archive)) = files.0.keys().find(is_subchart).cloned().and_then(|it| files.0.remove_entry(&it))
    {
        let folder = path.trim_end_matches(".tgz");
        files.0.extend(unpack(&archive)?.0.into_iter().map(|(inner, file)| (format!("{folder}/{inner}"), file)));
        if files.0.iter().map(|(path, file)| (path.len() + file.bytes.len()) as u64).sum::<u64>() > MOST_BYTES {
            return Err(Cause::Broken.because("the chart unpacks to more than 100 MiB"));
        }
    }
    Ok(files)
}
