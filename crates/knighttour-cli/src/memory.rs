//! Running out of memory, as under `ulimit -v`, as a way of giving up. Rust would abort, and stable Rust has
//! no hook for that but the allocator itself.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::{Mutex, OnceLock};

type Farewell = Box<dyn Fn() -> u8 + Send + Sync>;

static FAREWELL: OnceLock<Farewell> = OnceLock::new();
/// Held for good by the first thread that starves.
static STARVED: Mutex<()> = Mutex::new(());

thread_local! {
    static IS_LEAVING: Cell<bool> = const { Cell::new(false) };
}

/// From now on a failed allocation calls `farewell`, which must need no memory, and exits with its code.
pub fn when_exhausted(farewell: impl Fn() -> u8 + Send + Sync + 'static) {
    let _ = FAREWELL.set(Box::new(farewell));
}

#[inline]
fn checked(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        leave();
    }
    block
}

#[cold]
fn leave() {
    if let Some(farewell) = FAREWELL.get()
        && !IS_LEAVING.replace(true)
    {
        let _first = STARVED.lock();
        std::process::exit(farewell().into());
    }
}

struct Watched;

#[global_allocator]
static ALLOCATOR: Watched = Watched;

// SAFETY: each method passes its arguments to `System` and returns its result, so it keeps the same
// contract. `leave` exits or returns, and never unwinds.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        checked(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
