//! A whole run: which objects are applied together, what becomes of each, and how the run ends.

pub(crate) mod baseline_file;
pub(crate) mod finish;
mod gaps;
mod judge;
mod judged;
mod outline;
pub(crate) mod plan;
mod rivals;
mod rows;
pub(crate) mod scope;
mod tally;
pub(crate) mod whole;
