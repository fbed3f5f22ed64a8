//! dlmalloc, behind lists of small blocks that were just freed. Parsing an object makes thousands of them.

use alloc::alloc::{GlobalAlloc, Layout};
use core::cell::Cell;
use core::ptr::{copy_nonoverlapping, null_mut};
use dlmalloc::GlobalDlmalloc;

const STEP: usize = 8;
const LARGEST: usize = 1024;
/// Further blocks go back to dlmalloc, where other sizes can use their memory.
const MOST_KEPT: usize = 128;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator(
    [const { [const { FreeList { first: Cell::new(null_mut()), length: Cell::new(0) } }; LARGEST / STEP] }; 2],
);

/// By size, for blocks aligned to at most one step and to two. An amount of a resource needs the latter.
struct Allocator([[FreeList; LARGEST / STEP]; 2]);

/// Each free block begins with the address of the next.
struct FreeList {
    first: Cell<*mut u8>,
    length: Cell<usize>,
}

// SAFETY: a component has one thread.
unsafe impl Sync for Allocator {}

impl Allocator {
    fn list_for(&self, layout: Layout) -> Option<&FreeList> {
        self.0.get((layout.align() - 1) / STEP)?.get(layout.size().wrapping_sub(1) / STEP)
    }
}

/// What dlmalloc is asked for, so that any block of a list fits any request to it.
fn rounded(small: Layout) -> Layout {
    // SAFETY: both alignments are powers of two, and the size is at most LARGEST.
    unsafe { Layout::from_size_align_unchecked(small.size().next_multiple_of(STEP), small.align().max(STEP)) }
}

// SAFETY: a list holds only unused blocks that dlmalloc gave out for that list's rounded layout.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match self.list_for(layout) {
            None => unsafe { GlobalDlmalloc.alloc(layout) },
            Some(list) if list.length.get() == 0 => unsafe { GlobalDlmalloc.alloc(rounded(layout)) },
            Some(list) => {
                list.length.update(|length| length - 1);
                list.first.replace(unsafe { list.first.get().cast::<*mut u8>().read() })
            }
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match self.list_for(layout) {
            None => unsafe { GlobalDlmalloc.dealloc(block, layout) },
            Some(list) if list.length.get() == MOST_KEPT => unsafe { GlobalDlmalloc.dealloc(block, rounded(layout)) },
            Some(list) => {
                list.length.update(|length| length + 1);
                unsafe { block.cast::<*mut u8>().write(list.first.replace(block)) }
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe {
            let wanted = Layout::from_size_align_unchecked(size, layout.align());
            if self.list_for(layout).is_none() && self.list_for(wanted).is_none() {
                return GlobalDlmalloc.realloc(block, layout, size);
            }
            let moved = self.alloc(wanted);
            if !moved.is_null() {
                copy_nonoverlapping(block, moved, layout.size().min(size));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}
