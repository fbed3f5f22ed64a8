//! Two exports of the core module that the component's world does not show.
//!
//! `podfate policy export --format kubewarden` wraps them in waPC. They take bytes, where the canonical ABI
//! would take the caller's word that those are UTF-8.

use alloc::vec::Vec;

/// What the wrapper reads after a call.
#[repr(C)]
struct Answer {
    start: *const u8,
    length: usize,
    succeeded: u32,
}

/// First the operation and its payload, then the answer.
static mut BUFFER: Vec<u8> = Vec::new();
static mut ANSWER: Answer = Answer { start: core::ptr::null(), length: 0, succeeded: 0 };

/// Makes room for the operation's name followed by its payload.
#[unsafe(no_mangle)]
extern "C" fn podfate_wapc_reserve(length: usize) -> *mut u8 {
    let mut buffer = alloc::vec![0; length];
    let start = buffer.as_mut_ptr();
    // SAFETY: there is one thread, and no reference to the static outlives a call.
    unsafe { BUFFER = buffer };
    start
}

#[unsafe(no_mangle)]
extern "C" fn podfate_wapc_answer(operation_length: usize) -> *const Answer {
    // SAFETY: as above.
    let request = unsafe { (&raw mut BUFFER).replace(Vec::new()) };
    let (operation, payload) = request.split_at(operation_length);
    let result = podfate_rules::kubewarden::call(operation, payload);
    let succeeded = result.is_ok().into();
    let (Ok(text) | Err(text)) = result;
    // SAFETY: as above.
    unsafe {
        ANSWER = Answer { start: text.as_ptr(), length: text.len(), succeeded };
        BUFFER = text.into_bytes();
    }
    &raw const ANSWER
}
