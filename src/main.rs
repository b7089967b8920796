//! The `fogbench` command.

fn main() {}
