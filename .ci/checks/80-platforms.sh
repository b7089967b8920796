#!/usr/bin/env bash
# The crate compiles with the oldest Rust that it names, and type-checks for macOS and Windows.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

OLDEST=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
# Pinned, because a target's library fits only the compiler of its own version.
CROSS=1.96.0
OTHERS=(aarch64-apple-darwin x86_64-pc-windows-msvc)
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

use_rust "$CROSS" "${OTHERS[@]}"
for other in "${OTHERS[@]}"; do
    cargo check --locked --quiet --all-targets --target "$other"
    echo "$other type-checks"
done
