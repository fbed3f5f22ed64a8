//! Why a run or a gathering ended early.

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A fleet could not be loaded. An input error's index is one into this cluster's objects.
    #[error("cannot load cluster {cluster}")]
    Load {
        /// The cluster's index in the request.
        cluster: usize,
        /// What the policy said.
        source: podfate_host::Error,
    },

    /// The policy refused a request, or failed.
    #[error(transparent)]
    Policy(#[from] podfate_host::Error),

    /// The policy's plan names an object or a cluster that the request lacks. Only a faulty policy's does.
    #[error("the policy's plan does not fit the request")]
    BadPlan,

    /// The source could not go on.
    #[error(transparent)]
    Source(Box<dyn std::error::Error + Send + Sync>),
}
