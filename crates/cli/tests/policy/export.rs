//! `policy info` and `policy export`.

use std::fs;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use wasmparser::{Parser, Payload};

use crate::common::{Folder, repository};
use crate::guest;

fn released() -> Vec<u8> {
    fs::read(repository().join("policies/podfate.wasm")).unwrap()
}

fn released_sha256() -> String {
    format!("{:x}", Sha256::digest(released()))
}

#[test]
fn info_names_the_digest_the_version_and_the_rules() {
    let info = Folder::new().run(&["policy", "info", "-o", "json"]).exits(0).json();
    assert_eq!(info["sha256"], released_sha256());
    assert_eq!(info["version"], env!("CARGO_PKG_VERSION"));
    let rules = info["rules"].as_array().unwrap();
    assert!(rules.iter().any(|rule| rule["id"] == "sysctl-forbidden" && rule["source"] == "kubelet"));

    let text = Folder::new().run(&["policy", "info"]).exits(0).prints(&released_sha256()).stdout;
    assert!(rules.iter().all(|rule| text.contains(&format!("\n{} ", rule["id"].as_str().unwrap()))), "{text}");
}

#[test]
fn export_writes_the_released_bytes_to_a_file_or_stdout() {
    let folder = Folder::new();
    folder.run(&["policy", "export", "out.wasm"]).exits(0);
    assert!(fs::read(folder.path().join("out.wasm")).unwrap() == released());
    assert!(folder.command(&["policy", "export", "-"]).output().unwrap().stdout == released());
    folder.run(&["policy", "export", "no/out.wasm"]).exits(2).complains("cannot write no/out.wasm");
}

#[derive(Default)]
struct Module<'a> {
    imports: Vec<String>,
    exports: Vec<&'a str>,
    data: Vec<&'a [u8]>,
    /// Each function's instructions, with the numbers of callees left out.
    code: Vec<Vec<wasmparser::Operator<'a>>>,
    metadata: Value,
}

/// Reads a core module, or all of a component's.
fn read(bytes: &[u8]) -> Module<'_> {
    let mut module = Module::default();
    for payload in Parser::new(0).parse_all(bytes) {
        match payload.unwrap() {
            Payload::ImportSection(section) => {
                module.imports.extend(section.into_imports().flatten().map(|i| format!("{}.{}", i.module, i.name)));
            }
            Payload::ExportSection(section) => module.exports.extend(section.into_iter().flatten().map(|e| e.name)),
            Payload::DataSection(section) => module.data.extend(section.into_iter().flatten().map(|data| data.data)),
            Payload::CodeSectionEntry(body) => {
                let operators = body.get_operators_reader().unwrap().into_iter().map(|found| match found.unwrap() {
                    wasmparser::Operator::Call { .. } => wasmparser::Operator::Call { function_index: 0 },
                    other => other,
                });
                module.code.push(operators.collect());
            }
            Payload::CustomSection(section) if section.name() == "io.kubewarden.metadata" => {
                module.metadata = serde_json::from_slice(section.data()).unwrap();
            }
            _ => {}
        }
    }
    module
}

#[test]
fn the_kubewarden_module_is_the_components_code_behind_wapc() {
    let mut export = Folder::new().command(&["policy", "export", "--format", "kubewarden", "-"]);
    let (bytes, component) = (export.current_dir(repository()).output().unwrap().stdout, released());
    assert!(Parser::is_core_wasm(&bytes));
    wasmparser::validate(&bytes).unwrap();

    let (module, core) = (read(&bytes), read(&component));
    assert_eq!(module.imports, ["wapc.__guest_request", "wapc.__guest_response", "wapc.__guest_error"]);
    assert_eq!(module.exports, ["memory", "__guest_call"]);
    assert!(module.data == core.data);
    let added = module.code.len() - module.code.iter().zip(&core.code).take_while(|(a, b)| a == b).count();
    assert!(added <= 4, "{added} functions are new, where three stubs and __guest_call may be");

    assert_eq!(module.metadata["annotations"]["dev.podfate.component.sha256"], released_sha256());
    assert_eq!((&module.metadata["protocolVersion"], &module.metadata["mutating"]), (&json!("v1"), &json!(false)));
    let example = podfate_manifests::read_paths(&[repository().join("deploy/kubewarden/podfate.yaml")]);
    let example: Value = serde_json::from_str(example.objects[0].json()).unwrap();
    assert_eq!(module.metadata["rules"], example["spec"]["rules"]);
}

#[test]
fn a_policy_without_the_wapc_exports_is_not_exported_for_kubewarden() {
    let folder = Folder::new();
    folder.write("own.wasm", guest::unruly());
    crate::own::run(&folder, &["--policy", "own.wasm", "policy", "export", "--format", "kubewarden", "out.wasm"])
        .exits(2)
        .complains("cannot become a Kubewarden module")
        .complains("podfate_wapc_reserve");
    assert!(!folder.path().join("out.wasm").exists());
}
