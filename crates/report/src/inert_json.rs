//! JSON that is safe to show on a terminal.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::escape;

const BUFFER_BYTES: usize = 64 * 1024;

/// Writes one indented JSON document and a line break.
pub fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    // A buffer of a known type keeps the serialiser's many tiny writes off the virtual call.
    let mut out = InertJson(BufWriter::with_capacity(BUFFER_BYTES, out));
    serde_json::to_writer_pretty(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}

/// The serialiser never splits a character between writes.
struct InertJson<W>(W);

impl<W: Write> Write for InertJson<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.iter().fold(0, |highest, byte| highest.max(*byte)) < 0x7f {
            self.0.write_all(bytes)?;
        } else {
            self.0.write_all(escape::json(&String::from_utf8_lossy(bytes)).as_bytes())?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
