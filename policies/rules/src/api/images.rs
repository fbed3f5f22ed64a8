//! `images`: the images of `object`, and the paths in them that a host should still look up.

use super::Arguments;
use crate::base::InputError;
use crate::engine::Fleet;
use crate::engine::images::Wanted;

pub(super) fn call(fleet: &Fleet, arguments: &Arguments) -> Result<Wanted, InputError> {
    fleet.images_wanted(arguments.object()?, &arguments.read("release")?)
}
