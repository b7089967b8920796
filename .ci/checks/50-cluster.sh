#!/usr/bin/env bash
# A tourney on two real Dask workers, one of which is killed in mid-shard, and one on the driver's
# own local cluster: both must give the bytes of a plain run. Everything listens on loopback only.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

command -v pgrep > /dev/null || apt_install procps
pip_install distributed
build_release
driver=$PWD/scripts/dask_tourney.py
cd "$SCRATCH"

started=()
end_all() {
    kill -KILL "${started[@]}" 2> /dev/null || true
    wait 2> /dev/null
    rm -rf "$SCRATCH"
}
trap end_all EXIT

fail() {
    tail -n 20 ./*.log >&2
    echo "error: $1" >&2
    exit 1
}

# Runs a command until it succeeds, for five minutes at most.
await() {
    local deadline=$((SECONDS + 300))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.05
    done
}

same_as_plain() {
    diff -rq -x timing.csv -x report.html -x shards plain "$1" || fail "$1 differs from a plain run"
}

mkdir bin home first second
ln -s "$(command -v fogbench)" bin/fogbench
cat > home/run-me.toml << 'END'
games = ["classic", "torpedo"]
bots = ["random", "parity", "sly=density:hider=edges"]
rounds = 30000
seed = 6
END
fogbench tourney --config home/run-me.toml --out plain > plain.log 2>&1 || fail "the plain run failed"

loopback=(--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0)
dask scheduler "${loopback[@]}" --port 0 --scheduler-file scheduler.json > scheduler.log 2>&1 &
started+=($!)
await grep -qs 'tcp://' scheduler.json
address=$(grep -om 1 'tcp://[0-9.:]*' scheduler.json)

# Each in a folder of its own, where it finds neither the config nor the run folder.
for name in first second; do
    env -C "$name" dask worker "$address" "${loopback[@]}" --nthreads 1 --no-nanny \
        --local-directory . > "$name.log" 2>&1 &
    started+=($!)
    await grep -qs 'Registered to' "$name.log"
done
victim=$!

env -C home timeout 600 python3 "$driver" --scheduler "$address" --shards 24 --out ../cluster \
    --fogbench ../bin/fogbench --send run-me.toml -- --config run-me.toml > driver.log 2>&1 &
driving=$!
started+=("$driving")

# Freezing the victim's shard first makes sure that the kill lands in the middle of one.
freeze_a_shard() {
    kill -0 "$driving" || fail "the run ended before a worker could be killed"
    shard=$(pgrep -P "$victim" -x fogbench) && kill -STOP "$shard" 2> /dev/null && sleep 0.2 &&
        kill -0 "$shard" 2> /dev/null
}
await grep -qs 'shards are done' driver.log
await freeze_a_shard
kill -KILL "$shard" "$victim"
wait "$driving" || fail "the driver failed"
grep -q 'Remove worker' scheduler.log || fail "the scheduler lost no worker"
same_as_plain cluster

# A second start plays only what is missing, here on a local cluster, and refuses other settings.
rm -r cluster/shards/{0,17}-of-24 cluster/*.csv
again=(env -C home timeout 600 python3 "$driver" --shards 24 --out ../cluster -- --config run-me.toml)
"${again[@]}" --seed 7 > changed.log 2>&1 && fail "another seed was accepted"
grep -q 'seed. is 7' changed.log || fail "the changed seed was not named"
"${again[@]}" > local.log 2>&1 || fail "the driver failed on a local cluster"
[ "$(grep -c 'shards are done' local.log)" = 2 ] || fail "finished shards were played again"
same_as_plain cluster
echo "Dask: the bytes of a plain run, with one of two workers killed"
