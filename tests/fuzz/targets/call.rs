//! The component's `call`. An input is a request with one more key, `operation`.
#![no_main]

use libfuzzer_sys::{fuzz_crossover, fuzz_mutator, fuzz_target};
use podfate_fuzz::{answers, mutate};
use serde_json::Value;

fuzz_target!(|text: &str| match serde_json::from_str::<Value>(text) {
    Ok(mut request) => {
        let operation = request.as_object_mut().and_then(|keys| keys.remove("operation")).unwrap_or_default();
        answers::verify(operation.as_str().unwrap_or("check"), &request);
    }
    Err(_) => assert_eq!(answers::ask("check", text)["error"]["input"], "request"),
});

#[rustfmt::skip]
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| { mutate::mutate(data, size, max_size, seed) });

#[rustfmt::skip]
fuzz_crossover!(|request: &[u8], donor: &[u8], out: &mut [u8], seed: u32| { mutate::graft(request, donor, out, seed) });
