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

#[test]
#[cfg(unix)]
fn the_pages_show_what_podfate_prints() {
    for page in ["docs/embedding.md", "docs/kubewarden.md"] {
        common::pages::run_commands(page, |command| command.starts_with("podfate "));
    }
}

#[test]
fn the_interface_page_lists_every_operation() {
    let page = std::fs::read_to_string(common::repository().join("docs/interface.md")).unwrap();
    for operation in podfate_host::Policy::embedded().unwrap().describe().unwrap().operations {
        assert!(page.contains(&format!("\n| `{operation}` |")), "docs/interface.md lacks a row for {operation}");
    }
}
