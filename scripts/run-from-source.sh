#!/bin/sh
# Runs the CLI of this checkout, and builds it the first time. The GitHub Action and the pre-commit hook start here,
# since npm cannot install a package that needs building from git globally.
set -e
root=$(dirname "$0")/..

# The build writes this file last.
if ! test -f "$root/dist/licenses.txt"; then
  (
    # A hook's variables would point git at the user's repository.
    unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
    cd "$root"
    npm ci --include=dev --ignore-scripts --no-audit --no-fund
    node scripts/build.mjs
  ) >&2
fi
exec node "$root/dist/cli/main.js" "$@"
