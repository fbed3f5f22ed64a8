//! Kubewarden's `validate`: it always answers, and denies only what the webhook would.
#![no_main]

use libfuzzer_sys::{fuzz_crossover, fuzz_mutator, fuzz_target};
use podfate_fuzz::{answers, mutate};
use serde_json::{Value, json};

fn ask(operation: &str, payload: &[u8]) -> Value {
    let answer = podfate_rules::kubewarden::call(operation.as_bytes(), payload).expect("a failed call is a denial");
    serde_json::from_str(&answer).expect("an answer is JSON")
}

fuzz_target!(|payload: &[u8]| {
    let answer = ask("validate", payload);
    let Ok(payload) = serde_json::from_slice::<Value>(payload) else { return assert_eq!(answer["accepted"], true) };
    let settings = &payload["settings"];
    if ask("validate_settings", settings.to_string().as_bytes())["valid"] != true {
        return assert_eq!(answer["accepted"], true, "denied with bad settings");
    }
    let review = json!({"request": payload["request"], "mode": settings["mode"], "cluster": settings["cluster"]});
    let review = answers::ask("review", &review.to_string());
    assert_eq!((&answer["accepted"], &answer["message"]), (&review["allowed"], &review["message"]));
});

#[rustfmt::skip]
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| { mutate::mutate(data, size, max_size, seed) });

#[rustfmt::skip]
fuzz_crossover!(|request: &[u8], donor: &[u8], out: &mut [u8], seed: u32| { mutate::graft(request, donor, out, seed) });
