//! What the standard library would supply. Linking that would make the component import WASI.

use alloc::alloc::{Layout, alloc, realloc};
use core::arch::wasm32::unreachable;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unreachable()
}

/// How a host makes room for arguments.
#[unsafe(no_mangle)]
unsafe extern "C" fn cabi_realloc(old: *mut u8, old_size: usize, align: usize, size: usize) -> *mut u8 {
    // SAFETY: the canonical ABI passes a valid alignment, and a block from this function with its size.
    let block = unsafe {
        match (old_size, size) {
            (_, 0) => core::ptr::without_provenance_mut(align),
            (0, _) => alloc(Layout::from_size_align_unchecked(size, align)),
            _ => realloc(old, Layout::from_size_align_unchecked(old_size, align), size),
        }
    };
    if block.is_null() { unreachable() } else { block }
}

/// Every string comparison ends here, so it goes eight bytes at a time.
#[unsafe(no_mangle)]
unsafe extern "C" fn memcmp(left: *const u8, right: *const u8, length: usize) -> i32 {
    let mut at = 0;
    // SAFETY: the caller passes two blocks of `length` bytes.
    unsafe {
        let word = |block: *const u8, at| block.add(at).cast::<u64>().read_unaligned();
        while length - at >= 8 && word(left, at) == word(right, at) {
            at += 8;
        }
        while at < length {
            let difference = i32::from(*left.add(at)) - i32::from(*right.add(at));
            if difference != 0 {
                return difference;
            }
            at += 1;
        }
    }
    0
}
