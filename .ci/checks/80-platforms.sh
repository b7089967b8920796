#!/usr/bin/env bash
# The crates compile with the oldest Rust that they name, and type-check for macOS and Windows.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

OLDEST=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
export CARGO_TARGET_DIR=$TARGET/platforms

use_rust "$OLDEST"
cargo check --locked --quiet --all-targets

use_cross_rust
for other in "${OTHER_SYSTEMS[@]}"; do
    cargo check --locked --quiet --all-targets --target "$other"
    echo "$other type-checks"
done

# In WebAssembly the system's parts compile, but fail when they are called.
if grep -rnE 'std::(fs|process|time|thread)\b' --include '*.rs' games/src bots/shipped web/src; then
    echo "the games, the bots and the page may use no files, processes, clock or threads" >&2
    exit 1
fi
