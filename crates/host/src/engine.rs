//! Wasmtime's engine, and compiling with it.

use crate::cache::Cache;
use crate::error::{Error, one_line};
use crate::settings;
use wasmtime::Engine;
use wasmtime::component::Component;

pub(crate) fn engine() -> Result<Engine, Error> {
    let mut config = settings::config(cfg!(windows));
    if has_little_address_space() {
        config.memory_reservation(0).memory_reservation_for_growth(16 << 20).memory_guard_size(64 << 10);
    }
    Engine::new(&config).map_err(|error| Error::Engine(one_line(&error)))
}

/// The precompiled code does without bounds checks by reserving over 4 GiB for each instance. Under `ulimit -v` that
/// fails, so the component is compiled anew, with checks.
pub(crate) fn has_little_address_space() -> bool {
    #[cfg(target_os = "linux")]
    {
        const ENOUGH: u64 = 1 << 40;
        rustix::process::getrlimit(rustix::process::Resource::As).current.is_some_and(|limit| limit < ENOUGH)
    }
    #[cfg(not(target_os = "linux"))]
    false
}

pub(crate) fn compile(engine: &Engine, bytes: &[u8], sha256: &str, cache: Option<Cache>) -> Result<Component, Error> {
    if let Some(component) = cache.as_ref().and_then(|cache| cache.get(engine, sha256)) {
        return Ok(component);
    }
    let component = Component::from_binary(engine, bytes).map_err(|error| Error::Invalid(one_line(&error)))?;
    if let Some(cache) = cache {
        // A read-only or full disk only makes the next start slow.
        let _ = cache.put(sha256, &component);
    }
    Ok(component)
}
