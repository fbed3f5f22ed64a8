//! Keeps a kubeconfig's credentials out of messages. kube's own errors quote lines, URLs and a helper's output.

use anyhow::anyhow;
use kube::client::AuthError;
use kube::config::KubeconfigError;

/// The URL without its user and password.
pub(crate) fn public_url(url: &http::Uri) -> String {
    let text = url.to_string();
    // A password may hold a slash, and then passes for part of the path.
    match (text.split_once("://"), text.rsplit_once('@')) {
        (Some((scheme, _)), Some((_, rest))) => format!("{scheme}://{rest}"),
        (None, Some((_, rest))) => rest.into(),
        (_, None) => text,
    }
}

pub(crate) fn kubeconfig_error(error: KubeconfigError) -> anyhow::Error {
    match error {
        KubeconfigError::Parse(error) => {
            let place = error.location().map(|at| format!(" at line {}, column {}", at.line(), at.column()));
            anyhow!("it is not a valid kubeconfig{}", place.unwrap_or_default())
        }
        KubeconfigError::LoadClientKey(_) => anyhow!("the client key is not base64, or its file cannot be read"),
        error => error.into(),
    }
}

pub(crate) fn client_error(error: kube::Error) -> anyhow::Error {
    match error {
        kube::Error::ProxyProtocolUnsupported { proxy_url } | kube::Error::ProxyProtocolDisabled { proxy_url, .. } => {
            anyhow!("the proxy {} has a protocol that podfate does not speak", public_url(&proxy_url))
        }
        kube::Error::InferKubeconfig(error) => kubeconfig_error(error),
        kube::Error::Auth(
            AuthError::AuthExecRun { .. }
            | AuthError::AuthExecParse(_)
            | AuthError::AuthExec(_)
            | AuthError::MalformedTokenExpirationDate(_)
            | AuthError::ParseTokenKey(_),
        ) => anyhow!("the user's auth-provider gives no token"),
        // rustls quotes the line of a key that it cannot read.
        kube::Error::RustlsTls(kube::client::RustlsTlsError::InvalidIdentityPem(_)) => {
            anyhow!("the client certificate or its key is not valid PEM")
        }
        error => error.into(),
    }
}
