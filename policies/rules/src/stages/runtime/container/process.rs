//! A container just before its command runs.

use super::context::ContainerContext;
use super::files::Filesystem;
use super::identity::Identity;
use crate::cluster::environment::Environment;

/// The container just before its command runs.
pub(super) struct Process<'a> {
    pub context: ContainerContext<'a>,
    pub identity: Identity<'a>,
    pub files: Filesystem<'a>,
    pub environment: Environment<'a>,
    /// The working folder. `None` if only the image knows it.
    pub working_dir: Option<&'a str>,
}
