//! Builds the HTTP client for one server.

use anyhow::Context;
use kube::Config;

use crate::credentials::{client_error, public_url};
use crate::{keys, plugin};

/// Builds a client, with fresh credentials if a plugin gives them.
pub(crate) fn open(given: &Config) -> anyhow::Result<kube::Client> {
    keys::install();
    // kube's own retries go on until the time is up, and hide what the server said.
    let mut config = given.clone();
    config.default_retry = false;
    plugin::resolve(&mut config.auth_info)?;
    let client = config.try_into().map_err(client_error);
    client.with_context(|| format!("cannot set up a client for {}", public_url(&given.cluster_url)))
}
