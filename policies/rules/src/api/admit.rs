//! `admit`: whether the pod of `object` gets past the API server and the kubelet's admission.

use super::arguments::{Arguments, about_pod, parse_argument};
use crate::base::InputError;
use crate::engine::{Decision, Fleet};

pub(super) fn call(fleet: &Fleet, arguments: &Arguments) -> Result<Decision, InputError> {
    fleet.admission(arguments.object()?)
}

impl Fleet {
    pub fn admit(&self, pod: &str) -> Result<Decision, InputError> {
        self.admission(&parse_argument(pod, "pod")?).map_err(about_pod)
    }
}
