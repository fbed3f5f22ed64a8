//! Work on many items at once.

use std::sync::Mutex;
use std::thread;

/// `map` of each item, in order, on at most this many `threads`.
pub fn map<I: Send, T: Send>(
    items: impl IntoIterator<Item = I>,
    threads: usize,
    map: impl Fn(I) -> T + Sync,
) -> impl Iterator<Item = T> {
    let items: Vec<I> = items.into_iter().collect();
    let mut results: Vec<Option<T>> = items.iter().map(|_| None).collect();
    let queue = Mutex::new(items.into_iter().zip(&mut results));
    let next = || queue.lock().ok()?.next();
    let work = || {
        while let Some((item, result)) = next() {
            *result = Some(map(item));
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no thread to spare, the others take its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    drop(queue);
    results.into_iter().flatten()
}
