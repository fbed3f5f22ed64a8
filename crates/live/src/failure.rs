//! The ways in which a request fails.

use std::error::Error;
use std::fmt;

use kube::core::Status;

/// Why a request gave no usable answer.
#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    /// The server answered with an error.
    Refused {
        /// The HTTP status.
        code: u16,
        /// The server's own words.
        message: String,
        /// The permission that is missing, if that is why, spelled as `kubectl auth can-i` takes it.
        permission: Option<String>,
    },
    /// No answer came, or it could not be read.
    Other(String),
}

impl Failure {
    /// Reads an answer with an error's status. `permission` is the one that the request needs.
    pub(crate) fn of_answer(code: u16, body: String, permission: &str) -> Self {
        // A kubelet that refuses the API server itself answers 403 too, but in plain text.
        let Ok(Status { message, reason, .. }) = serde_json::from_str(&body) else {
            return Self::Refused { code, message: body, permission: None };
        };
        let permission = (code == 403 && reason == "Forbidden").then(|| permission.to_owned());
        Self::Refused { code, message, permission }
    }

    pub(crate) fn other(error: impl Into<anyhow::Error>) -> Self {
        Self::Other(error.into().root_cause().to_string())
    }

    /// The HTTP status, if the server answered with an error.
    pub fn code(&self) -> Option<u16> {
        match self {
            Self::Refused { code, .. } => Some(*code),
            Self::Other(_) => None,
        }
    }

    /// Whether the object, or its whole resource, does not exist.
    pub fn is_not_found(&self) -> bool {
        self.code() == Some(404)
    }

    /// Whether the API server says that a permission is missing.
    pub fn lacks_permission(&self) -> bool {
        matches!(self, Self::Refused { permission: Some(_), .. })
    }

    /// Whether the resource does not exist, or is not for us to read.
    pub fn is_unavailable(&self) -> bool {
        matches!(self.code(), Some(403 | 404))
    }

    /// Whether the server has forgotten the version that a list or a watch was at.
    pub(crate) fn is_expired(&self) -> bool {
        self.code() == Some(410)
    }

    /// The server's own words where it had any, in place of podfate's.
    pub fn cause(&self) -> &str {
        match self {
            Self::Refused { message, .. } => message.trim(),
            Self::Other(cause) => cause,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused { permission: Some(permission), .. } => write!(f, "you lack the permission `{permission}`"),
            Self::Refused { code: 401, .. } => f.write_str("the credentials were refused; log in again"),
            Self::Refused { code: 404, .. } => f.write_str("not found"),
            Self::Refused { code: 410, .. } => f.write_str("the list expired while it was read"),
            Self::Refused { code, message, .. } => write!(f, "HTTP {code}: {message:.300}"),
            Self::Other(cause) => f.write_str(cause),
        }
    }
}

impl Error for Failure {}
