//! The component model promises that a string is UTF-8, but a host of the core module may pass any bytes.

use alloc::string::String;

use crate::bindings::exports::podfate::policy::types::InputError;

/// The error, as `calls.call` answers it.
pub const REFUSAL: &str = r#"{"error":{"input":"request","field":"","message":"not UTF-8"}}"#;

pub fn check<'a>(input: &str, texts: impl IntoIterator<Item = &'a String>) -> Result<(), InputError> {
    let Some(index) = texts.into_iter().position(|text| str::from_utf8(text.as_bytes()).is_err()) else {
        return Ok(());
    };
    let index = u32::try_from(index).ok().filter(|_| ["cluster", "manifests"].contains(&input));
    Err(InputError { input: input.into(), index, field: String::new(), message: "not UTF-8".into() })
}
