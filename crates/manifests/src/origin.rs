//! Where a rendered object was written: a chart's template, or a resource of a kustomization.

use std::sync::Arc;

use crate::source::{Position, Source};
use crate::{Object, Span};

/// The file that stands for a rendered object in reports.
#[derive(Clone)]
pub struct Origin(Written);

#[derive(Clone)]
enum Written {
    Object(Box<Object>),
    /// Text that is not YAML until it is rendered.
    Template(Arc<Source>),
}

impl Origin {
    /// The object as it was before it was patched.
    pub fn object(object: Object) -> Self {
        Self(Written::Object(Box::new(object)))
    }

    /// A template's `text`, in the file `name`.
    pub fn template(name: &str, text: String) -> Self {
        Self(Written::Template(Arc::new(Source::new(name, text))))
    }

    pub(crate) fn source(&self) -> &Source {
        match &self.0 {
            Written::Object(object) => &object.source,
            Written::Template(source) => source,
        }
    }

    /// `rendered` is the field's line in the output.
    pub(crate) fn locate(&self, field: &str, rendered: &Span) -> Span {
        let source = match &self.0 {
            Written::Object(object) => return object.locate(field),
            Written::Template(source) => source,
        };
        let mut offset = 0;
        let lines = source.text.split_inclusive('\n').map(|line| {
            offset += line.len();
            let content = line.trim_start_matches([' ', '-']);
            (offset - content.len(), content.trim_end())
        });
        let lines: Vec<(usize, &str)> = lines.collect();
        let wanted = rendered.text.trim_start_matches([' ', '-']).trim_end();
        let (start, text) = match lines.iter().filter(|(_, line)| *line == wanted).collect::<Vec<_>>()[..] {
            [only] => *only,
            _ => last_key_of(field, &lines),
        };
        source.span(Position::START, start..start + text.len())
    }
}

/// Follows a field's keys down the lines, for as long as each is found after the one before.
fn last_key_of<'a>(field: &str, lines: &[(usize, &'a str)]) -> (usize, &'a str) {
    let (mut rest, mut found) = (lines.iter(), (0, ""));
    for key in field.split('.').filter_map(|step| step.split('[').next()) {
        match rest.find(|(_, line)| line.strip_prefix(key).is_some_and(|after| after.starts_with(':'))) {
            Some(line) => found = *line,
            None => break,
        }
    }
    found
}
