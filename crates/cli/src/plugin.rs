//! podfate as a plugin of kubectl.

use std::path::Path;

/// The file name under which kubectl finds it.
pub const NAME: &str = "kubectl-podfate";

pub fn is_running_as_one() -> bool {
    std::env::args_os().next().is_some_and(|path| Path::new(&path).file_stem().is_some_and(|name| name == NAME))
}
