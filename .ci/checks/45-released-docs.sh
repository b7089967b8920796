#!/usr/bin/env bash
# The commands and the Rust programs in the last release's manual still work. Its Rust snippets are
# doctests, and 35-python.sh runs its Python.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

command -v python3 > /dev/null || apt_install python3
command -v bwrap > /dev/null || apt_install bubblewrap
command -v cc > /dev/null || apt_install gcc libc6-dev
build_release
ROOT=$PWD
RELEASED=$ROOT/tests/fixtures/c688289-docs

# A comparison may end in any verdict. What takes long need only start: it is refused at once, or not.
fogbench() {
    local code=0
    timeout --kill-after 40 "$patience" fogbench "$@" > "$SCRATCH/said" 2> "$SCRATCH/told" || code=$?
    case $1:$code in
        *:0 | *:124 | compare:[13]) cat "$SCRATCH/said" ;;
        *) echo "exit code $code from: fogbench $*" | cat - "$SCRATCH/told" >&2 && return 1 ;;
    esac
}

for page in "$RELEASED"/commands/*.txt; do
    echo "-- $(basename "$page" .txt)"
    cd "$(mktemp -d -p "$SCRATCH")"
    cp -R "$ROOT/bots" "$RELEASED/examples" .
    patience=$([[ $page == */findings.txt ]] && echo 1 || echo 15)
    # shellcheck source=/dev/null
    source "$page" < /dev/null > /dev/null
done

echo "-- The examples, as a crate of one's own"
cd "$ROOT"
cargo new --quiet "$SCRATCH/released"
cp "$RELEASED"/examples/own_bots/*.rs "$SCRATCH/released/src/"
install -D "$RELEASED/examples/mastermind.rs" "$SCRATCH/released/src/bin/released-mastermind.rs"
cp Cargo.lock "$SCRATCH/released/"
cargo add --quiet --manifest-path "$SCRATCH/released/Cargo.toml" --path .
build_beside "$SCRATCH/released"
cd "$SCRATCH"
"$TARGET/debug/released" tourney --bot neighbour --bot density --rounds 100 | grep neighbour
"$TARGET/debug/released-mastermind" tourney --game mastermind --rounds 10 | grep consistent
