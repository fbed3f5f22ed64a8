//! The little that is kept of a file's content: what the kernel reads to run it, and the accounts in passwd and group.

use std::io::{self, Read};

use serde::{Deserialize, Serialize};

/// How much of a file is read. ELF program headers lie at the start, and the kernel reads this much of a script's first
/// line.
const HEAD_BYTES: u64 = 4096;
const MAX_FIRST_LINE: usize = 256;
const MAX_ACCOUNTS_BYTES: u64 = 1 << 20;
const CAPABILITY_ATTRIBUTE: &str = "SCHILY.xattr.security.capability";
const LOADER_SEGMENT: u64 = 3;

#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Header {
    /// A link's target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The format of a file with an execute bit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<Format>,
    /// ELF's `e_machine`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub machine: Option<u16>,
    /// An ELF file's loader, or a script's first line after `#!`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interpreter: Option<String>,
    /// The numbers of the capabilities without which the kernel refuses to run it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub capabilities: Vec<u8>,
    /// The first, third and fourth field of each account's line, which leaves out passwords and people's names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accounts: Option<Vec<String>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Elf,
    Script,
    Data,
}

impl Header {
    pub fn of_file(entry: &mut tar::Entry<impl Read>, name: &str, is_executable: bool) -> io::Result<Option<Self>> {
        let mut content = Vec::new();
        if matches!(name, "passwd" | "group") && entry.size() <= MAX_ACCOUNTS_BYTES {
            entry.read_to_end(&mut content)?;
        }
        let is_whole = matches!(name, "passwd" | "group") && content.len() as u64 == entry.size();
        let accounts = str::from_utf8(&content).ok().filter(|text| is_whole && !text.starts_with("#!")).map(accounts);
        let header = Self { accounts, ..Self::default() };
        if !is_executable {
            return Ok(header.accounts.is_some().then_some(header));
        }
        let mut attributes = entry.pax_extensions()?.into_iter().flatten().flatten();
        let attribute = attributes.find(|it| it.key() == Ok(CAPABILITY_ATTRIBUTE));
        let capabilities = attribute.and_then(|it| capabilities(it.value_bytes())).unwrap_or_default();
        Self { capabilities, ..header }.with_format(content.as_slice().chain(entry)).map(Some)
    }

    fn with_format(self, mut file: impl Read) -> io::Result<Self> {
        let mut head = Vec::new();
        file.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        if let Some(line) = head.strip_prefix(b"#!") {
            let line = line.split(|byte| *byte == b'\n' || *byte == 0).next().unwrap_or_default();
            let line = String::from_utf8_lossy(&line[..line.len().min(MAX_FIRST_LINE)]);
            return Ok(Self { format: Some(Format::Script), interpreter: Some(line.into()), ..self });
        }
        if !head.starts_with(b"\x7fELF") {
            return Ok(Self { format: Some(Format::Data), ..self });
        }
        let (elf, mut interpreter) = (Elf(&head), None);
        if let Some((offset, length)) = elf.loader() {
            let mut from_start = head.as_slice().chain(file);
            io::copy(&mut from_start.by_ref().take(offset), &mut io::sink())?;
            let mut name = Vec::new();
            from_start.take(length.min(HEAD_BYTES)).read_to_end(&mut name)?;
            interpreter = name.strip_suffix(b"\0").map(|name| String::from_utf8_lossy(name).into());
        }
        Ok(Self { format: Some(Format::Elf), machine: elf.number(18, 2).map(|it| it as u16), interpreter, ..self })
    }

    /// Estimates the memory that it takes, in bytes.
    pub fn size(&self) -> usize {
        let texts = self.target.iter().chain(&self.interpreter).chain(self.accounts.iter().flatten());
        size_of::<Self>() + texts.map(|text| size_of::<String>() + text.len()).sum::<usize>()
    }
}

fn accounts(text: &str) -> Vec<String> {
    let account = |line: &str| match line.trim().split(':').collect::<Vec<_>>()[..] {
        [name, _, id, ref rest @ ..] if !name.starts_with('#') => {
            Some(format!("{name}:{id}:{}", rest.first().unwrap_or(&"")))
        }
        _ => None,
    };
    text.lines().filter_map(account).collect()
}

/// The permitted set of a `security.capability` attribute whose effective bit is set.
fn capabilities(attribute: &[u8]) -> Option<Vec<u8>> {
    let word = |index: usize| attribute.get(index * 4..)?.first_chunk().copied().map(u32::from_le_bytes);
    let permitted = u64::from(word(1)?) | u64::from(word(3).unwrap_or_default()) << 32;
    (word(0)? & 1 == 1).then(|| (0..64).filter(|number| permitted >> number & 1 == 1).collect())
}

/// The start of an ELF file.
struct Elf<'a>(&'a [u8]);

impl Elf<'_> {
    fn number(&self, offset: u64, length: usize) -> Option<u64> {
        let bytes = self.0.get(usize::try_from(offset).ok()?..)?.get(..length)?.iter();
        let append = |number: u64, byte: &u8| number << 8 | u64::from(*byte);
        Some(if *self.0.get(5)? == 2 { bytes.fold(0, append) } else { bytes.rev().fold(0, append) })
    }

    /// The offset and length of the loader's name.
    fn loader(&self) -> Option<(u64, u64)> {
        let is_64_bit = *self.0.get(4)? == 2;
        let (word, table_at, counts_at, offset_at, length_at) =
            if is_64_bit { (8, 32, 54, 8, 32) } else { (4, 28, 42, 4, 16) };
        let (table, size, count) =
            (self.number(table_at, word)?, self.number(counts_at, 2)?, self.number(counts_at + 2, 2)?);
        let mut segments = (0..count.min(128)).map_while(|index| table.checked_add(index * size));
        let segment = segments.find(|at| self.number(*at, 4) == Some(LOADER_SEGMENT))?;
        Some((self.number(segment + offset_at, word)?, self.number(segment + length_at, word)?))
    }
}
