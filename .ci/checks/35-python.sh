#!/usr/bin/env bash
# The wheel, in a clean environment outside the checkout: its tests, its stubs, and the examples.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

ROOT=$PWD
pip_install pip
export CARGO_TARGET_DIR=$TARGET/python PYTHONDONTWRITEBYTECODE=1

# From a git URL, as a user would. The copy holds what is not committed yet.
COPY=$SCRATCH/copy
mkdir "$COPY"
git ls-files -z | xargs -0 cp --parents -t "$COPY"
git -C "$COPY" init --quiet
git -C "$COPY" add .
git -C "$COPY" -c user.name=ci -c user.email=ci@localhost commit --quiet -m copy
pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir "$SCRATCH/wheel" "git+file://$COPY"
wheel=$(echo "$SCRATCH"/wheel/fogbench-*-abi3-*.whl)

python3 -m venv "$SCRATCH/clean"
export PATH=$SCRATCH/clean/bin:$PATH
mkdir "$SCRATCH/empty"
cd "$SCRATCH/empty"

echo "-- Without the extras"
pip install --quiet --disable-pip-version-check "$wheel"
fogbench count --game torpedo | grep 27552184
python "$ROOT/examples/python/lap_bot.py" | tee lap.txt
awk '{ exit !($1 == $3 && $6 <= 14.5) }' lap.txt

echo "-- With them"
pip install --quiet --disable-pip-version-check "${wheel}[gym,pettingzoo,tune,pandas]" pytest mypy pandas-stubs
pytest --quiet -p no:cacheprovider "$ROOT/bindings/python/tests"
python -m mypy.stubtest fogbench._core --mypy-config-file "$ROOT/pyproject.toml"

echo "-- The manual's examples"
for page in "$ROOT"/README.md "$ROOT"/docs/{guide,reference}/*.md; do
    awk '/^```/ { inside = /python/; next } inside' "$page" > page.py
    python page.py < /dev/null
done
python "$ROOT/examples/python/tune_heuristic.py" | tee tuned.txt
awk '/^best/ { best = $3 } /^default/ { exit !(best < $3 - 2) }' tuned.txt
python "$ROOT/examples/python/network.py" | tee network.txt
awk '/^network/ { shots = $6 } END { exit !(shots > 0 && shots <= 24.0) }' network.txt
