//! A component that is compiled, linked and known to export what the host calls.

use crate::cache::Cache;
use crate::clock::Clock;
use crate::engine::{compile, engine};
use crate::error::one_line;
use crate::state::State;
use crate::{Error, embedded, wasi};
use sha2::{Digest, Sha256};
use std::sync::{Arc, OnceLock};
use wasmtime::component::{Component, InstancePre, Linker};

pub(crate) const CALLS: &str = "podfate:policy/calls@1.0.0";
pub(crate) const FLEETS: &str = "podfate:policy/fleets@1.0.0";

pub(crate) struct Program {
    /// `None` for the embedded one.
    pub(crate) bytes: Option<Vec<u8>>,
    pub(crate) sha256: String,
    pub(crate) linked: InstancePre<State>,
    pub(crate) uses_wasi: bool,
    pub(crate) clock: Clock,
}

impl Program {
    pub(crate) fn embedded() -> Result<Arc<Self>, Error> {
        static LOADED: OnceLock<Arc<Program>> = OnceLock::new();
        if let Some(program) = LOADED.get() {
            return Ok(program.clone());
        }
        let program = Self::link(&embedded::component()?, None, embedded::SHA256.into())?;
        Ok(LOADED.get_or_init(|| program).clone())
    }

    pub(crate) fn load(bytes: Vec<u8>, pin: Option<&str>, cache: fn() -> Option<Cache>) -> Result<Arc<Self>, Error> {
        let sha256 = format!("{:x}", Sha256::digest(&bytes));
        if let Some(pin) = pin {
            check_pin(&sha256, pin)?;
        }
        match bytes.as_slice() {
            _ if sha256 == embedded::SHA256 => Self::embedded(),
            // After the magic number come a version and a layer, which is 0 for a core module.
            [0, b'a', b's', b'm', _, _, 0, 0, ..] => Err(Error::CoreModule),
            [0, b'a', b's', b'm', ..] => {
                Self::link(&compile(&engine()?, &bytes, &sha256, cache())?, Some(bytes), sha256)
            }
            _ => Err(Error::NotWasm),
        }
    }

    fn link(component: &Component, bytes: Option<Vec<u8>>, sha256: String) -> Result<Arc<Self>, Error> {
        let (engine, world) = (component.engine(), component.component_type());
        if let Some(missing) = [FLEETS, CALLS].iter().find(|name| component.get_export(None, **name).is_none()) {
            let exports = world.exports(engine).map(|(name, _)| name).collect::<Vec<_>>().join(", ");
            let exports = if exports.is_empty() { "nothing" } else { &exports };
            return Err(Error::WrongWorld(format!("it lacks {missing} and exports {exports}")));
        }
        let mut linker = Linker::new(engine);
        let uses_wasi = world.imports(engine).next().is_some();
        if uses_wasi {
            wasi::link(&mut linker).map_err(|error| Error::Engine(one_line(&error)))?;
        }
        let linked = linker
            .instantiate_pre(component)
            .map_err(|error| Error::WrongWorld(format!("only WASI 0.2 may be imported: {}", one_line(&error))))?;
        Ok(Arc::new(Self { bytes, sha256, linked, uses_wasi, clock: Clock::start(engine)? }))
    }
}

pub(crate) fn check_pin(actual: &str, pin: &str) -> Result<(), Error> {
    let pinned = pin.trim().trim_start_matches("sha256:").to_ascii_lowercase();
    if pinned.len() != 64 || !pinned.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return Err(Error::BadDigest(pin.into()));
    }
    if pinned == actual { Ok(()) } else { Err(Error::DigestMismatch { pinned, actual: actual.into() }) }
}
