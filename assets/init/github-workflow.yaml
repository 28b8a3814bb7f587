# Checks every pull request, and comments with what it will do to each cluster, the objects of its charts included.
# It runs the Fleetwright that package.json and package-lock.json pin, so commit both.
name: Fleetwright

on:
  pull_request:
  # Pull requests can read only the caches of the branch that they go into, which this run fills.
  push:
    branches: [main, master]

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: fleetwright-${{ github.ref }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # check and diff read the base, and the tags that clusters are pinned to
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: azure/setup-helm@v4
        with:
          version: v4.2.0 # the Helm inside Flux 2.8
      - uses: actions/cache@v4
        with:
          path: ~/.cache/fleetwright
          key: fleetwright-${{ github.sha }}
          restore-keys: fleetwright-
      - run: npm ci

      - name: Fill the cache
        if: ${{ github.event_name == 'push' }}
        run: npx --no-install fleetwright render --helm > /dev/null
        continue-on-error: true

      # GitHub checks out the pull request merged into its target, which is that commit's first parent.
      - name: Check
        if: ${{ github.event_name == 'pull_request' }}
        run: npx --no-install fleetwright check --helm --base HEAD^1 --format github

      - name: Diff
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        run: npx --no-install fleetwright diff --helm --base HEAD^1 --format markdown --fail-on danger > "$RUNNER_TEMP/diff.md"

      - name: Report
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
          FROM_FORK: ${{ github.event.pull_request.head.repo.full_name != github.repository }}
        run: |
          report="$RUNNER_TEMP/diff.md"
          test -s "$report" || echo 'Fleetwright could not make a diff. See the log of the Diff step.' > "$report"
          cat "$report" >> "$GITHUB_STEP_SUMMARY"
          # A fork's token may not comment.
          test "$FROM_FORK" != true || exit 0
          # Other workflows comment under the same name, so a hidden first line tells this one's comment from theirs.
          mark='<!-- fleetwright diff -->'
          { echo "$mark"; cat "$report"; } > "$RUNNER_TEMP/comment.md"
          issues="repos/$GITHUB_REPOSITORY/issues"
          own=$(gh api --paginate "$issues/$NUMBER/comments" \
            --jq ".[] | select(.user.login == \"github-actions[bot]\" and (.body | startswith(\"$mark\"))) | .id")
          if test -n "$own"; then
            gh api --silent --method PATCH "$issues/comments/$(echo "$own" | tail -n 1)" --field body=@"$RUNNER_TEMP/comment.md"
          else
            gh api --silent --method POST "$issues/$NUMBER/comments" --field body=@"$RUNNER_TEMP/comment.md"
          fi
