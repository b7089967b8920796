#!/usr/bin/env bash
# No shipped bot lacks a baseline, and none has become weaker. Pass --slow to add the slow ones.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

cargo test --lib --locked -- --ignored every_shipped_strategy_has_its_rows | tee "$SCRATCH/rows"
# A filter that matches no test would pass as well.
grep -q '1 passed' "$SCRATCH/rows"

build_release
fogbench gate "$@"
