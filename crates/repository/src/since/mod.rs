//! `--since`: what the same paths deployed at a git revision, and which releases the change since then can touch.

mod candidate;
mod focus;
mod revision;

pub use self::candidate::candidate;
pub use self::focus::{Candidate, Focus};
pub use self::revision::Revision;
