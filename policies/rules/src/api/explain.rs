//! `explain`: the pod of `object` on one node, down to the runtime's requests.

use super::arguments::{Arguments, about_pod, parse_argument};
use crate::base::InputError;
use crate::base::prelude::*;
use crate::engine::explanation::Explanation;
use crate::engine::{Decision, Fleet};

pub(super) fn call(fleet: &Fleet, arguments: &Arguments) -> Result<Explanation, InputError> {
    fleet.explanation(arguments.object()?)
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
    pub fn requests(&self, pod: &str) -> Result<Requests, InputError> {
        let Explanation { decision, built, .. } = self.explanation(&parse_argument(pod, "pod")?).map_err(about_pod)?;
        Ok(Requests {
            decision,
            sandbox: built.sandbox.map(|request| request.to_string()),
            containers: built.containers.into_iter().map(|(name, config)| (name, config.to_string())).collect(),
            hosts_file: built.etc_hosts,
        })
    }
}
