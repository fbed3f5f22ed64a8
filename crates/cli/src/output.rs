//! The way to the standard streams: buffered, coloured only where colour is wanted, and quiet on a closed pipe.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice, StripStream};
use anyhow::Context;
use serde::Serialize;

const BUFFER_BYTES: usize = 64 * 1024;

/// The formats of a command that has no CI reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum TextOrJson {
    #[default]
    Text,
    Json,
}

/// Writes text to stdout. Styles in it are dropped unless colour is wanted.
pub fn styled(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    match AutoStream::choice(&io::stdout()) {
        // The buffer goes below the filter, which would otherwise make a system call for each line.
        ColorChoice::Never => finish(&mut StripStream::new(Box::new(buffered(io::stdout())) as Box<dyn Write>), write),
        choice => finish(&mut buffered(AutoStream::new(io::stdout(), choice)), write),
    }
}

/// Writes bytes to stdout as they are.
pub fn plain(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    finish(&mut buffered(io::stdout()), write)
}

/// Writes a file, without the styles that `is_styled` text has.
pub fn file(path: &Path, is_styled: bool, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let file = File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
    let mut out: Box<dyn Write> = Box::new(buffered(file));
    if is_styled { finish(&mut StripStream::new(out), write) } else { finish(&mut out, write) }
}

/// Writes one JSON document to stdout.
pub fn json(value: &impl Serialize) -> anyhow::Result<()> {
    plain(|out| podfate_report::write_json(out, value))
}

/// Writes styled text to stderr. There is nowhere to report a failure to do so.
pub fn diagnostics(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
    let _ = finish(&mut buffered(anstream::stderr()), write);
}

fn buffered<W: Write>(stream: W) -> BufWriter<W> {
    BufWriter::with_capacity(BUFFER_BYTES, stream)
}

/// A reader that has left, such as `head`, is no error, so the exit code still tells the verdict.
fn finish(out: &mut dyn Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    match write(out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}
