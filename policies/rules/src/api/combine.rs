//! `combine`: one workload's `verdicts`, and its `readiness`, in several clusters, as one of each.

use serde::Serialize;

use super::Arguments;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::engine::what_if::Readiness;
use crate::engine::{Fleet, Verdict, over_clusters};

#[derive(Serialize)]
pub(super) struct Answer {
    verdict: Option<Verdict>,
    readiness: Option<Readiness>,
}

pub(super) fn call(_: &Fleet, arguments: &Arguments) -> Result<Answer, InputError> {
    Ok(Answer {
        verdict: over_clusters(&arguments.read::<Vec<Verdict>>("verdicts")?),
        readiness: arguments.read::<Vec<Readiness>>("readiness")?.into_iter().min(),
    })
}
