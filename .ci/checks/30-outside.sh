#!/usr/bin/env bash
# The three ways to enter a bot, each as its guide gives it, and the third game.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

command -v python3 > /dev/null || apt_install python3
export CARGO_TARGET_DIR=$TARGET PYTHONDONTWRITEBYTECODE=1

# Runs a command into a new folder, and checks that the bot $1 has a row in its table.
ranks() {
    local out
    out=$(mktemp -d -p "$SCRATCH")
    "${@:2}" --quiet --out "$out"
    grep -qs ",$1," "$out/standings.csv" "$out/solo.csv"
}

echo "-- One file in bots/"
mkdir "$SCRATCH/clone"
git ls-files -z | xargs -0 cp --parents -t "$SCRATCH/clone"
cp examples/own_bots/neighbour.rs "$SCRATCH/clone/bots/local/"
sed -i 's|// neighbour,|neighbour,|' "$SCRATCH/clone/bots/local/mod.rs"
# Any shipped bot must compile there too. The frozen ones are no bots to copy.
for bot in bots/shipped/*/*.rs; do
    name=$(basename "$(dirname "$bot")")_$(basename "$bot" .rs)
    [[ $name == *_mod || $name == *_frozen ]] && continue
    cp "$bot" "$SCRATCH/clone/bots/local/$name.rs"
    sed -i "s|^local_bots! {|& $name,|" "$SCRATCH/clone/bots/local/mod.rs"
done
# Under another name, so that it does not replace the real binary in the shared target folder.
printf '\n[[bin]]\nname = "fogbench-clone"\npath = "src/main.rs"\n' >> "$SCRATCH/clone/Cargo.toml"
build_beside "$SCRATCH/clone" --bin fogbench-clone
fogbench=$TARGET/debug/fogbench-clone
ranks neighbour "$fogbench" tourney --bot neighbour --bot random --rounds 100

echo "-- Any program"
for bot in hunter surveyor mimic; do
    "$fogbench" check --bot "exec:python3 bots/python/$bot.py" | tee "$SCRATCH/check"
    grep -q 'ok    repeats' "$SCRATCH/check"
    grep -q '10 solved' "$SCRATCH/check"
done
ranks mine "$fogbench" tourney --bot 'mine=exec:python3 bots/python/hunter.py' \
    --bot 'exec:python3 bots/python/mimic.py' --bot density --rounds 20
ranks mine "$fogbench" tourney --game lap:size=6x6 --bot 'mine=exec:python3 bots/python/surveyor.py' \
    --bot gambler --rounds 3
ranks hunter:stride=2 "$fogbench" tourney --config examples/tournament.toml --rounds 10
# A bot that gives a preset as its game is told the right name.
echo '{"type":"hello","game":"battleship"}' |
    PYTHONPATH=bots/python python3 -c 'import fogbot; fogbot.run("t", choose=min, game="torpedo")' |
    grep -F 'game=\"battleship\"'

echo "-- A crate of one's own"
cargo new --quiet "$SCRATCH/my-bots"
cp examples/own_bots/*.rs "$SCRATCH/my-bots/src/"
cp Cargo.lock "$SCRATCH/my-bots/"
cargo add --quiet --manifest-path "$SCRATCH/my-bots/Cargo.toml" --path .
build_beside "$SCRATCH/my-bots"
ranks neighbour:reach=2 "$TARGET/debug/my-bots" tourney --bot 'neighbour:reach=1|2' --rounds 100

echo "-- A third game"
build_beside . --example mastermind
mastermind=$TARGET/debug/examples/mastermind
game=(--game mastermind:pegs=3)
ranks consistent "$mastermind" tourney "${game[@]}" --rounds 20
ranks consistent "$mastermind" solo "${game[@]}" --rounds 20
"$mastermind" compare "${game[@]}" --bot consistent --bot random
gate=("$mastermind" gate --baseline "$SCRATCH/baseline.csv")
"${gate[@]}" "${game[@]}" --update --rounds 100
"${gate[@]}" "${game[@]}"
# A game with no forms of its own goes through the protocol as text.
for spec in consistent "exec:'$mastermind' serve consistent"; do
    "$mastermind" solo "${game[@]}" --bot "bot=$spec" --rounds 20 --seed 1 --each-hunt --quiet \
        --out "$SCRATCH/hunts-${spec%%:*}"
done
cmp "$SCRATCH"/hunts-{consistent,exec}/hunts.csv
