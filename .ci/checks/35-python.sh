#!/usr/bin/env bash
# The wheel, in a clean environment outside the checkout: its tests, its stubs, and the examples.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

ROOT=$PWD
RELEASED=$ROOT/tests/fixtures/c688289-docs
pip_install pip
export CARGO_TARGET_DIR=$TARGET/python PYTHONDONTWRITEBYTECODE=1

# From a git URL, as a user would.
pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir "$SCRATCH/wheel" "git+$(commit_copy)"
wheel=$(echo "$SCRATCH"/wheel/fogbench-*-abi3-*.whl)

python3 -m venv "$SCRATCH/clean"
export PATH=$SCRATCH/clean/bin:$PATH
mkdir "$SCRATCH/empty"
cd "$SCRATCH/empty"

echo "-- Without the extras"
pip install --quiet --disable-pip-version-check "$wheel"
fogbench tourney --quiet | grep posterior
python "$ROOT/examples/python/lap_bot.py" | tee lap.txt
awk '{ exit !($1 == $3 && $6 <= 14.5) }' lap.txt

echo "-- With them"
pip install --quiet --disable-pip-version-check "${wheel}[gym,pettingzoo,tune,pandas]" pytest mypy pandas-stubs
pytest --quiet -p no:cacheprovider "$ROOT/bindings/python/tests"
python -m mypy.stubtest fogbench._core --mypy-config-file "$ROOT/pyproject.toml"

echo "-- The examples of the manual, and of the last release's"
for page in "$ROOT"/README.md "$ROOT"/docs/{guide,reference}/*.md "$RELEASED"/python/*.md; do
    awk '/^```/ { inside = /python/; next } inside' "$page" > page.py
    (cd "$(mktemp -d -p "$SCRATCH")" && python "$SCRATCH/empty/page.py" < /dev/null)
done
python "$ROOT/examples/python/tune_heuristic.py" | tee tuned.txt
awk '/^best/ { best = $3 } /^default/ { exit !(best < $3 - 2) }' tuned.txt
python "$ROOT/examples/python/network.py" | tee network.txt
awk '/^network/ { shots = $6 } END { exit !(shots > 0 && shots <= 24.0) }' network.txt

# Those that are still the same have just been run.
for example in lap_bot tune_heuristic network; do
    example=examples/python/$example.py
    cmp --quiet "$ROOT/$example" "$RELEASED/$example" || python "$RELEASED/$example"
done
