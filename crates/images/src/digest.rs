//! Content digests.

use std::io::{self, Read};

use anyhow::{Result, bail, ensure};
use sha2::digest::DynDigest;
use sha2::{Digest, Sha256, Sha512};

pub fn of(bytes: &[u8]) -> String {
    format!("sha256:{:x}", Sha256::digest(bytes))
}

/// The algorithm and the hexadecimal digits, which are safe in a path or a URL.
pub fn parts(digest: &str) -> Result<(&str, &str)> {
    match digest.split_once(':') {
        Some((algorithm @ ("sha256" | "sha512"), hex))
            if !hex.is_empty() && hex.bytes().all(|byte| byte.is_ascii_hexdigit()) =>
        {
            Ok((algorithm, hex))
        }
        _ => bail!("{digest:?} is not a SHA-256 or SHA-512 digest"),
    }
}

pub fn verify(bytes: &[u8], digest: &str) -> Result<()> {
    Verifier::new(bytes, digest)?.finish()
}

/// Hashes what is read through it.
pub struct Verifier<'a, R> {
    reader: R,
    hash: Box<dyn DynDigest>,
    expected: &'a str,
}

impl<'a, R: Read> Verifier<'a, R> {
    pub fn new(reader: R, expected: &'a str) -> Result<Self> {
        let hash: Box<dyn DynDigest> =
            if parts(expected)?.0 == "sha256" { Box::new(Sha256::new()) } else { Box::new(Sha512::new()) };
        Ok(Self { reader, hash, expected })
    }

    /// Reads what is left, and compares.
    pub fn finish(mut self) -> Result<()> {
        io::copy(&mut self, &mut io::sink())?;
        let hex: String = self.hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        ensure!(parts(self.expected)?.1 == hex, "the content does not match its digest {}", self.expected);
        Ok(())
    }
}

impl<R: Read> Read for Verifier<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        self.hash.update(&buffer[..length]);
        Ok(length)
    }
}
