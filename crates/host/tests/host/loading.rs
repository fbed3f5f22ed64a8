//! Which files load as a policy, and what an own policy may reach.

use crate::guest;
use podfate_host::{Error, Policy};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

#[track_caller]
fn refusal(bytes: impl Into<Vec<u8>>) -> String {
    Policy::from_bytes(bytes.into(), None).unwrap_err().to_string()
}

#[test]
fn a_pin_is_checked_before_anything_else() {
    let bytes = guest::unruly();
    let sha256 = format!("{:x}", Sha256::digest(&bytes));
    for pin in [sha256.clone(), sha256.to_uppercase(), format!("sha256:{sha256}\n")] {
        assert_eq!(Policy::from_bytes(bytes.clone(), Some(&pin)).unwrap().sha256(), sha256);
    }
    assert!(matches!(Policy::from_bytes(b"junk".into(), Some(&sha256)), Err(Error::DigestMismatch { .. })));
    assert!(matches!(Policy::embedded().unwrap().pinned(&sha256), Err(Error::DigestMismatch { .. })));
    for pin in ["", &sha256[..12], &"g".repeat(64)] {
        assert!(matches!(Policy::from_bytes(bytes.clone(), Some(pin)), Err(Error::BadDigest(_))), "{pin}");
    }
}

#[test]
fn a_file_that_is_no_component_is_refused_as_what_it_is() {
    assert_eq!(refusal(""), "the policy is not a WebAssembly binary");
    assert_eq!(refusal("(component)"), "the policy is not a WebAssembly binary");
    assert!(refusal(wat::parse_str("(module)").unwrap()).starts_with("the policy is a core module, not a component"));
    assert!(refusal(&guest::unruly()[..200]).starts_with("the policy is not a valid component: "));
    let missing = Policy::from_file("no/such.wasm", None).unwrap_err();
    assert_eq!(missing.to_string(), "cannot read no/such.wasm");
}

#[test]
fn precompiled_code_is_not_accepted_as_a_policy() {
    let code = wasmtime::Engine::default().precompile_component(&guest::unruly()).unwrap();
    assert_eq!(refusal(code), "the policy is not a WebAssembly binary");
}

#[test]
fn another_world_is_refused_with_the_difference() {
    let prefix = "the policy is a component of another world than podfate:policy@1: ";
    let other = guest::encode(r#"(module (func (export "run")))"#, "package a:b; world unruly { export run: func(); }");
    assert_eq!(refusal(other), format!("{prefix}it lacks podfate:policy/fleets@1.0.0 and exports run"));

    let wrong_types = guest::encode(
        r#"(module (func (export "podfate:policy/calls@1.0.0#call")))"#,
        "package podfate:policy@1.0.0; interface fleets {} interface calls { call: func(); }
         world unruly { export fleets; export calls; }",
    );
    assert!(refusal(wrong_types).starts_with(&format!("{prefix}call of podfate:policy/calls@1.0.0: ")));

    let import = r#"(import "other:thing/service" "ask" (func))"#;
    let needy = refusal(guest::unruly_with("import other:thing/service;", import, ""));
    assert!(needy.starts_with(&format!("{prefix}only WASI 0.2 may be imported")), "{needy}");
    assert!(needy.contains("other:thing/service"), "{needy}");
}

/// `inspect` panics if it finds a variable or a folder. `sleep` sleeps for a year.
fn wasi_policy() -> Policy {
    let bytes = guest::unruly_with(
        "import wasi:cli/environment@0.2.0; import wasi:filesystem/preopens@0.2.0;
         import wasi:clocks/monotonic-clock@0.2.0;",
        r#"(import "wasi:cli/environment@0.2.0" "get-environment" (func $variables (param i32)))
           (import "wasi:filesystem/preopens@0.2.0" "get-directories" (func $folders (param i32)))
           (import "wasi:clocks/monotonic-clock@0.2.0" "subscribe-duration" (func $timer (param i64) (result i32)))
           (import "wasi:io/poll@0.2.0" "[method]pollable.block" (func $wait (param i32)))"#,
        "(if (call $is (local.get $word) (i32.const 0x73))
           (then (call $wait (call $timer (i64.const 31536000000000000)))))
         (if (call $is (local.get $word) (i32.const 0x69))
           (then (call $variables (i32.const 128)) (call $folders (i32.const 136))
                 (if (i32.or (i32.load (i32.const 132)) (i32.load (i32.const 140))) (then unreachable))))",
    );
    Policy::from_bytes(bytes, None).unwrap()
}

#[test]
fn wasi_offers_no_variables_and_no_folders() {
    assert_eq!(wasi_policy().call("inspect", &Value::Null).unwrap(), json!({"n": 1}));
}

#[test]
fn wasi_offers_no_way_to_sleep_past_the_time_limit() {
    let policy = wasi_policy();
    assert_eq!(
        policy.call("sleep", &Value::Null).unwrap_err().to_string(),
        "the policy crashed: a policy may not sleep"
    );
    assert_eq!(policy.call("ok", &Value::Null).unwrap(), json!({"n": 1}));
}

#[test]
fn a_component_with_another_interface_version_is_refused() {
    let stated = r#"{\"interfaceVersion\":2}"#;
    for (about, version) in [(r#"{\"interfaceVersion\":3}"#, 3), (r#"{\"someOtherKeyHere\":0}"#, 1)] {
        let error = Policy::from_bytes(guest::component(&guest::SOURCE.replace(stated, about), ""), None);
        let error = error.unwrap_err();
        assert!(matches!(error, Error::WrongInterface(found) if found == version), "{error}");
        assert!(error.to_string().ends_with("use the podfate that the policy shipped with"));
    }
}
