//! `explain`: the pod of `object` on one node, down to the runtime's requests. Secrets' values need `showSecrets`.

use super::arguments::{Arguments, about_pod, parse_argument};
use crate::base::InputError;
use crate::base::guarded::Secrets;
use crate::base::prelude::*;
use crate::engine::explanation::Explanation;
use crate::engine::{Decision, Fleet};

pub(super) fn call(fleet: &Fleet, arguments: &Arguments) -> Result<Explanation, InputError> {
    let secrets = if arguments.read("showSecrets")? { Secrets::Shown } else { Secrets::Hidden };
    fleet.explanation_with(arguments.object()?, secrets)
}

/// What the kubelet asks of the runtime, as proto JSON text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requests {
    pub decision: Decision,
    pub sandbox: Option<String>,
    pub containers: Vec<(String, String)>,
    pub hosts_file: Option<String>,
}

impl Fleet {
    /// With Secrets' real values, since a kubelet sends these on.
    pub fn requests(&self, pod: &str) -> Result<Requests, InputError> {
        let explained = self.explanation_with(&parse_argument(pod, "pod")?, Secrets::Shown);
        let Explanation { decision, built, .. } = explained.map_err(about_pod)?;
        Ok(Requests {
            decision,
            sandbox: built.sandbox.map(|request| request.to_string()),
            containers: built.containers.into_iter().map(|(name, config)| (name, config.to_string())).collect(),
            hosts_file: built.etc_hosts,
        })
    }
}
