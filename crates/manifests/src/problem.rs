//! Input that cannot be read, with its file and place.

use std::fmt;

use crate::Span;

/// Input that cannot be read.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The file, as the user named it.
    pub file: String,
    /// Where in the file. `None` if the file as a whole is at fault.
    pub span: Option<Span>,
    /// The cause and, where one is known, the remedy.
    pub message: String,
}

impl Problem {
    /// A problem with a file as a whole.
    pub fn of_file(file: &str, message: impl fmt::Display) -> Self {
        Problem { file: file.to_owned(), span: None, message: message.to_string() }
    }

    /// A problem with what begins at a line, or without one with the file.
    pub fn at_line(file: &str, line: Option<usize>, message: String) -> Self {
        let span = |line| Span {
            file: file.into(),
            line,
            column: 1,
            length: 1,
            text: String::new(),
            text_offset: 0,
            is_exact: false,
        };
        Problem { file: file.to_owned(), span: line.map(span), message }
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.span.as_ref().map(|span| span.line)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.span {
            Some(span) => write!(f, "{}:{}:{}: {}", self.file, span.line, span.column, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}

impl std::error::Error for Problem {}
