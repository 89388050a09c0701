#!/usr/bin/env bash
# Downhill's commands. Each installs the tools that it lacks: see tools.sh.
set -euo pipefail
cd "$(dirname "$0")"
# shellcheck source=tools.sh
source tools.sh
# shellcheck source=package.sh
source package.sh

build() {
  need_wasm_tools
  trunk build --release
}

# The package is whole only once it is staged.
check_python() {
  local stage tools=$DOWNHILL_NOTEBOOK_TOOLS/bin
  "$tools/ruff" format --no-cache --check notebook
  "$tools/ruff" check --no-cache notebook
  stage=$(mktemp -d)
  stage_wheel "$stage"
  (cd "$stage" && "$tools/mypy")
  rm -rf "$stage"
}

command=${1:-}
shift || true
case $command in
  serve)
    need_wasm_tools
    DOWNHILL_ONE_MODULE=1 exec trunk serve --release "$@"
    ;;
  build)
    build
    ;;
  test)
    need_wasm_tools
    need_browser
    need_python
    need_notebook_tools
    need_quarto
    cargo fmt --all --check
    cargo clippy --locked --workspace --all-targets -- -D warnings
    cargo clippy --locked --package downhill --target wasm32-unknown-unknown -- -D warnings
    build
    npx eslint --max-warnings 0
    npx tsc
    check_python
    cargo test --locked --workspace
    npx playwright test "$@"
    ;;
  browsers)
    need_browser
    need_other_browsers
    need_notebook_tools
    build
    npx playwright test
    xvfb-run --auto-servernum --server-args="-screen 0 1400x1100x24" node --test --test-concurrency=1 tests/other-browsers/*.test.js
    ;;
  package)
    need_node_modules
    need_notebook_tools
    build
    package_site
    ;;
  pictures)
    need_browser
    build
    node docs/take-pictures.js
    ;;
  bench)
    need_browser
    build
    npm ci --prefix bench --no-audit --no-fund
    node bench/run.js "$@"
    ;;
  *)
    echo "Usage: ./x serve | build | test | browsers | bench | package | pictures" >&2
    exit 2
    ;;
esac
