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

mod builder;
mod documents;
mod embedded;
mod encoding;
mod fault;
mod field;
mod files;
mod input;
mod json;
pub mod limits;
mod lists;
mod names;
mod object;
mod outline;
mod packed;
mod problem;
mod scalar;
mod source;
mod template;
mod tree;
mod write;
mod yaml;

pub use documents::read_bytes;
pub use encoding::decode;
pub use field::Step;
pub use files::{read_limited, read_paths, read_paths_except};
pub use input::Input;
pub use names::{KUSTOMIZATIONS, STDIN_NAME, is_manifest};
pub use object::{Object, Origin, Written};
pub use problem::Problem;
pub use source::Span;
pub use template::Template;
pub use write::to_yaml;
