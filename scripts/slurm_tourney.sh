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
# xargs reads quotes as a shell does, but runs nothing that stands in them.
if ! words=$(xargs printf '%s\n' <<< "${SLURM_OPTIONS:-}" 2> /dev/null); then
    echo "error: a quote in SLURM_OPTIONS is not closed" >&2
    exit 2
fi
slurm_options=()
[[ -z $words ]] || mapfile -t slurm_options <<< "$words"
if grep -qE '^(--array(=|$)|-a)' <<< "$words"; then
    echo "error: leave --array out of SLURM_OPTIONS, and name the shards in ONLY" >&2
    exit 2
fi
logs=$out-logs
mkdir -p "$logs"

# Submits the command in $1 with the options that follow, and prints the job's number. The last of
# equal options wins, so the user's can replace all but $2.
submit() {
    printf '#!/usr/bin/env bash\nexec %s\n' "$1" |
        sbatch --parsable --requeue --open-mode=append "${@:3}" "${slurm_options[@]}" "$2" |
        cut -d ';' -f 1
}

# The count is spelled out, because Slurm's own changes when only some tasks are submitted.
play="$(printf '%q ' "$program" tourney "$@" --out "$out") --shard \$SLURM_ARRAY_TASK_ID/$shards"
array=$(submit "$play" --array="${ONLY:-0-$((shards - 1))}" --job-name=fogbench \
    --output="${logs//%/%%}/shard-%a.log")

# The merge needs the options that say whether a broken bot is forgiven.
merge=("$program" merge "$out")
while (($#)); do
    case $1 in
        --keep-going | --config=*) merge+=("$1") ;;
        --config) merge+=("${@:1:2}") ;;
    esac
    shift
done
# After any ending: with `afterok` one failed task would leave the merge pending for ever, whereas
# `merge` names the shards that are lacking. Through them it also waits for the user's --dependency.
job=$(submit "$(printf '%q ' "${merge[@]}")" --dependency="afterany:$array" --job-name=fogbench-merge \
    --output="${logs//%/%%}/merge.log")
echo "Job $array plays the shards, and job $job merges them; see $logs/merge.log"
