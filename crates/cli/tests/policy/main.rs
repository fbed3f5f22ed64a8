//! The `policy` command, policies of one's own, and the same policy in other hosts.

#[path = "../common/mod.rs"]
mod common;
#[path = "../../../host/tests/host/guest.rs"]
mod guest;

mod answers;
mod export;
mod kinds;
mod languages;
mod own;
mod runs;

#[test]
#[cfg(unix)]
fn the_pages_show_what_podfate_prints() {
    for page in ["docs/embedding.md", "docs/kubewarden.md"] {
        common::pages::run_commands(page, |command| command.starts_with("podfate "));
    }
}
