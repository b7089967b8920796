//! The tests from outside the crate. They are one program, because each further one would compile
//! the generic code again. `cargo test --test main lap::` runs one folder.

mod battleship;
mod common;
mod defaults;
mod durable;
mod exact;
mod harness;
mod lap;
mod library;
mod outside;
mod release;
mod series;
mod show;
mod stats;
mod study;
mod web;
