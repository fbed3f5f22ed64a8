//! What the API server does to a manifest before any kubelet sees it.

mod admission;
mod decoding;
mod defaults;
pub(crate) mod gated;
pub(crate) mod plugins;
mod policies;
mod prepare;
mod reply;
mod request;
mod taken_name;
pub(crate) mod update;
mod validation;

pub(crate) use self::admission::{Checks, admit};
pub(crate) use self::decoding::decode_other;
pub(crate) use self::defaults::apply_defaults;
pub(crate) use self::policies::in_doubt;
pub(crate) use self::request::{Helpers, Request, Subject};
pub(crate) use self::validation::complaint_about;
use crate::model::Rule;

pub(crate) const RULES: &[&[&Rule]] = &[
    &[&gated::FIELD_DROPPED, &gated::HOST_USERS_DROPPED, &taken_name::TAKEN, &update::IMMUTABLE],
    decoding::RULES,
    plugins::RULES,
    policies::RULES,
    validation::RULES,
];
