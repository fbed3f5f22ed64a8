//! Rules that are not the kubelet's: what the runtime or kernel will refuse, and what runs but not as asked.

pub(crate) mod ignored;
pub(crate) mod memory;
pub(crate) mod node;
pub(crate) mod systems;
pub(crate) mod user_namespace;

use crate::trial::Trial;

pub(crate) fn advise(trial: &mut Trial) {
    user_namespace::check(trial);
    systems::check(trial);
    memory::check(trial);
    ignored::check(trial);
}
