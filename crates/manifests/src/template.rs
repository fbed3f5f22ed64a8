//! The lines of a template, as places that a finding can point at.

use std::sync::Arc;

use crate::Written;
use crate::source::{Position, Source, confidential};

/// A file that is not YAML until it is rendered, such as a chart's template.
#[derive(Clone)]
pub struct Template(Arc<Source>);

impl Template {
    /// The `text` of the file `name`.
    pub fn new(name: &str, text: String) -> Self {
        let (source, mut start) = (Source::new(name, text), 0);
        for document in source.text.split_inclusive("\n---") {
            if confidential::declares_kind(document) {
                source.withhold(start..start + document.len());
            }
            start += document.len();
        }
        Self(Arc::new(source))
    }

    /// Each line without its indentation and its item's dash, with the offset at which that rest begins.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let mut offset = 0;
        self.0.text.split_inclusive('\n').map(move |line| {
            offset += line.len();
            let content = line.trim_start_matches([' ', '-', '\u{FEFF}']);
            (offset - content.len(), content.trim_end())
        })
    }

    /// The place of one of its [`lines`](Self::lines).
    pub fn at(&self, (offset, text): (usize, &str)) -> Written {
        let span = self.0.span(Position::START, offset..offset + text.len());
        // A template is not parsed, so nothing tells where on the line a password stands.
        Written::Line(if confidential::is_telling(text) { span.without_text() } else { span })
    }
}
