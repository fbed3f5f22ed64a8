//! WASI 0.2 with no capabilities, so that a policy built with an ordinary standard library loads.
//!
//! It gets no files, network, environment or arguments, its input is empty and its output is dropped.

use crate::state::State;
use wasmtime::component::Linker;

/// The version under which `wasmtime-wasi` defines the interface.
const MONOTONIC_CLOCK: &str = "wasi:clocks/monotonic-clock@0.2.12";

pub(crate) fn link(linker: &mut Linker<State>) -> wasmtime::Result<()> {
    wasmtime_wasi::p2::add_to_linker_sync(linker)?;
    // The time limit stops only running code, so a sleeper would outlast it.
    let mut clock = linker.allow_shadowing(true).instance(MONOTONIC_CLOCK)?;
    for name in ["subscribe-duration", "subscribe-instant"] {
        clock.func_new(name, |_, _, _, _| wasmtime::bail!("a policy may not sleep"))?;
    }
    Ok(())
}

/// `wasmtime-wasi` blocks on Tokio, which panics on a thread that is running async tasks.
pub(crate) fn outside_tokio<T: Send>(call: impl FnOnce() -> T + Send) -> T {
    if tokio::runtime::Handle::try_current().is_err() {
        return call();
    }
    std::thread::scope(|scope| scope.spawn(call).join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}
