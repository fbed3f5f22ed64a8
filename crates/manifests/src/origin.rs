//! Where the fields of a rendered object were written.

use std::sync::Arc;

use crate::source::{Position, Source, confidential};
use crate::{Object, Span, Step};

/// Knows how an object was rendered, and so where each of its values came from.
pub trait Origin: Send + Sync {
    /// Where a person would change this field of the `rendered` object. No step means the object itself.
    fn trace(&self, rendered: &Object, field: &[Step]) -> Written;
}

/// The place that a field was traced to. Its object may be a rendered one too.
#[derive(Clone)]
pub enum Written {
    /// This field has the value.
    At(Object, Vec<Step>),
    /// The value was not found, and this field is the nearest that is known.
    Near(Object, Vec<Step>),
    /// A line of a file that is no YAML.
    Line(Span),
}

impl Written {
    /// The same place, without the claim that the value stands there.
    #[must_use]
    pub fn roughly(self) -> Self {
        match self {
            Self::At(object, field) | Self::Near(object, field) => Self::Near(object, field),
            Self::Line(span) => Self::Line(Span { is_exact: false, ..span }),
        }
    }

    /// Follows it back to an object that was read from a file, or to a line.
    pub(crate) fn in_a_file(self) -> Self {
        match self {
            Self::At(object, field) => object.written(&field),
            Self::Near(object, field) => object.written(&field).roughly(),
            line => line,
        }
    }

    pub(crate) fn span(self) -> Span {
        match self {
            Self::At(object, field) => object.span(&field),
            Self::Near(object, field) => Span { is_exact: false, ..object.span(&field) },
            Self::Line(span) => span,
        }
    }
}

/// Every field of an object stems from one place.
impl Origin for Written {
    fn trace(&self, _: &Object, _: &[Step]) -> Written {
        self.clone()
    }
}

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
