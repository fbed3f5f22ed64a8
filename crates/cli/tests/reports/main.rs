//! `check`, `explain` and `what-if` as a user meets them, in every format.

#[path = "../common/mod.rs"]
mod common;

mod action;
mod baseline;
mod check;
mod config;
mod everyday;
mod explain;
mod fleets;
mod formats;
mod hostile;
mod manual;
mod samples;
mod starts;
mod terminal;
mod text;
mod validators;
mod views;
mod what_if;
