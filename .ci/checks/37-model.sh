#!/usr/bin/env bash
# A real, tiny language model plays both games through a real llama.cpp server, and is graded.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

ROOT=$PWD
command -v micromamba > /dev/null || { echo "install micromamba, for llama.cpp" >&2 && exit 1; }
begin_with_wheel
pip install --quiet --disable-pip-version-check "${WHEEL}[llm]" gguf huggingface_hub safetensors
micromamba create --quiet --yes --prefix "$SCRATCH/llama" --channel conda-forge 'llama.cpp=*=cpu*'
HF_HUB_DISABLE_PROGRESS_BARS=1 python "$ROOT/.ci/to_gguf.py" "$SCRATCH/model.gguf"

# One thread, since more wait for each other on a busy machine. The system chooses the port.
"$SCRATCH/llama/bin/llama-server" --model "$SCRATCH/model.gguf" --host 127.0.0.1 --port 0 \
    --threads 1 --parallel 1 --ctx-size 2048 --seed 1 --offline --no-ui > server.log 2>&1 &
server=$!
trap 'kill "$server" || true; rm -rf "$SCRATCH"' EXIT
for _ in {1..120}; do
    url=$(grep -o 'server is listening on http://[0-9.:]*' server.log | grep -o 'http.*') && break
    sleep 0.5
done
[ -n "$url" ] || { cat server.log && exit 1; }

unset OPENAI_API_KEY
model="exec:fogbench-llm --model smollm2 --base-url $url/v1 --cache '$SCRATCH/cache' --concurrency 1"
# One hunt of each game, as a move takes two seconds.
for game in torpedo lap:size=4x4; do
    run=${game%:*}
    fogbench boards --game "$game" -n 1 --seed 1 > "$run.txt"
    fogbench solo --game "$game" --boards "$run.txt" --seed 1 --each-hunt --quiet --out "$run" \
        --bot "schema=$model --schema" --bot "free=$model --max-tokens 48"
    cut -d , -f 1-7 "$run/hunts.csv"
    fogbench analyse "$run" --game "$game" --bot schema --seed 1 --quiet --out "graded-$run"
    grep -q ,lost_all, "graded-$run/grades.csv"
done
# Kept to the open cells, any model sinks the fleet.
grep -q ',schema,.*,solved,' torpedo/hunts.csv
grep -q ,schema,illegal,0 torpedo/usage.csv
