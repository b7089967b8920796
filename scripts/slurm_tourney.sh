#!/usr/bin/env bash
# Submits a fogbench tourney to Slurm: a job array of shards, and a merge that waits for it.
set -euo pipefail

usage() {
    cat << END
usage: $0 SHARDS DIR [OPTION...]

Plays \`fogbench tourney OPTION...\` in SHARDS array tasks and merges them in DIR, which all nodes
must share. Submit the same command again to finish what a time limit has cut short.

environment:
  FOGBENCH       the program (default: fogbench)
  SLURM_OPTIONS  for sbatch, as in "--partition=long --time=8:00:00 --cpus-per-task=16"
  ONLY           the shards to submit, as in 1,4-7 or 0-999%50 (default: all)

example: $0 100 results/big --game classic --rounds 100000000 --summary-only
END
}

if [[ ${1:-} == -h || ${1:-} == --help ]]; then
    usage
    exit 0
elif [[ $# -lt 2 || ! $1 =~ ^[1-9][0-9]{0,6}$ || $2 == -* ]]; then
    usage >&2
    exit 2
fi
shards=$1 out=${2%/}
shift 2
if ! program=$(command -v "${FOGBENCH:-fogbench}"); then
    echo "error: cannot find the program ${FOGBENCH:-fogbench}; name it in FOGBENCH" >&2
    exit 2
fi
read -ra slurm_options <<< "${SLURM_OPTIONS:-}"
logs=$out-logs
mkdir -p "$logs"

# Submits the command in $1 with the options that follow, and prints the job's number.
submit() {
    printf '#!/usr/bin/env bash\nexec %s\n' "$1" |
        sbatch --parsable --requeue --open-mode=append "${@:2}" "${slurm_options[@]}" |
        cut -d ';' -f 1
}

# The count is spelled out, because Slurm's own changes when only some tasks are submitted.
play="$(printf '%q ' "$program" tourney "$@" --out "$out") --shard \$SLURM_ARRAY_TASK_ID/$shards"
array=$(submit "$play" --job-name=fogbench --array="${ONLY:-0-$((shards - 1))}" \
    --output="${logs//%/%%}/shard-%a.log")

merge=$(printf '%q ' "$program" merge "$out")
[[ " $* " != *" --keep-going "* ]] || merge+=--keep-going
# After any ending: with `afterok` one failed task would leave the merge pending for ever, whereas
# `merge` names the shards that are lacking.
job=$(submit "$merge" --job-name=fogbench-merge --dependency="afterany:$array" \
    --output="${logs//%/%%}/merge.log")
echo "Job $array plays the shards, and job $job merges them; see $logs/merge.log"
