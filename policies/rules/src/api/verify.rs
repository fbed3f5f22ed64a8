//! `verify`: whether the stored pod `object`, with its `events`, did what podfate predicts of it on its node.

use serde::Serialize;

use super::Arguments;
use crate::base::InputError;
use crate::engine::Fleet;
use crate::engine::diagnosis::Request;
use crate::engine::diagnosis::verification::Verification;

#[derive(Serialize)]
pub(super) struct Answer {
    /// Null while that cannot be told.
    verification: Option<Verification>,
}

pub(super) fn call(fleet: &Fleet, arguments: &Arguments) -> Result<Answer, InputError> {
    let request =
        Request { object: arguments.object()?, events: arguments.objects("events")?, node: arguments.optional("node") };
    Ok(Answer { verification: fleet.verify(&request)? })
}
