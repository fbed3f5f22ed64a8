//! The operations: each reads its typed request, asks the engine, and gives a typed answer. Nothing is decided here.

mod about;
mod audit;
#[cfg(test)]
mod audit_tests;
mod check;
mod convert;
mod dispatch;
mod explain;
pub mod kubewarden;
mod request;
mod run;
mod staged;
mod status;
pub mod typed;

pub use self::about::describe;
pub use self::dispatch::call;
