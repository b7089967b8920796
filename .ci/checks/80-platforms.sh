#!/usr/bin/env bash
# The crates compile with the oldest Rust that they name, and type-check for macOS and Windows. The
# games and the bots also do for WebAssembly.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

OLDEST=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
# Pinned, because a target's library fits only the compiler of its own version.
CROSS=1.96.0
OTHERS=(aarch64-apple-darwin x86_64-pc-windows-msvc)
WASM=wasm32-unknown-unknown
export CARGO_TARGET_DIR=$TARGET/platforms

# Installs the Rust version $1 with the libraries of the targets that follow, first on the PATH.
use_rust() {
    local version=$1 home=$TARGET/ci-rust-$1
    shift
    if command -v micromamba > /dev/null; then
        [ -x "$home/bin/cargo" ] ||
            micromamba create --yes --quiet --prefix "$home" --channel conda-forge \
                "rust=$version" "${@/#/rust-std-}"
        PATH=$home/bin:$PATH
    else
        rustup toolchain install "$version" --profile minimal "${@/#/--target=}"
        PATH=$(dirname "$(rustup which --toolchain "$version" cargo)"):$PATH
    fi
    rustc --version | grep -F "rustc $version"
}

use_rust "$OLDEST"
cargo check --locked --quiet --all-targets

use_rust "$CROSS" "${OTHERS[@]}" "$WASM"
for other in "${OTHERS[@]}"; do
    cargo check --locked --quiet --all-targets --target "$other"
    echo "$other type-checks"
done

cargo build --locked --quiet --package fogbench-games --package fogbench-bots --target "$WASM"
# There the system's parts compile, but fail when they are called.
if grep -rnE 'std::(fs|process|time|thread)\b' --include '*.rs' games/src bots/shipped; then
    echo "the games and the bots may use no files, processes, clock or threads" >&2
    exit 1
fi
