#!/usr/bin/env bash
# A tourney on two real Dask workers, one of which is killed in mid-shard, and one on the driver's
# own local cluster: both must give the bytes of a plain run. Everything listens on loopback only.
# Then the troubles of a cluster, and the Slurm script against a stand-in for sbatch.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

command -v pgrep > /dev/null || apt_install procps
pip_install distributed
build_release
driver=$PWD/scripts/dask_tourney.py slurm=$PWD/scripts/slurm_tourney.sh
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

mkdir bin home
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
scheduler=$!
started+=("$scheduler")
await grep -qs 'tcp://' scheduler.json
address=$(grep -om 1 'tcp://[0-9.:]*' scheduler.json)

# Each in a folder of its own, where it finds neither the config nor the run folder.
start_worker() {
    mkdir "$1"
    env -C "$1" dask worker "$address" "${loopback[@]}" --nthreads 1 --no-nanny \
        --local-directory . "${@:2}" > "$1.log" 2>&1 &
    started+=($!)
    await grep -qs 'Registered to' "$1.log"
}
start_worker first
survivor=$!
start_worker second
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

# A bot that breaks in every hunt, which its config forgives.
cat > home/broken.sh << 'END'
read -r _ && echo '{"name":"broken"}'
while read -r _; do echo '{"error":"no"}'; done
END
cat > home/lenient.toml << 'END'
games = ["torpedo"]
bots = ["random", "broken=exec:sh broken.sh"]
rounds = 2
keep_going = true
END
shared=(python3 "$driver" --scheduler "$address" --shards 2)
env -C home timeout 600 "${shared[@]}" --out ../lenient --send lenient.toml --send broken.sh \
    -- --config lenient.toml > lenient.log 2>&1 || fail "Dask lost the config's keep_going"
grep -q 'add --seed' lenient.log || fail "the seed that the shards share was not printed"

# Starts a run that would take days, and waits until the worker plays it.
start_endless() {
    timeout 120 "${shared[@]}" --out "$1" -- --game russian --bot posterior --bot random \
        --rounds 100000000 > "$1.log" 2>&1 &
    driving=$!
    started+=("$driving")
    await is_playing
}
is_playing() { pgrep -P "$survivor" -f -- '--shard [01]/2 ' > /dev/null; }
is_idle() { ! is_playing; }

# The driver must end with the exit code $2, and with the words $3 but no traceback in $1.log.
ends_with() {
    local code=0
    wait "$driving" || code=$?
    if [ "$code" != "$2" ] || ! grep -q "$3" "$1.log" || grep -q Traceback "$1.log"; then
        fail "$1: expected exit code $2 and '$3', but got $code"
    fi
}

start_endless interrupted
kill -INT "$(pgrep -P "$driving")"
ends_with interrupted 130 Interrupted
await is_idle

# This worker only says that it has another Python. It joins late, and is there for the next run.
start_endless joined
start_worker odd --preload 'import distributed.versions as v
v.get_system_info = lambda: {"python": "3.1.0.final.0"}'
odd=$!
ends_with joined 2 'has Python 3.1, but'
timeout 120 "${shared[@]}" --out refused > refused.log 2>&1 &
driving=$!
ends_with refused 2 'has Python 3.1, but'
kill -TERM "$odd"
wait "$odd" || true
await is_idle

start_endless lost
shard=$(pgrep -P "$survivor" -x fogbench)
kill -KILL "$scheduler"
ends_with lost 2 'lost the scheduler'
is_gone() { ! grep -qsE '^State:\s+[^Z[:space:]]' "/proc/$1/status"; }
await is_gone "$shard"
echo "Dask: Ctrl-C, another Python and a lost scheduler each end the run and its shards"

# It notes its options, a word a line, and runs the job at once as the only task of its array.
cat > bin/sbatch << 'END'
#!/usr/bin/env bash
printf '%s\n' "$@" >> sbatch.log
SLURM_ARRAY_TASK_ID=0 bash >&2 && echo 71
END
chmod +x bin/sbatch
submit() {
    PATH=$SCRATCH/bin:$PATH SLURM_OPTIONS=$1 env -C home bash "$slurm" 1 ../slurm \
        --config lenient.toml > slurm.log 2>&1
}
submit "--comment='not closed" && fail "an open quote was accepted"
submit "--dependency=afterok:5 --comment='two  words'" || fail "Slurm lost the config's keep_going"
[ "$(grep -cx -e '--comment=two  words' home/sbatch.log)" = 2 ] || fail "quoted words were split"
[ "$(tail -n 1 home/sbatch.log)" = --dependency=afterany:71 ] || fail "the merge does not wait"
echo "Slurm: quotes, --dependency and keep_going arrive"

# ENOLCK is what NFS without lockd says, and 524 what Cray's DVS does.
for code in ENOLCK 524; do
    printf '#include <errno.h>\nint flock(int file, int how) { errno = %s; return -1; }\n' "$code" |
        cc -shared -fPIC -x c -o no-locks.so -
    LD_PRELOAD=$PWD/no-locks.so fogbench tourney --game torpedo --rounds 2 --shard 0/1 \
        --out "locks-$code" > locks.log 2>&1 || fail "a run was refused where flock fails with $code"
done
echo "A disk without locks is no obstacle"
