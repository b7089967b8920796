#!/usr/bin/env bash
# The packaged crates and a git URL each install and play in an empty folder, and the published
# tournament still repeats.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

PUBLISHED=$PWD/results/published

# Not verified here, because the install below builds the same files.
cargo package --workspace --locked --allow-dirty --no-verify --quiet --target-dir "$SCRATCH/packed"
for crate in "$SCRATCH"/packed/package/*.crate; do
    name=$(basename "$crate")
    mkdir "$SCRATCH/${name%-*}"
    tar -xzf "$crate" --strip-components 1 -C "$SCRATCH/${name%-*}"
    test -s "$SCRATCH/${name%-*}/LICENSE"
done
cp Cargo.lock "$SCRATCH/fogbench/"
# Unoptimised, since two more release builds would add ten minutes and test nothing more.
cargo install --debug --quiet --path "$SCRATCH/fogbench" --root "$SCRATCH/packaged" --target-dir "$TARGET" \
    --locked --config "patch.crates-io.fogbench-games.path='$SCRATCH/fogbench-games'" \
    --config "patch.crates-io.fogbench-bots.path='$SCRATCH/fogbench-bots'" \
    --config "patch.crates-io.fogbench-web.path='$SCRATCH/fogbench-web'"
cargo install --debug --quiet --git "$(commit_copy)" --root "$SCRATCH/cloned" \
    --target-dir "$TARGET" --locked
build_release

mkdir "$SCRATCH/empty"
cd "$SCRATCH/empty"
for install in packaged cloned; do
    "$SCRATCH/$install/bin/fogbench" tourney --rounds 20 --out "$install"
    grep -q '^torpedo,.*,posterior,' "$install/standings.csv"
    grep -q '^lap,.*,entropy,' "$install/standings.csv"
done

fogbench tourney --config "$PUBLISHED/run.toml" --quiet --out again
diff --recursive --exclude timing.csv --exclude report.html --exclude .lock \
    --ignore-matching-lines '^commit = ' "$PUBLISHED" again
