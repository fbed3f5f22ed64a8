//! The engine's settings. The build script shares this file, because precompiled code loads only under the same ones.

pub(crate) fn config(windows: bool) -> wasmtime::Config {
    let mut config = wasmtime::Config::new();
    // The code looks at its deadline in every function and loop.
    config.epoch_interruption(true);
    // These serve only backtraces, and cost time at every start. Windows cannot do without unwind tables.
    config.generate_address_map(false).wasm_backtrace_max_frames(None).native_unwind_info(windows);
    config
}
