//! The built-in workloads as the API server's Go types have them, which is how admission policies see them.

mod decode;
pub(super) mod defaults;
mod normal_form;
mod types;

pub(crate) use self::defaults::pull_policy;
pub(crate) use self::types::{Merge, Schema, Shape};
