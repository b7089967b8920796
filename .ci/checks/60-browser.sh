#!/usr/bin/env bash
# The report, the replays and both forms of the page in a real browser. Arguments go to pytest.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

command -v chromium > /dev/null || apt_install chromium fonts-dejavu-core
pip_install playwright pytest pytest-xdist
use_node_tools
build_release
python3 .ci/browser.py "$SCRATCH"

(use_cross_rust && python3 scripts/build_site.py)
PYTHONPATH=scripts pytest --quiet --tb=short --numprocesses=2 tests/page "$@"
