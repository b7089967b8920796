#!/usr/bin/env bash
# No shipped bot has become weaker. Pass --slow to add the slow rows.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

build_release
fogbench gate "${@:---quick}"
