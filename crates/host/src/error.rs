use podfate_api::{INTERFACE_VERSION, InputError};
use std::io;
use std::path::PathBuf;
use std::time::Duration;

/// Why a policy could not be loaded, or a call gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The policy could not read what it was given. Its instance stays in use.
    #[error(transparent)]
    Input(#[from] InputError),

    /// The call passed this time limit.
    #[error("the policy did not answer within {0:?}")]
    Timeout(Duration),

    /// The call needed more than this many bytes of memory.
    #[error("the policy needed more than its {} MiB of memory", .0 >> 20)]
    OutOfMemory(usize),

    /// The policy panicked, overflowed its stack or broke another rule of WebAssembly.
    #[error("the policy crashed: {0}")]
    Trap(String),

    /// A JSON operation answered with something else. Only a faulty policy does.
    #[error("the policy's answer is not one that this operation gives")]
    BadAnswer(#[source] serde_json::Error),

    /// The policy's file could not be read.
    #[error("cannot read {}", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },

    /// The pin, given here, is no SHA-256.
    #[error("{0:?} is not a SHA-256 digest: expected 64 hexadecimal digits")]
    BadDigest(String),

    /// The policy is not the pinned one. None of it was compiled or run.
    #[error("wrong digest: the policy's SHA-256 is {actual}, but {pinned} is pinned")]
    DigestMismatch {
        /// The digest that was asked for.
        pinned: String,
        /// The policy's digest.
        actual: String,
    },

    /// The bytes are not binary WebAssembly.
    #[error("the policy is not a WebAssembly binary")]
    NotWasm,

    /// The bytes are a core module, as a Kubewarden policy or a `wasm32-wasip1` build is.
    #[error("the policy is a core module, not a component: use a wasm32-wasip2 build, not the Kubewarden module")]
    CoreModule,

    /// The component is damaged, or uses a WebAssembly feature that is off.
    #[error("the policy is not a valid component: {0}")]
    Invalid(String),

    /// The component's imports or exports are not those of `podfate:policy`.
    #[error("the policy is a component of another world than podfate:policy@1: {0}")]
    WrongWorld(String),

    /// The component's JSON operations are of this version, and the host's of another.
    #[error(
        "the policy has version {0} of the interface, and this podfate needs version {INTERFACE_VERSION}: use the \
         podfate that the policy shipped with"
    )]
    WrongInterface(u32),

    /// This machine cannot run WebAssembly, or has no thread to spare.
    #[error("cannot start the WebAssembly engine: {0}")]
    Engine(String),
}

impl Error {
    /// The error for an argument that is not JSON, or cannot be written as JSON.
    pub(crate) fn not_json(input: &str, index: Option<u32>, cause: &serde_json::Error) -> Self {
        InputError { input: input.into(), index, field: String::new(), message: format!("not JSON: {cause}") }.into()
    }
}

/// The error and its causes on one line. The engine's error type stays out of the public API.
pub(crate) fn one_line(error: &wasmtime::Error) -> String {
    format!("{error:#}").split_whitespace().collect::<Vec<_>>().join(" ")
}
