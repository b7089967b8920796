#!/usr/bin/env bash
# Every test marked #[ignore]: the long ones, and the check that no shipped bot lacks a baseline.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

cargo test --locked --tests --no-fail-fast -- --ignored
