//! The released component, and the machine code that the build script made of it.
#![allow(unsafe_code, reason = "loading machine code is sound only because the build script wrote it")]

use crate::Error;
use crate::cache::Cache;
use crate::engine::{compile, engine};
use flate2::bufread::DeflateDecoder;
use std::io::Read;
use std::sync::LazyLock;
use wasmtime::component::Component;

pub(crate) const SHA256: &str = env!("COMPONENT_SHA256");
/// Most runs need only the machine code, so the component itself is kept compressed.
pub(crate) static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let (packed, mut bytes) = (include_bytes!(concat!(env!("OUT_DIR"), "/podfate.wasm.deflate")), Vec::new());
    DeflateDecoder::new(&packed[..]).read_to_end(&mut bytes).expect("the build script has compressed it");
    bytes
});
static CODE: &PageAligned<[u8]> = &PageAligned(*include_bytes!(concat!(env!("OUT_DIR"), "/podfate.cwasm")));

#[repr(C, align(4096))]
struct PageAligned<T: ?Sized>(T);

pub(crate) fn component() -> Result<Component, Error> {
    #[cfg(target_os = "linux")]
    if !crate::engine::has_little_address_space()
        && let Ok(component) = &*in_place::COMPONENT
    {
        return Ok(component.clone());
    }
    copy_or_compile(&CODE.0, || &BYTES, SHA256, Cache::of_user)
}

fn copy_or_compile<'a>(
    code: &'static [u8],
    bytes: impl FnOnce() -> &'a [u8],
    sha256: &str,
    cache: fn() -> Option<Cache>,
) -> Result<Component, Error> {
    let engine = engine()?;
    // SAFETY: the code is the build script's. Wasmtime refuses it if it is empty or does not fit this machine.
    unsafe { Component::deserialize(&engine, code) }.or_else(|_| compile(&engine, bytes(), sha256, cache()))
}

/// Runs the code where it lies in the executable. Copying its megabytes would take longer than a whole check.
#[cfg(target_os = "linux")]
mod in_place {
    use rustix::mm::{MprotectFlags, mprotect};
    use std::sync::{Arc, LazyLock};
    use wasmtime::component::Component;
    use wasmtime::{CustomCodeMemory, Engine};

    /// Wasmtime panics if code is loaded twice at one address.
    pub(super) static COMPONENT: LazyLock<wasmtime::Result<Component>> = LazyLock::new(|| load(&super::CODE.0));

    fn load(code: &'static [u8]) -> wasmtime::Result<Component> {
        wasmtime::ensure!(code.as_ptr().addr().is_multiple_of(rustix::param::page_size()), "pages are too large");
        let mut config = crate::settings::config(false);
        config.with_custom_code_memory(Some(Arc::new(ReadOnlyData)));
        // SAFETY: the code is the build script's, lives for ever and is never written.
        unsafe { Component::deserialize_raw(&Engine::new(&config)?, code.into()) }
    }

    struct ReadOnlyData;

    impl CustomCodeMemory for ReadOnlyData {
        fn required_alignment(&self) -> usize {
            1
        }

        fn publish_executable(&self, start: *const u8, length: usize) -> wasmtime::Result<()> {
            // SAFETY: the range lies in a read-only static, which stays readable.
            Ok(unsafe { mprotect(start.cast_mut().cast(), length, MprotectFlags::READ | MprotectFlags::EXEC) }?)
        }

        /// The pages stay in use until the process ends.
        fn unpublish_executable(&self, _: *const u8, _: usize) -> wasmtime::Result<()> {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use sha2::{Digest, Sha256};

    #[test]
    fn the_digest_is_that_of_the_bytes() {
        assert_eq!(SHA256, format!("{:x}", Sha256::digest(&*BYTES)));
    }

    #[test]
    fn the_component_imports_nothing() {
        let component = component().unwrap();
        let world = component.component_type();
        assert_eq!(world.imports(component.engine()).map(|(name, _)| name).collect::<Vec<_>>(), [""; 0]);
        assert!(world.exports(component.engine()).any(|(name, _)| name == "podfate:policy/calls@1.0.0"));
    }

    #[test]
    fn the_precompiled_code_fits_this_machine() {
        #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
        in_place::COMPONENT.as_ref().unwrap();
        copy_or_compile(&CODE.0, || b"not compiled", "", || None).unwrap();
    }

    #[test]
    fn code_that_does_not_fit_is_compiled_afresh() {
        let bytes = wat::parse_str("(component (type $t u8) (export \"fresh\" (type $t)))").unwrap();
        let sha256 = format!("{:x}", Sha256::digest(&bytes));
        let other_settings = wasmtime::Engine::default().precompile_component(&bytes).unwrap().leak();
        for code in [&[][..], other_settings] {
            assert!(
                copy_or_compile(code, || &bytes, &sha256, || None).unwrap().get_export_index(None, "fresh").is_some()
            );
        }
    }
}
