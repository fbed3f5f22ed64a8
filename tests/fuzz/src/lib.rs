//! What the targets that take JSON share.

pub mod answers;
pub mod mutate;
