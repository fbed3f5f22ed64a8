//! How a predicted error shows in what a runtime reports.

use super::container::command_errors;
use super::{handler, idmap, memory, user_namespace};
use crate::model::Finding;

/// The words by which a runtime may report `error`, in any case. `…` stands for any text.
///
/// Most rules give containerd's own words. The others explain what the runtime only hints at.
pub(crate) fn signs_of(error: &Finding) -> impl Iterator<Item = &str> {
    let hints: &[&str] = match error.rule {
        // crun's words, and runc's with a Secret's value taken out.
        rule if *rule == command_errors::NOT_FOUND || *rule == command_errors::ONE_STRING => {
            &["executable file `… not found", "executable file \"", "exec: \"…$(… no such file or directory"]
        }
        rule if *rule == memory::TOO_LOW => &["memory limit", "cannot allocate memory", "oom-killed", "signal: killed"],
        rule if *rule == user_namespace::UNMAPPED_ID => &["unable to setup user"],
        rule if *rule == user_namespace::DISABLED => &["user namespace", "userns", "unshare"],
        rule if *rule == idmap::UNSUPPORTED => &["idmap", "id-map"],
        rule if *rule == handler::NO_IMAGE_VOLUMES => &["failed to mkdir \"\""],
        _ => &[],
    };
    hints.iter().copied().chain([error.message.as_str()])
}
