use crate::cache::Cache;
use crate::instance::{Idle, Instance};
use crate::program::{Program, check_pin};
use crate::{Error, Limits, embedded, text};
use podfate_api::{AboutRequest, Description, INTERFACE_VERSION, InputError, Operation};
use serde::Deserialize;
use serde_json::Value;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, fs};

/// A loaded policy component.
#[derive(Clone)]
pub struct Policy {
    program: Arc<Program>,
    limits: Limits,
    idle: Arc<Idle<Instance>>,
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
        Self::checked(Program::load(bytes, pinned_sha256, Cache::of_user)?)
    }

    /// As [`from_file`](Self::from_file), without the cache.
    pub fn from_bytes(bytes: Vec<u8>, pinned_sha256: Option<&str>) -> Result<Self, Error> {
        Self::checked(Program::load(bytes, pinned_sha256, || None)?)
    }

    fn new(program: Arc<Program>, limits: Limits) -> Self {
        Self { program, limits, idle: Arc::new(Idle::new()) }
    }

    /// Refuses a component whose exports or interface version are not this host's, now and not at the first call.
    fn checked(program: Arc<Program>) -> Result<Self, Error> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct About {
            interface_version: Option<u32>,
        }
        let policy = Self::new(program, Limits::default());
        let about: About = text::read(&policy.call_text(AboutRequest::NAME, "{}")?)?;
        // The first version did not state its number.
        match about.interface_version.unwrap_or(1) {
            INTERFACE_VERSION => Ok(policy),
            other => Err(Error::WrongInterface(other)),
        }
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
        self.program.bytes.as_ref().unwrap_or_else(|| &embedded::BYTES)
    }

    /// The policy's version, operations and rules.
    pub fn describe(&self) -> Result<Description, Error> {
        self.ask(&AboutRequest {})
    }

    /// Runs a JSON operation that needs no fleet, such as [`RunRequest`](podfate_api::RunRequest).
    pub fn ask<R: Operation>(&self, request: &R) -> Result<R::Answer, Error> {
        text::read(&self.call_text(R::NAME, &text::write("request", request)?)?)
    }

    /// Runs a JSON operation by its name. The request holds the `cluster`, `manifests` and `options` too.
    pub fn call(&self, operation: &str, request: &Value) -> Result<Value, Error> {
        text::read_object(&self.call_text(operation, &request.to_string())?)
    }

    /// Runs a JSON operation whose request is JSON text already.
    pub fn call_text(&self, operation: &str, request: &str) -> Result<String, Error> {
        #[derive(Deserialize)]
        struct Answer {
            error: Option<InputError>,
        }
        let call =
            |instance: &mut Instance| instance.call(self.limits.time, instance.exports.call, (operation, request));
        let answer = self.on_an_instance(call)?;
        text::read::<Answer>(&answer)?.error.map_or(Ok(answer), |error| Err(error.into()))
    }

    pub(crate) fn instance(&self) -> Result<Instance, Error> {
        self.idle.take().map_or_else(|| Instance::new(&self.program, self.limits), Ok)
    }

    pub(crate) fn on_an_instance<T>(
        &self,
        question: impl FnOnce(&mut Instance) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut instance = self.instance()?;
        let answer = question(&mut instance);
        if instance.is_worth_keeping() {
            self.idle.put(instance);
        }
        answer
    }
}

impl fmt::Debug for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Policy").field("sha256", &self.sha256()).field("limits", &self.limits).finish_non_exhaustive()
    }
}
