//! What can go wrong in compiling and in evaluating.

use alloc::string::String;
use core::fmt;

/// Why an expression has no value. `Display` gives the text alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The server's evaluation fails too, with this text, such as `no such key: limits`.
    Failed(String),
    /// The result hangs on this, a noun phrase: the `why` of an unknown value, "the function `image`", or a bound.
    Unknown(String),
}

/// Why a source text is no program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CompileError {
    /// It is not CEL, so the server refuses it too.
    Syntax(String),
    /// It is longer or more deeply nested than this crate reads. The server may take it.
    TooLarge,
}

pub(crate) type Result<T, E = Error> = core::result::Result<T, E>;

#[cold]
pub(crate) fn failed(text: impl Into<String>) -> Error {
    Error::Failed(text.into())
}

#[cold]
pub(crate) fn unknown(why: impl Into<String>) -> Error {
    Error::Unknown(why.into())
}

pub(crate) const NO_OVERLOAD: &str = "no such overload";

/// The error for arguments of the wrong types.
pub(crate) fn no_overload() -> Error {
    failed(NO_OVERLOAD)
}

impl Error {
    /// Keeps the first of several errors, unless a later one is unknown: that operand might have decided the result.
    pub(crate) fn keep_in(self, kept: &mut Option<Self>) {
        if matches!((&*kept, &self), (None, _) | (Some(Self::Failed(_)), Self::Unknown(_))) {
            *kept = Some(self);
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Failed(text) | Self::Unknown(text)) = self;
        out.write_str(text)
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Syntax(text) => text,
            Self::TooLarge => "the expression is too long or too deeply nested",
        })
    }
}

impl core::error::Error for Error {}
impl core::error::Error for CompileError {}
