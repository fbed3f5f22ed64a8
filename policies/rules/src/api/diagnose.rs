//! `diagnose`: the answer of `explain` for a live pod, with what the cluster reports of it.

use super::Arguments;
use crate::base::InputError;
use crate::engine::Fleet;
use crate::engine::diagnosis::{Report, Request};

pub(super) fn call(fleet: &Fleet, arguments: &Arguments) -> Result<Report, InputError> {
    let request = Request {
        object: arguments.object()?,
        // A host that may not read events can say so with any other value.
        events: arguments.objects("events").unwrap_or_default(),
        node: arguments.optional("node"),
    };
    fleet.diagnose(&request)
}
