#!/usr/bin/env bash
# The long LAP tests: the draw under all rules, the largest games and the 8x8 count.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

cargo test --locked --quiet --test lap -- --ignored
