//! NRI's framing: how the bytes arrive changes nothing, and what is decoded encodes to the same messages.
#![no_main]

// Included by path, because its crate would bring Wasmtime and a Kubernetes client into the build.
#[allow(dead_code)]
#[path = "../../../crates/agent/src/nri/frame.rs"]
mod frame;

use frame::{Decoder, FrameError, Message};

fn decode(bytes: &[u8], read_size: usize) -> (Vec<Message>, Option<FrameError>) {
    let (mut decoder, mut messages) = (Decoder::default(), Vec::new());
    for read in bytes.chunks(read_size) {
        decoder.push(read);
        while let Some(next) = decoder.next_message().transpose() {
            match next {
                Ok(message) => messages.push(message),
                Err(error) => return (messages, Some(error)),
            }
        }
    }
    (messages, None)
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&read_size, bytes)) = data.split_first() else { return };
    let at_once = decode(bytes, usize::MAX);
    assert_eq!(decode(bytes, usize::from(read_size) + 1), at_once);
    let (messages, _) = at_once;
    assert!(messages.iter().map(|message| message.body.len()).sum::<usize>() <= bytes.len());
    let encoded: Vec<u8> = messages.iter().flat_map(Message::encode).collect();
    assert_eq!(decode(&encoded, usize::MAX), (messages, None));
});
