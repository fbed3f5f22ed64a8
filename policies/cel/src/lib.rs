//! The Common Expression Language as the Kubernetes API server has it, over borrowed JSON.
//!
//! ```
//! use podfate_cel::{Error, Program, Scope, Unknowns, Value};
//!
//! let object = serde_json::json!({"metadata": {"name": "web-xxxxx", "uid": "1"}, "spec": {"replicas": 7}});
//! let mut unknowns = Unknowns::default();
//! unknowns.value(&["metadata", "uid"], "the object's uid");
//! unknowns.random(&["metadata", "name"], "xxxxx");
//!
//! let few = Program::compile("object.metadata.name.startsWith('web-') && object.spec.replicas <= 5")?;
//! let uid = Program::compile("object.metadata.uid == '1'")?;
//! let mut scope = Scope::default();
//! scope.bind("object", Value::partly_known(&object, &unknowns));
//!
//! assert_eq!(few.test(&scope), Ok(false));
//! assert_eq!(few.deciding_fields(&scope, &object)[0].len(), 2); // spec, replicas
//! assert_eq!(uid.test(&scope), Err(Error::Unknown("the object's uid".into())));
//! # Ok::<(), podfate_cel::CompileError>(())
//! ```
//!
//! # Bounds
//!
//! An expression may take 1,000,000 steps, and all those of one [`Scope`] 2,500,000. Building eight bytes is a step.
//! Steps are counted more strictly than the server counts cost, so what it would cancel is [`Error::Unknown`] here.
//! So are values nested over 32 deep, named time zones, Unicode's scripts in a pattern, and `%e` in a format.

#![cfg_attr(not(test), no_std)]

extern crate alloc;

mod budget;
mod error;
mod eval;
mod library;
mod program;
mod scope;
mod syntax;
mod unknowns;
mod value;

pub use error::{CompileError, Error};
pub use eval::Step;
pub use program::Program;
pub use scope::Scope;
pub use unknowns::Unknowns;
pub use value::Value;

/// What `std` would bring, and what nearly every module uses.
mod prelude {
    pub(crate) use alloc::boxed::Box;
    pub(crate) use alloc::rc::Rc;
    pub(crate) use alloc::string::{String, ToString};
    pub(crate) use alloc::vec::Vec;
    pub(crate) use alloc::{format, vec};

    pub(crate) use serde_json::Value as Json;

    pub(crate) use crate::budget::Budget;
    pub(crate) use crate::error::{Error, Result, failed, no_overload, unknown};
    pub(crate) use crate::value::Value;
}
