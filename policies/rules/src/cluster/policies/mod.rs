//! The cluster's admission policies: the API server's own, and those of Kyverno and Gatekeeper that are written in CEL.

mod compiled;
mod crd;
mod gatekeeper;
pub(crate) mod given;
mod kyverno;
mod native;
pub(crate) mod params;
pub(crate) mod policy;
pub(crate) mod spec;

pub(crate) use self::compiled::Policies;
