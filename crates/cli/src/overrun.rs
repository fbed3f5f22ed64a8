//! Ends a command whose call to the built-in policy passes its time limit.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread::{self, ThreadId};

use podfate_host::Error;
use podfate_manifests::Object;

use crate::exit::Exit;
use crate::output;

/// The object that each thread is asking about.
static SUBJECTS: LazyLock<Mutex<HashMap<ThreadId, Object>>> = LazyLock::new(Mutex::default);

/// If `ask` overruns, the error names `object`.
pub fn about<T>(object: &Object, ask: impl FnOnce() -> T) -> T {
    let subjects = || SUBJECTS.lock().unwrap_or_else(PoisonError::into_inner);
    subjects().insert(thread::current().id(), object.clone());
    let answer = ask();
    subjects().remove(&thread::current().id());
    answer
}

pub fn end(thread: ThreadId, error: Error) -> ! {
    let error = match SUBJECTS.lock().unwrap_or_else(PoisonError::into_inner).get(&thread) {
        Some(object) => crate::input::problem_with(object, error).into(),
        None => error.into(),
    };
    output::diagnostics(|out| crate::write_error(out, &error));
    std::process::exit(Exit::CouldNotRun as i32)
}
