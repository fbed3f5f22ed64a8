//! What the host keeps beside one running copy of a component.

use crate::limits::{Limits, MemoryBudget};
use crate::stopwatch::Stopwatch;
use std::time::Duration;
use wasmtime::component::ResourceTable;
use wasmtime_wasi::{WasiCtx, WasiCtxView, WasiView};

pub(crate) struct State {
    /// Made when the guest first uses WASI.
    wasi: Option<Box<(WasiCtx, ResourceTable)>>,
    pub(crate) memory: MemoryBudget,
    pub(crate) stopwatch: Stopwatch,
    /// The time limit of the present call.
    pub(crate) time: Duration,
}

impl State {
    pub(crate) fn new(limits: Limits) -> Self {
        let memory = MemoryBudget { used: 0, limit: limits.memory };
        Self { wasi: None, memory, stopwatch: Stopwatch::new(limits.counts_cpu_time), time: limits.load_time }
    }
}

impl WasiView for State {
    fn ctx(&mut self) -> WasiCtxView<'_> {
        let (ctx, table) = &mut **self.wasi.get_or_insert_default();
        WasiCtxView { ctx, table }
    }
}
