//! The parser of CEL: brackets around an expression change nothing.
#![no_main]

use podfate_cel::{CompileError, Program};

libfuzzer_sys::fuzz_target!(|source: &str| {
    if Program::compile(source).is_ok() {
        assert!(!matches!(Program::compile(&format!("({source}\n)")), Err(CompileError::Syntax(_))));
    }
});
