use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::lists::Packed;
use crate::outline::Outline;
use crate::source::{Position, Source};
use crate::tree::Builder;
use crate::{KUSTOMIZATIONS, Origin, Problem, Span, json, yaml};

#[derive(Clone, Copy)]
pub(crate) enum Syntax {
    Json,
    Yaml,
}

/// One document, or one item of a list. It keeps its file's text alive, to find fields in it on demand.
#[derive(Clone)]
pub struct Object {
    pub(crate) packed: Packed,
    pub(crate) source: Arc<Source>,
    pub(crate) start: Position,
    pub(crate) syntax: Syntax,
    pub(crate) helm_source: Option<Arc<str>>,
    /// The folder that it was rendered from, and where it was written.
    pub(crate) rendering: Option<Arc<(String, Origin)>>,
}

impl Object {
    /// Compact JSON without duplicate keys. It is an object, unless a whole document is an array.
    pub fn json(&self) -> &str {
        &self.packed.json
    }

    /// The `apiVersion`, which the item of a typed list takes from its list.
    pub fn api_version(&self) -> Option<&str> {
        self.packed.api_version.as_deref()
    }

    /// The `kind`, which the item of a typed list takes from its list.
    pub fn kind(&self) -> Option<&str> {
        self.packed.kind.as_deref()
    }

    /// `metadata.namespace`.
    pub fn namespace(&self) -> Option<&str> {
        self.packed.namespace.as_deref()
    }

    /// `metadata.name`.
    pub fn name(&self) -> Option<&str> {
        self.packed.name.as_deref()
    }

    /// The file, as the user named it.
    pub fn file(&self) -> &str {
        &self.written().name
    }

    /// The line on which it begins, counted from 1.
    pub fn line(&self) -> usize {
        if self.rendering.is_some() { self.locate("").line } else { self.start.line }
    }

    /// The chart or kustomization that it was rendered from.
    pub fn rendered_from(&self) -> Option<&str> {
        self.rendering.as_deref().map(|(folder, _)| folder.as_str())
    }

    /// Marks it as rendered from `folder`. Its file and lines are then those of `origin`.
    pub fn set_origin(&mut self, folder: &str, origin: Origin) {
        self.rendering = Some(Arc::new((folder.to_owned(), origin)));
    }

    fn written(&self) -> &Source {
        self.rendering.as_deref().map_or(&self.source, |(_, origin)| origin.source())
    }

    /// The lines of its file from `reach` before `span` to `reach` after, each with its number.
    pub fn lines_around(&self, span: &Span, reach: usize) -> Vec<(usize, &str)> {
        // Counting from the object's own start keeps this quick in a file of thousands.
        let (text, first) = match &self.rendering {
            None if span.line >= self.start.line => {
                let start = self.source.text[..self.start.offset].rfind('\n').map_or(0, |at| at + 1);
                (&self.source.text[start..], self.start.line)
            }
            _ => (self.written().text.as_str(), 1),
        };
        let lines = (first..).zip(text.lines()).skip_while(|(number, _)| number + reach < span.line);
        lines.take_while(|(number, _)| *number <= span.line + reach).collect()
    }

    /// The template that Helm names in the `# Source:` comment above the document.
    pub fn helm_source(&self) -> Option<&str> {
        self.helm_source.as_deref()
    }

    /// Where a field such as `spec.containers[0].env` or `metadata.labels["a.b/c"]` is written.
    ///
    /// For an absent field this is its nearest present ancestor, and for an empty path the object's first line.
    /// A field that an alias brings in is found at the anchor.
    pub fn locate(&self, field: &str) -> Span {
        let outline = match &self.packed.outline {
            _ if field.is_empty() => Arc::default(),
            Some(outline) => outline.clone(),
            None => self.source.outline(self.start.offset, || self.read_again().unwrap_or_default()),
        };
        let range = outline.find(field, &self.source.text).unwrap_or(self.packed.range.clone());
        let span = self.source.span(self.start, range);
        match self.rendering.as_deref() {
            Some((_, origin)) => origin.locate(field, &span),
            None => span,
        }
    }

    /// A problem with one of its fields.
    pub fn problem(&self, field: &str, message: impl Into<String>) -> Problem {
        Problem { file: self.file().to_owned(), span: Some(self.locate(field)), message: message.into() }
    }

    /// Fails unless it has the `kind` and `apiVersion` that kubectl needs.
    pub fn require_kind(&self) -> Result<(), Problem> {
        let (field, message) = match (self.kind(), self.api_version()) {
            (Some(_), Some(_)) => return Ok(()),
            _ if self.json().starts_with('[') => {
                ("", "this document is a bare list; separate objects with `---`, or make them the `items` of a List")
            }
            (None, None) => ("", "this document is not a Kubernetes object: it has no `apiVersion` and no `kind`"),
            (None, _) => ("kind", "this object has no `kind`"),
            (_, None) => ("apiVersion", "this object has no `apiVersion`"),
        };
        Err(self.problem(field, message))
    }

    /// Whether it has no kind and needs none: Helm's words about a chart that it pulled, or a kustomization.
    pub(crate) fn is_tool_text(&self) -> bool {
        let keys = || serde_json::from_str::<serde_json::Map<_, _>>(self.json()).unwrap_or_default();
        let is_of_helm = || keys().keys().eq(["Digest", "Pulled"]) || keys().keys().eq(["Pulled", "Digest"]);
        let is_kustomization = KUSTOMIZATIONS.iter().any(|name| Path::new(self.file()).ends_with(name));
        (self.kind().is_none() || self.api_version().is_none()) && (is_kustomization || is_of_helm())
    }

    fn read_again(&self) -> Option<Outline> {
        let (text, after) = self.source.text.get(self.start.offset..)?.split_at_checked(self.packed.range.len())?;
        // A block's first line has to keep its indentation, or the others would not line up with it.
        let indent = if text.starts_with(['{', '[']) { 0 } else { self.start.column - 1 };
        // A last key without a value ends before its colon.
        let colon = if after.trim_start_matches(' ').starts_with(':') { ":" } else { "" };
        let copy = " ".repeat(indent) + text + colon;
        let mut builder = Builder::default();
        match self.syntax {
            Syntax::Json => json::parse(&copy, 0, &mut builder).ok()?,
            Syntax::Yaml => yaml::parse(&copy, 0..copy.len(), &mut builder, &0.into()).ok()?,
        }
        let mut outline = Outline::of(&builder.root?);
        outline.shift(indent, self.start.offset);
        Some(outline)
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file(), self.line(), self.json())
    }
}
