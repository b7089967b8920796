//! The function as WebAssembly exports it. A request and then its reply lie in one buffer.
// Only to give the exports their names.
#![allow(unsafe_code)]

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Gives the buffer this `length`, and returns where it is.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the request by its reply, and returns the length of that.
#[unsafe(no_mangle)]
extern "C" fn answer() -> usize {
    let reply = crate::answer(&BUFFER.take()).into_bytes();
    let length = reply.len();
    BUFFER.set(reply);
    length
}
