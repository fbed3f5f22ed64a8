//! `capabilities`: what Helm would learn of the control plane, now and after `options.whatIf`.

use super::Arguments;
use crate::base::InputError;
use crate::engine::Fleet;
use crate::engine::capabilities::Capabilities;

pub(super) fn call(fleet: &Fleet, _: &Arguments) -> Result<Capabilities, InputError> {
    Ok(fleet.capabilities())
}
