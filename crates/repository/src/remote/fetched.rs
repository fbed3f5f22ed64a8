//! Remembers what one run has fetched.

use crate::memo::Memo;
use crate::tree::Location;
use crate::unjudged::Result;

/// The sources that this run has asked for.
#[derive(Default)]
pub struct Remote(pub(super) Memo<String, Result<Location>>);
