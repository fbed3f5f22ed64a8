//! What the commands gather from a live cluster. Every request is a GET, and none is for a Secret unless asked.

mod connection;
mod facts;
mod gaps;
pub mod objects;
mod pod;
mod survey;

pub use connection::ConnectionArgs;
pub use gaps::Gaps;
pub use pod::PodInCluster;
pub use survey::{classes, survey};
