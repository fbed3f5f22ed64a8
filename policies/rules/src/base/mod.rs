//! Plumbing that knows nothing of pods: JSON, field paths, quantities, names and Go's formatting.

pub(crate) mod expand;
pub(crate) mod field_path;
pub(crate) mod glob;
pub(crate) mod go;
pub(crate) mod guarded;
pub(crate) mod image_reference;
mod input_error;
pub(crate) mod ip;
pub(crate) mod json;
pub(crate) mod names;
pub(crate) mod near_miss;
pub(crate) mod path_pattern;
pub(crate) mod prelude;
pub(crate) mod quantity;
pub(crate) mod selector;
pub(crate) mod words;

pub use field_path::FieldPath;
pub(crate) use field_path::Step;
pub(crate) use input_error::InputError;
