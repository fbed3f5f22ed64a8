//! A file's text, and byte offsets as lines and columns.

pub(crate) mod confidential;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use crate::outline::Outline;

/// How many characters of a line are kept before and after the start of a span. Minified JSON is one line.
const EXCERPT_BEFORE: usize = 120;
const EXCERPT_AFTER: usize = 200;

/// The byte order mark. Joining files leaves some at the start of lines, where they take no column.
const MARK: char = '\u{FEFF}';

/// A stretch of one line of a file. Lengths are in characters.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The file, as the user named it.
    pub file: String,
    /// The line, counted from 1.
    pub line: usize,
    /// The column, counted from 1.
    pub column: usize,
    /// How many characters it covers; at least 1.
    pub length: usize,
    /// The line without its ending, or the nearby part of a very long one. It may hold any character.
    ///
    /// It is empty for a place in a Secret or the like, and has `*` for a volume's options.
    pub text: String,
    /// How many characters of `text` come before the span: `column - 1` unless the line was cut.
    pub text_offset: usize,
    /// Whether the value at fault stands here. If not, this is only the nearest place that is known.
    pub is_exact: bool,
}

impl Span {
    /// Drops the line's text, and keeps the place.
    #[must_use]
    pub fn without_text(self) -> Self {
        Self { text: String::new(), text_offset: 0, ..self }
    }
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
    /// The end of each stretch that no span shows, by its start. They do not overlap.
    withheld: Mutex<BTreeMap<usize, usize>>,
    /// The last outline, by its object's offset. Findings come object by object, so one is enough.
    last_outline: Mutex<Option<(usize, Arc<Outline>)>>,
    /// Where the last span began, since the next one tends to come later.
    last_span: Mutex<Position>,
}

impl Source {
    pub fn new(name: &str, text: String) -> Self {
        let (withheld, last_outline) = Default::default();
        Source { name: name.to_owned(), text, withheld, last_outline, last_span: Mutex::new(Position::START) }
    }

    /// Keeps this part of the text out of every later span.
    pub fn withhold(&self, Range { mut start, mut end }: Range<usize>) {
        let mut withheld = self.withheld.lock().unwrap_or_else(PoisonError::into_inner);
        while let Some((&other, &other_end)) = withheld.range(..=end).next_back().filter(|(_, end)| **end >= start) {
            withheld.remove(&other);
            (start, end) = (start.min(other), end.max(other_end));
        }
        withheld.insert(start, end);
    }

    /// The withheld stretches that reach into `range`.
    pub fn withheld(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let withheld = self.withheld.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = withheld.range(..range.end).rev().map(|(start, end)| *start..*end);
        earlier.take_while(|it| it.end > range.start).collect()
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
        self.span_in(known, range, &(0..self.text.len()))
    }

    /// The part of `range` on its first line, for a field of `object`, without the other objects that share the line.
    pub fn span_in(&self, known: Position, range: Range<usize>, object: &Range<usize>) -> Span {
        let Position { offset, line, column } = {
            let mut last = self.last_span.lock().unwrap_or_else(PoisonError::into_inner);
            *last = self
                .position(if (known.offset..=range.start).contains(&last.offset) { *last } else { known }, range.start);
            *last
        };
        let on_line = |(_, c): &(usize, char)| !matches!(c, '\n' | '\r');
        let before = self.text[..offset].char_indices().rev().take_while(on_line).filter(|(_, c)| *c != MARK);
        let mut before: Vec<(usize, char)> = before.take(EXCERPT_BEFORE).collect();
        let mut after: String =
            self.text[offset..].char_indices().take_while(on_line).take(EXCERPT_AFTER).map(|(_, c)| c).collect();
        if before.iter().any(|(at, c)| *at < object.start && *c != ' ' && *c != '-') {
            before.retain(|(at, _)| *at >= object.start);
        }
        let end = after.floor_char_boundary(object.end.saturating_sub(offset));
        if after[end..].contains('{') && !after[end..].trim_start().starts_with('#') {
            after.truncate(end);
        }
        let marked = &after[..after.floor_char_boundary(range.end.saturating_sub(offset))];

        let withheld = self.withheld(before.last().map_or(offset, |(at, _)| *at)..offset + after.len());
        let is_withheld = |at: usize| withheld.iter().any(|range| range.contains(&at));
        let excerpt = before.iter().rev().copied().chain(after.char_indices().map(|(at, c)| (offset + at, c)));
        let span = Span {
            file: self.name.clone(),
            is_exact: true,
            line,
            column,
            length: marked.trim_end().chars().count().max(1),
            text_offset: before.len(),
            text: excerpt.map(|(at, c)| if is_withheld(at) { '*' } else { c }).collect(),
        };
        if is_withheld(offset) { span.without_text() } else { span }
    }

    pub fn outline(&self, start: usize, make: impl FnOnce() -> Outline) -> Arc<Outline> {
        let mut last = self.last_outline.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(remembered, _)| *remembered != start);
        last.get_or_insert_with(|| (start, Arc::new(make()))).1.clone()
    }
}
