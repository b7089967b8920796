//! The page's function and its server. tests/page has the tests that need a browser.

mod function;
mod server;
