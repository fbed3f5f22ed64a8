//! Builds small components of the policy's world.

use wit_component::{ComponentEncoder, StringEncoding, embed_component_metadata};

pub const SOURCE: &str = include_str!("unruly.wat");

/// Stand-ins for the parts of WASI that the guests import, at an older patch version than the host's.
const PACKAGES: &str = "
    package wasi:io@0.2.0 { interface poll { resource pollable { block: func(); } } }
    package wasi:clocks@0.2.0 {
        interface monotonic-clock {
            use wasi:io/poll@0.2.0.{pollable};
            subscribe-duration: func(when: u64) -> pollable;
        }
    }
    package wasi:cli@0.2.0 {
        interface environment { get-environment: func() -> list<tuple<string, string>>; }
    }
    package wasi:filesystem@0.2.0 {
        interface types { resource descriptor; }
        interface preopens {
            use types.{descriptor};
            get-directories: func() -> list<tuple<descriptor, string>>;
        }
    }
    package other:thing { interface service { ask: func(); } }";

/// unruly.wat, with further imports of the world and of the module, and further cases.
pub fn unruly_with(world_imports: &str, imports: &str, cases: &str) -> Vec<u8> {
    component(&SOURCE.replace(";; IMPORTS", imports).replace(";; CASES", cases), world_imports)
}

/// A component of the policy's world, from the text of its core module.
pub fn component(source: &str, world_imports: &str) -> Vec<u8> {
    let exports = "export types; export fleets; export calls;";
    let policy = include_str!("../../../../wit/policy.wit");
    encode(source, &format!("{policy} world unruly {{ {world_imports} {exports} }} {PACKAGES}"))
}

pub fn unruly() -> Vec<u8> {
    unruly_with("", "", "")
}

/// A component of the world `unruly` in `wit`.
pub fn encode(wat: &str, wit: &str) -> Vec<u8> {
    let mut module = wat::parse_str(wat).unwrap();
    let mut resolve = wit_parser::Resolve::new();
    let package = resolve.push_str("test.wit", wit).unwrap();
    let world = resolve.select_world(&[package], Some("unruly")).unwrap();
    embed_component_metadata(&mut module, &resolve, world, StringEncoding::UTF8).unwrap();
    ComponentEncoder::default().module(&module).unwrap().encode().unwrap()
}
