//! Paths to bytes.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use crate::limits::FILE_BYTES;
use crate::names::{STDIN_NAME, is_manifest};
use crate::{Input, Problem, read_bytes};

/// Reads files, folders and, for `-`, standard input.
///
/// A folder gives its `.yaml`, `.yml` and `.json` files at any depth in order of name, without hidden ones.
pub fn read_paths<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> Input {
    read_paths_except(paths, &|_| false)
}

/// Reads paths as [`read_paths`] does, without the files and folders within a folder that `is_left_out`.
pub fn read_paths_except<P: AsRef<Path>>(
    paths: impl IntoIterator<Item = P>,
    is_left_out: &dyn Fn(&Path) -> bool,
) -> Input {
    let mut input = Input::default();
    for path in paths {
        input.append(match path.as_ref() {
            path if path == Path::new("-") => parse(STDIN_NAME, read_limited(io::stdin().lock(), 0)),
            path if path.is_dir() => read_folder(path, is_left_out),
            path => read_file(path),
        });
    }
    input
}

fn read_folder(folder: &Path, is_left_out: &dyn Fn(&Path) -> bool) -> Input {
    let visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut input = Input::default();
    let found_a_file = Cell::new(false);
    let is_wanted = |entry: &DirEntry| {
        let is_left_out = is_left_out(entry.path());
        found_a_file.set(found_a_file.get() || is_left_out);
        visible(entry) && !is_left_out
    };
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_manifest(entry.path()) => {
                found_a_file.set(true);
                input.append(read_file(entry.path()));
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder);
                // A link back to a parent hides nothing, nor does a broken link to some other sort of file.
                let harmless = |cause: &&io::Error| cause.kind() == io::ErrorKind::NotFound && !is_manifest(path);
                if let Some(cause) = error.io_error().filter(|cause| !harmless(cause)) {
                    input.problems.push(Problem::of_file(&path.to_string_lossy(), cause));
                }
            }
        }
    }
    if !found_a_file.get() && input.problems.is_empty() {
        return Problem::of_file(&folder.to_string_lossy(), "the folder holds no .yaml, .yml or .json file").into();
    }
    input
}

fn read_file(path: &Path) -> Input {
    let bytes = File::open(path).and_then(|file| read_limited(&file, file.metadata()?.len()));
    parse(&path.to_string_lossy(), bytes)
}

fn parse(name: &str, bytes: io::Result<Vec<u8>>) -> Input {
    match bytes {
        Ok(bytes) => read_bytes(name, bytes),
        Err(error) => Problem::of_file(name, error).into(),
    }
}

/// Reads all of `reader`, unless it is longer than the limit for one file.
pub fn read_limited(reader: impl Read, known_size: u64) -> io::Result<Vec<u8>> {
    if known_size <= FILE_BYTES {
        let mut bytes = Vec::with_capacity(known_size as usize);
        if reader.take(FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 <= FILE_BYTES {
            return Ok(bytes);
        }
    }
    Err(io::Error::other(format!("larger than the limit of {} GiB; split it into several files", FILE_BYTES >> 30)))
}
