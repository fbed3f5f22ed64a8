//! Generates the JSON Schema, the Go types and the manual's tables, and fails while a checked-in copy differs.

mod go;
mod reference;
mod schema;

use std::path::Path;
use std::{env, fs};

use self::schema::Interface;

/// Compares the file with what `make` makes of its present text, or rewrites it if `PODFATE_UPDATE_DOCS` is set.
fn keep_current(file: &str, make: impl FnOnce(&str) -> String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file);
    let present = fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
    let wanted = make(&present);
    if env::var_os("PODFATE_UPDATE_DOCS").is_some() {
        return fs::write(path, wanted).unwrap();
    }
    assert!(present == wanted, "{file} is stale: run this test with PODFATE_UPDATE_DOCS=1");
}

#[test]
fn the_json_schema_is_current() {
    keep_current("schema/operations.schema.json", |_| format!("{:#}\n", Interface::new().document()));
}

#[test]
fn the_go_types_are_current() {
    keep_current("go/types.go", |_| go::source(&Interface::new()));
}

#[test]
fn the_reference_tables_are_current() {
    keep_current("docs/interface.md", |page| reference::with_tables(page, &Interface::new()));
}

#[test]
fn every_type_in_a_request_refuses_unknown_keys() {
    let interface = Interface::new();
    let mut waiting: Vec<&str> = interface.operations.iter().map(|it| it.request.as_str()).collect();
    while let Some(name) = waiting.pop() {
        let definition = &interface.types[name];
        if definition["type"] == "object" {
            assert_eq!(definition["additionalProperties"], false, "{name}");
        }
        waiting.extend(schema::references(definition));
    }
}
