//! Turns a strategy's panic into an error, so that one bad bot cannot end a run.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};

use crate::{Error, Result};

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    static PLACE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs `work`, and returns its panic as an error. The caller must throw away whatever `work` may
/// have left half changed.
#[inline]
pub fn guard<T>(work: impl FnOnce() -> T) -> Result<T> {
    let was_guarded = set_guarded(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    set_guarded(was_guarded);
    result.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| payload.downcast_ref::<&str>().copied());
        let place = PLACE.take();
        Error::new(format!("panicked{place}: {}", text.unwrap_or("no message")))
    })
}

/// Not generic, so that it is optimised with this crate. It returns the earlier value.
#[inline(never)]
fn set_guarded(is_guarded: bool) -> bool {
    IS_GUARDED.replace(is_guarded)
}

/// For a panic hook: whether [`guard`] will report this panic. If so, it will name the place too.
pub fn hand_over(panic: &PanicHookInfo<'_>) -> bool {
    if let Some(place) = panic.location().filter(|_| IS_GUARDED.get()) {
        PLACE.set(format!(" at {}:{}", place.file(), place.line()));
    }
    IS_GUARDED.get()
}
