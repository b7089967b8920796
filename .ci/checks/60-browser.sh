#!/usr/bin/env bash
# The report and the replay pages in a real browser.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

command -v chromium > /dev/null || apt_install chromium fonts-dejavu-core
pip_install playwright
build_release
python3 .ci/browser.py "$SCRATCH"
