use crate::cache::Cache;
use crate::instance::{Instance, Shelf};
use crate::program::{Program, check_pin};
use crate::{Description, Error, Fleet, InputError, Limits};
use serde::Deserialize;
use serde_json::{Map, Value};
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::{fmt, fs};

/// A loaded policy component.
#[derive(Clone)]
pub struct Policy {
    program: Arc<Program>,
    limits: Limits,
    idle: Arc<Shelf<()>>,
    /// Asking again would take a second instance while a fleet holds the first.
    description: Arc<OnceLock<Description>>,
}

impl Policy {
    /// The policy that was released with this crate.
    ///
    /// It is compiled only if its precompiled code does not fit this machine, as after a cross-build.
    pub fn embedded() -> Result<Self, Error> {
        Ok(Self::new(Program::embedded()?, Limits::default()))
    }

    /// Loads a component of the `podfate:policy` world, which must have the digest `pinned_sha256` if one is given.
    ///
    /// It may import WASI 0.2, but gets no files, network or environment. Compiling takes seconds, so the result
    /// is cached in `$XDG_CACHE_HOME/podfate/compiled`, signed with the key `$XDG_STATE_HOME/podfate/cache.key`.
    pub fn from_file(path: impl AsRef<Path>, pinned_sha256: Option<&str>) -> Result<Self, Error> {
        let bytes = fs::read(&path).map_err(|source| Error::Read { path: path.as_ref().into(), source })?;
        Self::tried(Program::load(bytes, pinned_sha256, Cache::of_user)?)
    }

    /// As [`from_file`](Self::from_file), without the cache.
    pub fn from_bytes(bytes: Vec<u8>, pinned_sha256: Option<&str>) -> Result<Self, Error> {
        Self::tried(Program::load(bytes, pinned_sha256, || None)?)
    }

    fn new(program: Arc<Program>, limits: Limits) -> Self {
        Self { program, limits, idle: Arc::new(Shelf::new()), description: Arc::default() }
    }

    /// Starts one instance, so that an export of the wrong type is found now and not at the first call.
    fn tried(program: Arc<Program>) -> Result<Self, Error> {
        let policy = Self::new(program, Limits::default());
        policy.idle.put(policy.instance()?, ());
        Ok(policy)
    }

    /// Fails unless the policy has this digest: 64 hexadecimal digits, with or without `sha256:` in front.
    pub fn pinned(self, sha256: &str) -> Result<Self, Error> {
        check_pin(self.sha256(), sha256).map(|()| self)
    }

    /// The same policy under other limits. Fleets that are loaded from the result inherit them.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self::new(self.program, limits)
    }

    /// The limits of each call.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The SHA-256 of [`bytes`](Self::bytes), in lower-case hexadecimal.
    pub fn sha256(&self) -> &str {
        &self.program.sha256
    }

    /// The component, as another host would load it.
    pub fn bytes(&self) -> &[u8] {
        &self.program.bytes
    }

    /// The policy's version, operations and rules.
    pub fn describe(&self) -> Result<Description, Error> {
        if let Some(description) = self.description.get() {
            return Ok(description.clone());
        }
        let description = self.ask(|instance| instance.call(self.limits.time, instance.exports.describe, ()))?;
        Ok(self.description.get_or_init(|| description).clone())
    }

    /// Runs a JSON operation. The request holds the `cluster`, `manifests` and `options` too.
    pub fn call(&self, operation: &str, request: &Value) -> Result<Value, Error> {
        parse_answer(&self.call_text(operation, &request.to_string())?)
    }

    /// As [`call`](Self::call), for a request that is JSON text already.
    pub fn call_text(&self, operation: &str, request: &str) -> Result<String, Error> {
        #[derive(Deserialize)]
        struct Answer {
            error: Option<InputError>,
        }
        let text = self.ask(|instance| instance.call(self.limits.time, instance.exports.call, (operation, request)))?;
        let answer: Answer = serde_json::from_str(&text).map_err(Error::BadAnswer)?;
        answer.error.map_or(Ok(text), |error| Err(error.into()))
    }

    /// Reads a cluster once, to be asked about many objects. Each string is one Kubernetes object as JSON.
    ///
    /// Without nodes in `cluster`, a stock node is assumed. `manifests` are about to be applied and so count as
    /// present; only those of the [`context_kinds`](Description::context_kinds) matter.
    pub fn load_fleet(&self, cluster: Vec<String>, manifests: Vec<String>, options: &Value) -> Result<Fleet, Error> {
        Fleet::load(self.clone(), cluster, manifests, options.to_string())
    }

    pub(crate) fn instance(&self) -> Result<Instance, Error> {
        self.idle.take().map_or_else(|| Instance::new(&self.program, self.limits), |(instance, ())| Ok(instance))
    }

    fn ask<T>(&self, question: impl FnOnce(&mut Instance) -> Result<T, Error>) -> Result<T, Error> {
        let mut instance = self.instance()?;
        let answer = question(&mut instance);
        self.idle.put(instance, ());
        answer
    }
}

impl fmt::Debug for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Policy").field("sha256", &self.sha256()).field("limits", &self.limits).finish_non_exhaustive()
    }
}

pub(crate) fn parse_answer(text: &str) -> Result<Value, Error> {
    serde_json::from_str::<Map<String, Value>>(text).map(Value::Object).map_err(Error::BadAnswer)
}
