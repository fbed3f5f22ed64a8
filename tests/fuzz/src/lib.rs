//! What several targets share.

pub mod answers;
pub mod mutate;
pub mod paths;
pub mod tars;
