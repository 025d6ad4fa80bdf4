//! kubemodel's validator as a WebAssembly module, for the npm package.
//!
//! The host writes a request into the buffer that [`reserve`] gives, calls [`answer`], and reads
//! the reply from [`reply`]. Both are text, which `engine.rs` describes. Each value in a request
//! is parsed, paired with a schema from `schemas.rs` and given to `kubemodel-check`, and
//! `issue.rs` writes what that finds. This crate knows nothing of Kubernetes itself.

mod engine;
mod issue;
mod schemas;

use std::cell::RefCell;

use crate::engine::Engine;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static ENGINE: RefCell<Engine> = RefCell::default();
}

/// Makes room for a request of up to `capacity` bytes, and tells where.
#[expect(unsafe_code, reason = "the host calls it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn reserve(capacity: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(capacity, 0);
        buffer.as_mut_ptr()
    })
}

/// Answers the request in the first `length` bytes of the buffer, and tells the reply's length.
#[expect(unsafe_code, reason = "the host calls it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn answer(length: usize) -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.truncate(length);
        // The host's encoder writes nothing but UTF-8.
        let request = str::from_utf8(buffer).unwrap_or_default();
        *buffer = ENGINE
            .with_borrow_mut(|engine| engine.answer(request))
            .into_bytes();
        buffer.len()
    })
}

/// Tells where the last reply is.
#[expect(unsafe_code, reason = "the host calls it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn reply() -> *const u8 {
    BUFFER.with_borrow(|buffer| buffer.as_ptr())
}
