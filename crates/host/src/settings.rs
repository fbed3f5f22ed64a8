//! The engine's settings. The build script shares this file, because precompiled code loads only under the same ones.

/// Code that `is_interruptible` looks at its deadline in every function and loop.
pub(crate) fn config(is_interruptible: bool, windows: bool) -> wasmtime::Config {
    let mut config = wasmtime::Config::new();
    config.epoch_interruption(is_interruptible);
    // These serve only backtraces, and cost time at every start. Windows cannot do without unwind tables.
    config.generate_address_map(false).wasm_backtrace_max_frames(None).native_unwind_info(windows);
    config
}
