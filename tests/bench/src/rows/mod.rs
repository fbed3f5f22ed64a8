//! One module for each kind of work. Each prints its lines of the table.

pub mod agent;
pub mod check;
pub mod image_limits;
pub mod images;
pub mod limits;
pub mod memory;
pub mod native;
pub mod repository;
pub mod scaling;
pub mod soak;
pub mod webhook;
