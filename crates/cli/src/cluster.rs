//! The flags that describe a cluster, and the fleet that they give.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{anyhow, bail};
use clap::ValueHint;
use podfate_host::{Error, Fleet, InputError, Policy};
use podfate_manifests::Object;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::globals::{Globals, offers};
use crate::input::{problem_with, whole};

/// The flag behind each option of the policy, to name in an error.
const FLAGS: [(&str, &str); 9] = [
    ("kubeletVersion", "--kubelet-version"),
    ("namespace", "--namespace"),
    ("node", "--node"),
    ("now", "--now"),
    ("whatIf.controlPlaneVersion", "--control-plane-version"),
    ("whatIf.podSecurity", "--pod-security"),
    ("whatIf.pools", "--pool"),
    ("whatIf.featureGates", "--feature-gate"),
    ("whatIf.kubeletVersion", "--kubelet-version"),
];

#[derive(clap::Args)]
pub struct ClusterArgs {
    /// Nodes, pools and other objects of the cluster; may be repeated [default: a stock node]
    #[arg(long, value_name = "FILE|DIR", value_hint = ValueHint::AnyPath)]
    pub cluster: Vec<PathBuf>,

    /// The version of the stock node, and of nodes that state none
    #[arg(long, value_name = "VERSION")]
    pub kubelet_version: Option<String>,

    /// Take ConfigMaps, Secrets and other objects that are not given to be missing, not to exist
    #[arg(long)]
    pub complete: bool,

    /// The namespace of objects that name none
    #[arg(short, long, value_name = "NAME")]
    pub namespace: Option<String>,

    /// The files are read once, since one may be a pipe.
    #[arg(skip)]
    objects: OnceLock<Vec<Object>>,

    /// That of a live cluster's context.
    #[arg(skip)]
    default_namespace: OnceLock<String>,
}

impl ClusterArgs {
    /// The namespace of objects that name none, if anybody has said which.
    pub fn namespace(&self) -> Option<&str> {
        self.namespace.as_deref().or(self.default_namespace.get().map(String::as_str))
    }

    /// The same, and from now on `of_context` where no flag says otherwise.
    pub fn namespace_or(&self, of_context: &str) -> &str {
        self.namespace.as_deref().unwrap_or_else(|| self.default_namespace.get_or_init(|| of_context.into()))
    }

    /// Loads the cluster. `manifests` are about to be applied, and `options` is a JSON object of further options.
    pub fn load(&self, globals: &Globals, manifests: &[Object], options: Value) -> anyhow::Result<Fleet> {
        self.load_with(globals, &Vec::from_iter(manifests), &[], &[], options)
    }

    /// The same, with the objects of one of several clusters (`own`), and `further` ones that no file holds.
    pub fn load_with(
        &self,
        globals: &Globals,
        manifests: &[&Object],
        own: &[Object],
        further: &[Value],
        mut options: Value,
    ) -> anyhow::Result<Fleet> {
        let cluster: Vec<&Object> = self.objects()?.iter().chain(own).collect();
        let policy = globals.policy()?;
        options["now"] = json!(globals.now());
        options["complete"] = json!(self.complete);
        options["namespace"] = json!(self.namespace());
        options["kubeletVersion"] = json!(self.kubelet_version);
        if let Some(options) = options.as_object_mut() {
            options.retain(|_, value| !value.is_null());
        }

        let kinds = context_kinds(&policy, cluster.iter().copied().chain(manifests.iter().copied()), &options)?;
        let is_context = |object: &&Object| object.kind().is_some_and(|kind| kinds.contains(kind));
        let context = manifests.iter().copied().filter(is_context).map(json_text).collect();
        let texts = cluster.iter().copied().map(json_text).chain(further.iter().map(Value::to_string)).collect();
        policy.load_fleet(texts, context, &options).map_err(|error| {
            let at_fault = match &error {
                Error::Input(InputError { input, index: Some(index), .. }) if input == "cluster" => {
                    cluster.get(*index as usize).copied()
                }
                _ => None,
            };
            blame(at_fault, error)
        })
    }

    /// Any fault is fatal: answers for part of a cluster would be wrong.
    pub fn objects(&self) -> anyhow::Result<&[Object]> {
        if let Some(objects) = self.objects.get() {
            return Ok(objects);
        }
        let objects = whole(podfate_manifests::read_paths(&self.cluster))?;
        if let (Some(path), true) = (self.cluster.first(), objects.is_empty()) {
            bail!("--cluster {} holds no objects; leave the flag out to assume a stock node", path.display());
        }
        Ok(self.objects.get_or_init(|| objects))
    }
}

/// The kinds of manifests that bear on other objects' pods.
fn context_kinds<'a>(
    policy: &Policy,
    given: impl Iterator<Item = &'a Object>,
    options: &Value,
) -> anyhow::Result<BTreeSet<String>> {
    if !offers(policy, "context")? {
        return Ok(policy.describe()?.context_kinds.into_iter().collect());
    }
    let given: BTreeSet<&str> = given.filter_map(Object::kind).collect();
    // No cluster is loaded yet for a change to apply to.
    let mut options = options.clone();
    options.as_object_mut().map(|options| options.remove("whatIf"));
    let answer =
        policy.call("context", &json!({"kinds": given, "options": options})).map_err(|error| blame(None, error))?;
    Ok(BTreeSet::deserialize(&answer["kinds"])?)
}

/// A failed call, laid at the door of the flag or else the object that caused it.
pub fn blame(object: Option<&Object>, error: Error) -> anyhow::Error {
    if let Error::Input(InputError { input, field, message, .. }) = &error
        && input == "options"
    {
        let is_within =
            |option: &str| field.strip_prefix(option).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
        return match FLAGS.iter().find(|(option, _)| is_within(option)) {
            Some((_, flag)) => anyhow!("{flag}: {message}"),
            None => error.into(),
        };
    }
    match object {
        Some(object) => problem_with(object, error).into(),
        None => error.into(),
    }
}

fn json_text(object: &Object) -> String {
    object.json().to_owned()
}
