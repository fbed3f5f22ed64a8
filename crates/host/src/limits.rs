use crate::Error;
use std::time::Duration;

/// What one call may use.
///
/// ```
/// use podfate_host::{Limits, Policy};
/// use std::time::Duration;
///
/// let policy = Policy::embedded()?.with_limits(Limits::default().with_time(Duration::from_secs(1)));
/// # Ok::<(), podfate_host::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Time for one call. 30 seconds by default.
    pub time: Duration,
    /// Time for one instance to read a fleet. 2 minutes by default.
    pub load_time: Duration,
    /// Bytes of memory for one instance, its fleet included. 2 GiB by default, taken only as it is used.
    pub memory: usize,
    /// Whether both times are the calling thread's CPU time, which a busy machine does not use up. By default they
    /// are wall-clock time, as a caller with a deadline needs.
    pub counts_cpu_time: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(30),
            load_time: Duration::from_secs(120),
            memory: 2 << 30,
            counts_cpu_time: false,
        }
    }
}

impl Limits {
    /// Sets [`time`](Self::time).
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Sets [`load_time`](Self::load_time).
    #[must_use]
    pub fn with_load_time(self, load_time: Duration) -> Self {
        Self { load_time, ..self }
    }

    /// Sets [`counts_cpu_time`](Self::counts_cpu_time).
    #[must_use]
    pub fn counting_cpu_time(self) -> Self {
        Self { counts_cpu_time: true, ..self }
    }

    /// Sets [`memory`](Self::memory).
    #[must_use]
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }
}

/// Counts all of an instance's memories and tables against one limit.
pub(crate) struct MemoryBudget {
    pub(crate) used: usize,
    pub(crate) limit: usize,
}

impl MemoryBudget {
    /// Fails the call instead of the one allocation, so that the caller learns the real cause.
    fn take(&mut self, bytes: usize) -> wasmtime::Result<bool> {
        self.used = self.used.saturating_add(bytes);
        if self.used > self.limit { Err(Error::OutOfMemory(self.limit).into()) } else { Ok(true) }
    }
}

impl wasmtime::ResourceLimiter for MemoryBudget {
    fn memory_growing(&mut self, current: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        self.take(desired.saturating_sub(current))
    }

    fn table_growing(&mut self, current: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        self.take(desired.saturating_sub(current).saturating_mul(size_of::<usize>()))
    }
}
