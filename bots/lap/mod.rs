//! The list of LAP strategies.

strategies! { fogbench::lap::Lap:
}
