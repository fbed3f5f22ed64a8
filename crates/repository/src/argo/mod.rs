//! What Argo CD makes of an Application and of an ApplicationSet. This rests on reading its source.

pub mod application;
mod functions;
mod generators;
pub mod set;
mod source;
mod template;

use std::collections::BTreeMap;

use podfate_manifests::Object;

use crate::Context;
use crate::json::Lenient;
use crate::remote::Revision;
use crate::store::{self, StoreView};
use crate::tree::Location;
use crate::unjudged::Result;
use crate::wrappers::Wrapper;

const IN_CLUSTER: &str = "in-cluster";
const OWN_SERVER: &str = "https://kubernetes.default.svc";

/// Whether it is an Application or ApplicationSet for the cluster in which Argo CD runs.
pub fn deploys_to_own_cluster(object: &Object) -> bool {
    let value = object.value();
    let destination = match Wrapper::of(object) {
        Some(Wrapper::Application) => &value["spec"]["destination"],
        Some(Wrapper::ApplicationSet) => &value["spec"]["template"]["spec"]["destination"],
        _ => return false,
    };
    destination["name"] == IN_CLUSTER || destination["server"].text().trim_end_matches('/') == OWN_SERVER
}

/// The Secrets that tell Argo CD of clusters, each with its name, server and project as far as they can be read.
fn clusters(view: StoreView) -> Vec<(serde_json::Value, BTreeMap<String, String>)> {
    let secrets = view.all("Secret").chain(view.context.checkout.written("Secret"));
    let secrets = secrets
        .filter(|it| it.json().contains("argocd.argoproj.io/secret-type"))
        .map(|it| (it, it.value()["metadata"].take()));
    let mut clusters = BTreeMap::new();
    for (secret, metadata) in
        secrets.filter(|(_, metadata)| metadata["labels"]["argocd.argoproj.io/secret-type"] == "cluster")
    {
        let mut data = store::data(secret);
        let mut known = |key: &str, default: &str| {
            (key.to_owned(), data.remove(key).and_then(|it| it.value).unwrap_or(default.into()))
        };
        let name = secret.name().unwrap_or_default();
        let known = BTreeMap::from([known("name", name), known("server", name), known("project", "")]);
        clusters.entry(known["name"].clone()).or_insert((metadata, known));
    }
    clusters.into_values().collect()
}

/// The root of a git source, in which `user` wants `path`.
fn root(context: &Context, url: &str, revision: &str, path: &str, user: &Object) -> Result<Location> {
    let revision = match revision {
        "HEAD" => Revision::Named(String::new()),
        _ if revision.contains(['*', '^', '~', '<', '>']) => Revision::Range(revision.into()),
        _ => Revision::Named(revision.into()),
    };
    context.checkout.source_root(url, path, user, true).map_or_else(|| context.remote_git(url, &revision), Ok)
}
