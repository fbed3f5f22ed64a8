//! The objects and problems that reading gave.

use std::path::Path;

use crate::{KUSTOMIZATIONS, Object, Problem};

/// Everything that was read, in the order of the input.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Input {
    /// The documents, with lists unwrapped. Some may have no kind: see [`Input::require_kinds`].
    pub objects: Vec<Object>,
    /// What could not be read.
    pub problems: Vec<Problem>,
}

impl Input {
    /// Turns each document that lacks a `kind` or an `apiVersion` into a problem, as kubectl does.
    #[must_use]
    pub fn require_kinds(mut self) -> Self {
        self.objects.retain(|object| !is_tool_text(object));
        self.objects.retain(|object| object.require_kind().map_err(|problem| self.problems.push(problem)).is_ok());
        self
    }

    /// Adds what was read after it.
    pub fn append(&mut self, mut other: Input) {
        self.objects.append(&mut other.objects);
        self.problems.append(&mut other.problems);
    }
}

impl From<Problem> for Input {
    fn from(problem: Problem) -> Self {
        Input { objects: Vec::new(), problems: vec![problem] }
    }
}

/// Whether a document has no kind and needs none: Helm's words about a chart that it pulled, or a kustomization.
fn is_tool_text(object: &Object) -> bool {
    if object.kind().is_some() && object.api_version().is_some() {
        return false;
    }
    // The JSON is compact, so only a document that begins with one of Helm's two keys has to be parsed.
    let is_of_helm = [r#"{"Pulled":"#, r#"{"Digest":"#].iter().any(|start| object.json().starts_with(start))
        && object
            .value()
            .as_object()
            .is_some_and(|fields| fields.len() == 2 && fields.contains_key("Pulled") && fields.contains_key("Digest"));
    is_of_helm || KUSTOMIZATIONS.iter().any(|name| Path::new(&object.source.name).ends_with(name))
}
