//! Keeps the process's memory flat while fleets are loaded and large bodies pass.

/// glibc gives each thread a heap of its own, and once a large block has been freed it keeps later ones in those heaps.
/// Loads run on any thread of the pool, so each heap would grow to hold a whole cluster.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "glibc has no other switch, short of the environment")]
pub fn keep_small() {
    // SAFETY: mallopt takes any values, and locks what it changes.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 2);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn keep_small() {}
