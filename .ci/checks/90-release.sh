#!/usr/bin/env bash
# The package installs and plays in an empty folder, and the published tournament still repeats.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

PUBLISHED=$PWD/results/published

# Not verified here, because the install below builds the same files.
cargo package --locked --allow-dirty --no-verify --quiet --target-dir "$SCRATCH/packed"
tar -xzf "$SCRATCH"/packed/package/fogbench-*.crate -C "$SCRATCH"
cargo install --locked --quiet --path "$SCRATCH"/fogbench-*/ --root "$SCRATCH/installed" \
    --target-dir "$TARGET"
export PATH="$SCRATCH/installed/bin:$PATH"

mkdir "$SCRATCH/empty"
cd "$SCRATCH/empty"
fogbench tourney
grep -q '^torpedo,.*,posterior,' results/*/standings.csv
grep -q '^lap,1,entropy,' results/*/standings.csv

fogbench tourney --config "$PUBLISHED/run.toml" --quiet --out again
diff --recursive --exclude timing.csv --exclude report.html --exclude .lock \
    --ignore-matching-lines '^commit = ' "$PUBLISHED" again
