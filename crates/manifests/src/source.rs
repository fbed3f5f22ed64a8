//! A file's text, and byte offsets as lines and columns.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use crate::outline::Outline;

/// How many characters of a line are kept before and after the start of a span. Minified JSON is one line.
const EXCERPT_BEFORE: usize = 120;
const EXCERPT_AFTER: usize = 200;

/// Joining files leaves byte order marks at the start of lines, where they take no column.
const MARK: char = '\u{FEFF}';

/// A stretch of one line of a file. Lengths are in characters.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The file, as the user named it.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1.
    pub column: usize,
    /// At least 1.
    pub length: usize,
    /// The line without its ending, or the nearby part of a very long one. It may hold any character.
    pub text: String,
    /// How many characters of `text` come before the span: `column - 1` unless the line was cut.
    pub text_offset: usize,
    /// Whether the value at fault stands here. If not, this is only the nearest place that is known.
    pub is_exact: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Position {
    pub offset: usize,
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub const START: Position = Position { offset: 0, line: 1, column: 1 };
}

pub(crate) struct Source {
    pub name: String,
    pub text: String,
    /// Findings come object by object, so remembering one outline is enough.
    last_outline: Mutex<Option<(usize, Arc<Outline>)>>,
}

impl Source {
    pub fn new(name: &str, text: String) -> Self {
        Source { name: name.to_owned(), text, last_outline: Mutex::default() }
    }

    /// Counts on from a known position, so that walking through a file takes linear time.
    pub fn position(&self, known: Position, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let known = if known.offset <= offset { known } else { Position::START };
        let between = &self.text[known.offset..offset];
        let Some(last_break) = between.rfind(['\n', '\r']) else {
            return Position { offset, line: known.line, column: known.column + between.chars().count() };
        };
        let is_lone = |&(at, _): &(usize, &str)| self.text.as_bytes().get(known.offset + at + 1) != Some(&b'\n');
        let lone_returns = between.match_indices('\r').filter(is_lone).count();
        let line = known.line + between.matches('\n').count() + lone_returns;
        Position { offset, line, column: 1 + between[last_break + 1..].trim_start_matches(MARK).chars().count() }
    }

    /// The part of `range` that lies on its first line.
    pub fn span(&self, known: Position, range: Range<usize>) -> Span {
        let Position { offset, line, column } = self.position(known, range.start);
        let on_line = |c: &char| !matches!(c, '\n' | '\r');
        let before: Vec<char> =
            self.text[..offset].chars().rev().take_while(on_line).filter(|&c| c != MARK).take(EXCERPT_BEFORE).collect();
        let after: String = self.text[offset..].chars().take_while(on_line).take(EXCERPT_AFTER).collect();
        let marked = &after[..after.floor_char_boundary(range.end.saturating_sub(offset))];
        Span {
            file: self.name.clone(),
            is_exact: true,
            line,
            column,
            length: marked.trim_end().chars().count().max(1),
            text_offset: before.len(),
            text: before.into_iter().rev().chain(after.chars()).collect(),
        }
    }

    pub fn outline(&self, start: usize, make: impl FnOnce() -> Outline) -> Arc<Outline> {
        let mut last = self.last_outline.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(remembered, _)| *remembered != start);
        last.get_or_insert_with(|| (start, Arc::new(make()))).1.clone()
    }
}
