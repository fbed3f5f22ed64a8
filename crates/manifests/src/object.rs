//! One object of the input, and where each of its fields was written.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use podfate_api::Json;
use serde_json::Value;

use crate::builder::Builder;
use crate::outline::Outline;
use crate::packed::Packed;
use crate::source::{Position, Source};
use crate::{Problem, Span, Step, json, yaml};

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
    pub(crate) rendering: Option<Arc<Rendering>>,
}

/// How an object came about that no file holds as it is.
pub(crate) struct Rendering {
    folder: String,
    origin: Arc<dyn Origin>,
    /// Where the object itself was written.
    place: OnceLock<Span>,
}

impl Object {
    /// Compact JSON without duplicate keys. It is an object, unless a whole document is an array.
    pub fn json(&self) -> &str {
        self.packed.json.as_str()
    }

    /// The same text, as a request to the policy holds it.
    pub fn to_json(&self) -> Json {
        self.packed.json.clone()
    }

    /// Its JSON as a tree.
    pub fn value(&self) -> Value {
        serde_json::from_str(self.json()).unwrap_or_default()
    }

    /// Gives it a `metadata.namespace`, as the tool that applies it would. Its fields keep their places.
    pub fn set_namespace(&mut self, namespace: &str) {
        let mut value = self.value();
        if let Some(metadata) = value.get_mut("metadata").and_then(Value::as_object_mut) {
            metadata.insert("namespace".into(), namespace.into());
            (self.packed.json, self.packed.namespace) = (Json::from(&value), Some(namespace.into()));
        }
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

    /// The file in which it was written, as the user named it.
    pub fn file(&self) -> &str {
        self.place().map_or(&self.source.name, |place| &place.file)
    }

    /// The line on which it begins there, counted from 1.
    pub fn line(&self) -> usize {
        self.place().map_or(self.start.line, |place| place.line)
    }

    fn place(&self) -> Option<&Span> {
        Some(self.rendering.as_ref()?.place.get_or_init(|| self.locate("")))
    }

    /// The chart or kustomization that it was rendered from.
    pub fn rendered_from(&self) -> Option<&str> {
        self.rendering.as_deref().map(|rendering| rendering.folder.as_str())
    }

    /// Marks it as rendered from `folder`. Its file and lines are then those that `origin` finds.
    pub fn set_origin(&mut self, folder: &str, origin: Arc<dyn Origin>) {
        self.rendering = Some(Arc::new(Rendering { folder: folder.to_owned(), origin, place: OnceLock::new() }));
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
        let field = Step::parse(field);
        let span = if self.rendering.is_some() { self.written(&field).span() } else { self.span(&field) };
        // A Secret's value may have been written anywhere: in a template, among a chart's values or at an anchor.
        let is_withheld = |range| !self.source.withheld(range).is_empty();
        let is_secret = is_withheld(self.start.offset..self.start.offset + 1);
        let is_traced_value = self.rendering.is_some() && !field.is_empty() && is_withheld(self.range_of(&field));
        if is_secret || is_traced_value { span.without_text() } else { span }
    }

    /// Traces a field back to a file, through every step of rendering.
    pub fn written(&self, field: &[Step]) -> Written {
        match &self.rendering {
            Some(rendering) => rendering.origin.trace(self, field).in_a_file(),
            None => Written::At(self.clone(), field.to_vec()),
        }
    }

    /// Where a field stands in the text that the object was read from.
    pub(crate) fn span(&self, field: &[Step]) -> Span {
        let range = self.range_of(field);
        // An anchor may lie in another item of the list.
        let own = if self.packed.range.contains(&range.start) { self.packed.range.clone() } else { range.clone() };
        self.source.span_in(self.start, range, &own)
    }

    fn range_of(&self, field: &[Step]) -> Range<usize> {
        let outline = match &self.packed.outline {
            _ if field.is_empty() => Arc::default(),
            Some(outline) => outline.clone(),
            None => self.source.outline(self.start.offset, || self.read_again().unwrap_or_default()),
        };
        outline.find(field, &self.source.text).unwrap_or(self.packed.range.clone())
    }

    /// A problem with one of its fields.
    pub fn problem(&self, field: &str, message: impl Into<String>) -> Problem {
        let span = self.locate(field);
        Problem { file: span.file.clone(), span: Some(span), message: message.into() }
    }

    /// Fails unless it has the `kind` and `apiVersion` that kubectl needs.
    #[allow(clippy::result_large_err, reason = "it is returned once for each object, and kept as it is")]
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
        // It may be a chart's values, or what a stray `---` has cut off a Secret.
        let problem = self.problem(field, message);
        let is_object = self.kind().or(self.api_version()).is_some();
        Err(Problem { span: problem.span.map(|span| if is_object { span } else { span.without_text() }), ..problem })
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
        let mut outline = builder.root?.outline();
        outline.shift(indent, self.start.offset);
        Some(outline)
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file(), self.line(), self.json())
    }
}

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
    /// Keeps the place, and drops the claim that the value stands there.
    #[must_use]
    pub fn roughly(self) -> Self {
        match self {
            Self::At(object, field) | Self::Near(object, field) => Self::Near(object, field),
            Self::Line(span) => Self::Line(Span { is_exact: false, ..span }),
        }
    }

    /// Follows it back to an object that was read from a file, or to a line.
    fn in_a_file(self) -> Self {
        match self {
            Self::At(object, field) => object.written(&field),
            Self::Near(object, field) => object.written(&field).roughly(),
            line => line,
        }
    }

    fn span(self) -> Span {
        match self {
            Self::At(object, field) => object.span(&field),
            Self::Near(object, field) => Span { is_exact: false, ..object.span(&field) },
            Self::Line(span) => span,
        }
    }
}

/// Traces every field of an object to this one place.
impl Origin for Written {
    fn trace(&self, _: &Object, _: &[Step]) -> Written {
        self.clone()
    }
}
