name: Fleetwright
description: Check a change to a Flux repository, comment with what it will do to each cluster, and fail on a danger.
branding:
  icon: anchor
  color: blue

inputs:
  project:
    description: The folder of the project or Flux repository.
    default: .
  args:
    description: More arguments for both check and diff, such as --helm. They are split at white space.
    default: ""
  check-args:
    description: More arguments for check, such as --policy policies.
    default: ""
  diff-args:
    description: More arguments for diff, such as --allow-trailers.
    default: ""
  base:
    description: The revision to compare with. By default, what the pull request, merge queue or push starts from.
    default: ""
  fail-on:
    description: The --fail-on of diff.
    default: danger
  comment:
    description: Whether to keep a comment on the pull request.
    default: "true"
  token:
    description: The token that writes the comment.
    default: ${{ github.token }}
  executable:
    description: A Fleetwright that is installed already. By default, the action builds its own version with npm.
    default: ""

outputs:
  report:
    description: The path of the diff, as Markdown.
    value: ${{ steps.prepare.outputs.report }}

runs:
  using: composite
  steps:
    - name: Prepare
      id: prepare
      shell: bash
      env:
        EXECUTABLE: ${{ inputs.executable }}
        BASE: ${{ inputs.base }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        EVENT_BASE: ${{ github.event.merge_group.base_sha || github.event.before }}
      run: |
        stop() { echo "::error::$1"; exit 1; }
        git rev-parse --verify --quiet HEAD > /dev/null || stop 'There is no checkout. Run actions/checkout first.'
        if test "$(git rev-parse --is-shallow-repository)" = true; then
          git fetch --quiet --unshallow --tags origin "$(git rev-parse HEAD)" '+refs/heads/*:refs/remotes/origin/*' ||
            stop 'The history cannot be fetched. Give actions/checkout "fetch-depth: 0".'
        fi

        if test -n "$BASE"; then
          :
        elif test -z "$PULL_HEAD"; then
          # The first push of a branch starts from a commit of zeros.
          BASE=$(git rev-parse --verify --quiet "$EVENT_BASE^{commit}") || stop 'This event has no base. Give the input "base".'
        elif ! git merge-base --is-ancestor "$PULL_HEAD" HEAD 2> /dev/null; then
          stop 'The checkout does not hold the pull request, so there is nothing to check. Run on pull_request.'
        elif test "$(git rev-parse --verify --quiet HEAD^2)" = "$PULL_HEAD"; then
          # GitHub checks out the pull request merged into its target, which is that commit's first parent.
          BASE=$(git rev-parse HEAD^1)
        else
          BASE=$(git merge-base "$PULL_BASE" HEAD) || stop 'The target branch is missing. Give actions/checkout "fetch-depth: 0".'
        fi

        EXECUTABLE=${EXECUTABLE:-$GITHUB_ACTION_PATH/scripts/run-from-source.sh}
        "$EXECUTABLE" --version
        {
          echo "executable=$EXECUTABLE"
          echo "base=$BASE"
          echo "report=$(mktemp -d "$RUNNER_TEMP/fleetwright.XXXXXX")/diff.md"
        } >> "$GITHUB_OUTPUT"

    - name: Check
      shell: bash
      env:
        EXECUTABLE: ${{ steps.prepare.outputs.executable }}
        BASE: ${{ steps.prepare.outputs.base }}
        PROJECT: ${{ inputs.project }}
        ARGS: ${{ inputs.args }} ${{ inputs.check-args }}
      run: |
        read -r -d '' -a args <<< "$ARGS" || true
        "$EXECUTABLE" check -p "$PROJECT" --base "$BASE" --format github "${args[@]}"

    - name: Diff
      if: ${{ !cancelled() && steps.prepare.outcome == 'success' }}
      shell: bash
      env:
        EXECUTABLE: ${{ steps.prepare.outputs.executable }}
        BASE: ${{ steps.prepare.outputs.base }}
        REPORT: ${{ steps.prepare.outputs.report }}
        PROJECT: ${{ inputs.project }}
        FAIL_ON: ${{ inputs.fail-on }}
        ARGS: ${{ inputs.args }} ${{ inputs.diff-args }}
      run: |
        read -r -d '' -a args <<< "$ARGS" || true
        "$EXECUTABLE" diff -p "$PROJECT" --base "$BASE" --format markdown --fail-on "$FAIL_ON" "${args[@]}" > "$REPORT"

    - name: Report
      if: ${{ !cancelled() && steps.prepare.outcome == 'success' }}
      shell: bash
      env:
        REPORT: ${{ steps.prepare.outputs.report }}
        SCOPE: ${{ inputs.project }} ${{ inputs.args }} ${{ inputs.diff-args }}
        COMMENT: ${{ inputs.comment }}
        NUMBER: ${{ github.event.pull_request.number }}
        GH_TOKEN: ${{ inputs.token }}
        GH_ENTERPRISE_TOKEN: ${{ inputs.token }}
      run: |
        test -s "$REPORT" || echo 'Fleetwright could not make a diff. See the log of the Diff step.' > "$REPORT"
        cat "$REPORT" >> "$GITHUB_STEP_SUMMARY"
        test "$COMMENT" = true && test -n "$NUMBER" || exit 0

        # A hidden first line tells this run's comment from those of other projects, shards and workflows.
        mark="<!-- fleetwright diff $(git hash-object --stdin <<< "$SCOPE") -->"
        { echo "$mark"; cat "$REPORT"; } > "$REPORT.comment"
        export GH_HOST="${GITHUB_SERVER_URL#*://}"
        issues="repos/$GITHUB_REPOSITORY/issues"
        comment() {
          # A workflow's or an app's token has no user of its own to ask for.
          me=$(gh api user --jq .login 2> /dev/null) || me=
          own=$(gh api --paginate "$issues/$NUMBER/comments" \
            --jq ".[] | select((.user.type == \"Bot\" or .user.login == \"$me\") and (.body | startswith(\"$mark\"))) | .id") || return
          if test -n "$own"; then
            gh api --silent --method PATCH "$issues/comments/$(tail -n 1 <<< "$own")" --field body=@"$REPORT.comment"
          else
            gh api --silent --method POST "$issues/$NUMBER/comments" --field body=@"$REPORT.comment"
          fi
        }
        comment || echo '::warning::The diff is only in the summary. A comment needs "pull-requests: write", which a fork lacks.'
