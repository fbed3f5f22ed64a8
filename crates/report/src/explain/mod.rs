//! One pod on one node. In text the requests come first, so that the outcome stays on the screen.

mod conclusion;
pub mod groups;
pub mod live;
pub mod predicted;
mod sections;
