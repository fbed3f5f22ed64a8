//! The bound on an evaluation's time and memory.

use core::cell::Cell;

use crate::error::{Result, unknown};

/// The server's cost limit for one expression.
pub(crate) const EXPRESSION_STEPS: usize = 1_000_000;

/// The server's cost limit for a policy's match conditions. That for its validations is higher.
pub(crate) const SCOPE_STEPS: usize = 2_500_000;

const BYTES_IN_A_STEP: usize = 8;

/// The steps that are left.
pub(crate) struct Budget(Cell<usize>);

impl Budget {
    pub(crate) fn new(steps: usize) -> Self {
        Self(Cell::new(steps))
    }

    pub(crate) fn left(&self) -> usize {
        self.0.get()
    }

    /// Takes steps. Once there are too few, every later step fails too, so no operator can absorb the error.
    #[inline]
    pub(crate) fn spend(&self, steps: usize) -> Result<()> {
        let left = self.0.get().saturating_sub(steps);
        self.0.set(left);
        if left == 0 { Err(unknown("more steps than podfate takes for an expression")) } else { Ok(()) }
    }

    /// Pays for reading or building text.
    #[inline]
    pub(crate) fn bytes(&self, count: usize) -> Result<()> {
        self.spend(count / BYTES_IN_A_STEP)
    }

    /// Pays for the memory of a list's items.
    pub(crate) fn items(&self, count: usize) -> Result<()> {
        self.spend(count.saturating_mul(4))
    }
}
