//! What the commands gather from a live cluster. Every request is a GET, and none is for a Secret unless asked.

mod connection;
mod facts;
mod gaps;
pub mod objects;
mod pod;
mod survey;
pub mod workloads;

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};

pub use connection::ConnectionArgs;
pub use gaps::Gaps;
pub use pod::PodInCluster;
pub use survey::{classes, survey};

/// It draws on stderr, and only on a terminal.
pub fn spinner() -> ProgressBar {
    let progress = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    progress.enable_steady_tick(Duration::from_millis(100));
    progress
}
