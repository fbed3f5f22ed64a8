//! The words of a command, and the program that the first one names.

use crate::base::prelude::*;
use crate::stages::runtime::container::process::Process;

/// A word of a command. `None` if it is not known what it expands to.
pub(super) type Word = Option<String>;

/// The last part of a path.
pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The name of a standard tool, if `word` names one from a usual folder or leaves it to PATH.
pub(super) fn tool_name(word: &str) -> Option<&str> {
    let name = file_name(word);
    ["", "/bin/", "/sbin/", "/usr/bin/", "/usr/sbin/"].contains(&word.strip_suffix(name)?).then_some(name)
}

impl Process<'_> {
    /// The name of the file that a command leads to after all links, if that is known.
    pub(super) fn program_name(&self, word: &str) -> Option<String> {
        Some(file_name(&self.files.find(&self.run(word).ok()?.path?).ok()?.path).into())
    }
}
