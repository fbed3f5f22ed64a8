//! Which further releases a change makes worth rendering.

use crate::options::Options;
use crate::prelude::*;
use crate::run::{Cluster, Release};

/// Tells which releases that a change leaves untouched must be rendered too, since they bear on it or it on them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ScopeRequest {
    /// As for `plan`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clusters: Vec<Cluster>,
    /// The releases that are rendered so far.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub releases: Vec<Release>,
    /// The same before the change.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<Release>,
    /// As for `run`.
    #[serde(skip_serializing_if = "is_default")]
    pub options: Options,
}

/// The further releases to render.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ScopeAnswer {
    /// A release is needed if it meets any of these.
    pub searches: BTreeSet<Search>,
}

/// Picks releases by what their source files say. With neither a kind nor a word it picks a whole environment.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Search {
    /// The releases' environment.
    pub environment: String,
    /// A kind of object that they may hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// A word that they have, such as a name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub word: Option<String>,
}
