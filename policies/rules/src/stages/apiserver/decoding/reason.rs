//! The API server's reason for a request that it cannot decode.

pub(super) const REASON: &str = "BadRequest";
