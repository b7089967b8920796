//! The page of [fogbench](https://docs.rs/fogbench), and the one function that it talks to. Depend on
//! `fogbench`: all of this may change in any release.
//!
//! `fogbench web` calls the function for each request, and the static site has it as WebAssembly.

mod advice;
mod files;
mod game;
mod offered;
#[doc(hidden)]
pub mod pictured;
mod request;
mod review;
mod rival;
mod table;
#[cfg(target_arch = "wasm32")]
mod wasm;

use fogbench_games::{Error, Flaw, Result, bail, guard};
use serde_json::{Value, json};

pub use files::file;

/// The most bytes in a request. The largest is a review's, with the boards that it has sampled.
pub const REQUEST_BYTES: usize = 1 << 20;

/// The reply to a `request`, both in JSON: `{"ok": ...}` or `{"error": ...}`. It follows from the
/// request alone.
pub fn answer(request: &[u8]) -> String {
    let reply = match guard(|| try_answer(request)).flatten() {
        Ok(reply) => json!({ "ok": reply }),
        Err(error) => {
            let flaw = error.findings::<Flaw>();
            let cells = flaw.iter().flat_map(|flaw| &flaw.cells);
            json!({ "error": {
                "kind": flaw.map(|flaw| flaw.kind),
                "cells": Vec::from_iter(cells.map(|cell| [cell.x(), cell.y()])),
                "message": error.to_string(),
            }})
        }
    };
    reply.to_string()
}

fn try_answer(request: &[u8]) -> Result<Value> {
    if request.len() > REQUEST_BYTES {
        bail!("a request has at most {REQUEST_BYTES} bytes");
    }
    let request = serde_json::from_slice(request);
    let unread = |error| Error::new(format!("the request cannot be read: {error}"));
    game::answer(request.map_err(unread)?)
}

/// Gives an error this `kind` of flaw, in place of any that it has.
fn flawed(kind: &'static str) -> impl Fn(Error) -> Error {
    move |error| error.with_flaw(kind, &[])
}
