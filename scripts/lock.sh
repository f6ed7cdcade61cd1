#!/usr/bin/env bash
# Rebuild the hashed locks in requirements/. Needs uv. Pass --upgrade to move the pins.
set -euo pipefail
cd "$(dirname "$0")/.."
lock() {
  uv pip compile pyproject.toml --quiet --python-version 3.11 --generate-hashes \
    --no-header --no-annotate "$@"
}
lock --universal --all-extras -o requirements/ci.txt "$@"
lock --universal --extra test -c requirements/ci.txt -o requirements/test.txt
lock --universal -c requirements/ci.txt -o requirements/run.txt

# The oldest dependencies that pyproject.toml allows, with recent test tools. Only for Python 3.11
# on Linux, since old releases have no wheels for later Pythons.
oldest=$(mktemp)
trap 'rm -f "$oldest"' EXIT
lock --python-platform linux --resolution lowest-direct -o "$oldest"
lock --python-platform linux --extra test -c "$oldest" -o requirements/floors.txt
