# Checks every pull request, and comments with what it will do to each cluster.
# It runs the Fleetwright that package.json and package-lock.json pin, so commit both.
name: Fleetwright

on: pull_request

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
          fetch-depth: 0 # diff reads the base, and the tags that clusters are pinned to
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci

      - name: Check
        run: npx --no-install fleetwright check --format github

      # GitHub checks out the pull request merged into its target, which is that commit's first parent.
      - name: Diff
        if: ${{ !cancelled() }}
        run: npx --no-install fleetwright diff --base HEAD^1 --format markdown --fail-on danger > "$RUNNER_TEMP/diff.md"

      - name: Report
        if: ${{ !cancelled() }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
          FROM_FORK: ${{ github.event.pull_request.head.repo.full_name != github.repository }}
        run: |
          report="$RUNNER_TEMP/diff.md"
          test -s "$report" || echo 'Fleetwright could not make a diff. See the log of the Diff step.' > "$report"
          cat "$report" >> "$GITHUB_STEP_SUMMARY"
          # A fork's token may not comment.
          test "$FROM_FORK" = true || gh pr comment "$NUMBER" --body-file "$report" --edit-last --create-if-none
