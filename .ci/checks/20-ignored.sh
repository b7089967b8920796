#!/usr/bin/env bash
# Every test marked #[ignore]: the long ones, those that need more than Rust, and the check that
# no shipped bot lacks a baseline.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

command -v python3 > /dev/null || apt_install python3
command -v bwrap > /dev/null || apt_install bubblewrap
command -v node > /dev/null || apt_install nodejs
command -v javac > /dev/null || apt_install default-jdk-headless
command -v cc > /dev/null || apt_install gcc libc6-dev

# The library's simulations save more by being optimised than that costs.
cargo test --locked --lib --no-fail-fast --config profile.dev.package.fogbench.opt-level=2 -- --ignored
cargo test --locked --bins --test '*' --no-fail-fast -- --ignored
