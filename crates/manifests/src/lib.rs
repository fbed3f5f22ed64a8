//! Reads Kubernetes manifests as kubectl does, into JSON objects that know where they came from.
//!
//! ```
//! let input = podfate_manifests::read_bytes("pod.yaml", "kind: Pod\nspec:\n  hostUsers: no\n");
//! let pod = &input.objects[0];
//! assert_eq!(pod.json(), r#"{"kind":"Pod","spec":{"hostUsers":false}}"#);
//! assert_eq!(pod.locate("spec.hostUsers").line, 3);
//! ```
//!
//! Reading never stops at a fault: what cannot be read becomes a [`Problem`] and the rest is kept.

mod documents;
mod encoding;
mod field;
mod files;
mod json;
pub mod limits;
mod lists;
mod object;
mod origin;
mod outline;
mod problem;
mod scalar;
mod source;
mod tree;
mod write;
mod yaml;

pub use documents::read_bytes;
pub use encoding::decode;
pub use field::Step;
pub use files::{KUSTOMIZATIONS, STDIN_NAME, is_manifest, read_limited, read_paths, read_paths_except};
pub use object::Object;
pub use origin::{Origin, Template, Written};
pub use problem::Problem;
pub use source::Span;
pub use write::to_yaml;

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
        self.objects.retain(|object| !object.is_tool_text());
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
