//! `review`: the answer to the AdmissionRequest in `request`. Only bad settings are an error.

use super::Arguments;
use crate::base::InputError;
use crate::engine::Fleet;
use crate::engine::review::{Review, Settings};

pub(super) fn call(fleet: &Fleet, arguments: &Arguments) -> Result<Review, InputError> {
    let settings = Settings {
        mode: arguments.read("mode")?,
        phase: arguments.read("phase")?,
        stale: arguments.read("stale")?,
        catching_up: arguments.read("catchingUp")?,
        preserve_status: arguments.read("preserveStatus")?,
    };
    Ok(fleet.review(arguments.optional("request"), &settings))
}
