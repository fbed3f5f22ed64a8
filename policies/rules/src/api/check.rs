//! `check`: the pod of `object` on every pool that it reaches.

use serde::Serialize;

use super::Arguments;
use crate::base::{InputError, json};
use crate::engine::{Fleet, Workload};

#[derive(Serialize)]
pub(super) struct Answer {
    workload: Option<Workload>,
}

pub(super) fn call(fleet: &Fleet, arguments: &Arguments) -> Result<Answer, InputError> {
    Ok(Answer { workload: fleet.judge_in(arguments.object()?, &arguments.read("release")?)? })
}

impl Fleet {
    /// `None` if the object makes no pod.
    pub fn check(&self, object: &str) -> Result<Option<Workload>, InputError> {
        self.judge(&json::parse(object)?)
    }
}
