#!/usr/bin/env bash
# The wheel, in a clean environment outside the checkout: its tests, its stubs, and the examples.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

ROOT=$PWD
RELEASED=$ROOT/tests/fixtures/c688289-docs
# On a busy machine, NumPy's threads mostly wait for each other.
export PYTHONDONTWRITEBYTECODE=1 OPENBLAS_NUM_THREADS=1
begin_with_wheel

echo "-- Without the extras"
pip install --quiet --disable-pip-version-check "$WHEEL"
fogbench tourney --quiet | grep posterior
python "$ROOT/examples/python/lap_bot.py" | tee lap.txt
awk '{ exit !($1 == $3 && $6 <= 14.5) }' lap.txt

echo "-- With them"
pip install --quiet --disable-pip-version-check "${WHEEL}[gym,pettingzoo,tune,pandas,llm]" pytest mypy pandas-stubs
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
pip install --quiet --disable-pip-version-check popgym
python "$ROOT/examples/python/popgym_baseline.py" 300 posterior | tee popgym.txt
awk '{ exit !($3 > 12 && $3 <= 45.5) }' popgym.txt

# Those that are still the same have just been run.
for example in lap_bot tune_heuristic network; do
    example=examples/python/$example.py
    cmp --quiet "$ROOT/$example" "$RELEASED/$example" || python "$RELEASED/$example"
done
