//! The tables of the manual's page on the interface.

use super::schema::{Interface, description};

/// `page` with the table after each marker written anew.
pub fn with_tables(page: &str, interface: &Interface) -> String {
    let keys = |name: &str| {
        let fields = interface.fields(name).into_iter();
        let keys = fields.map(|field| format!("`{}{}`", field.key, if field.is_required { "" } else { "?" }));
        keys.collect::<Vec<_>>().join(", ")
    };
    let operations = interface.operations.iter().map(|it| {
        let job = description(&interface.types[&it.request]);
        format!("| `{}` | {job} | {} | {} |\n", it.name, keys(&it.request), it.answer)
    });
    let options = interface.fields("Options").into_iter().map(|it| format!("| `{}` | {} |\n", it.key, it.description));
    let page = replace(page, "operations", "| Operation | Job | Request | Answer |", operations.collect());
    replace(&page, "options", "| Key | Meaning |", options.collect())
}

/// Replaces the paragraph that follows the marker `name`.
fn replace(page: &str, name: &str, header: &str, rows: String) -> String {
    let marker = format!("<!-- generated: {name} -->\n");
    let (before, rest) = page.split_once(&marker).unwrap_or_else(|| panic!("the page lacks {marker}"));
    let rule = " --- |".repeat(header.matches('|').count() - 1);
    format!("{before}{marker}{header}\n|{rule}\n{rows}\n{}", rest.split_once("\n\n").unwrap().1)
}
