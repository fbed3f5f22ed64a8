//! The ways in which a review goes unanswered by the policy. Each of them allows the request.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    Malformed,
    TooLarge,
    Overloaded,
    NotSynced,
    Timeout,
    Policy,
}

impl Failure {
    /// The `cause` label of the error metric.
    pub fn cause(self) -> &'static str {
        match self {
            Self::Malformed => "malformed",
            Self::TooLarge => "too-large",
            Self::Overloaded => "overloaded",
            Self::NotSynced => "not-synced",
            Self::Timeout => "timeout",
            Self::Policy => "policy",
        }
    }

    pub fn warning(self) -> String {
        let why = match self {
            Self::Malformed => "the body is not an AdmissionReview with a request",
            Self::TooLarge => "it is larger than 8 MiB",
            Self::Overloaded => "too many reviews are waiting",
            Self::NotSynced => "the cluster's nodes have not been read yet",
            Self::Timeout => "it took too long",
            Self::Policy => "the policy failed",
        };
        format!("podfate did not check this request: {why}")
    }
}
