# Checks every merge request, keeps one comment on it with what it will do to each cluster, and fails on a danger.
# It runs the Fleetwright that package.json and package-lock.json pin, so commit both.
# To comment, it needs GITLAB_COMMENT_TOKEN: a project access token with the api scope, kept as a masked variable.
fleetwright:
  image: node:24
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0" # check and diff read the base, and the tags that clusters are pinned to
    FLEETWRIGHT_PROJECT: "."
    FLEETWRIGHT_ARGS: "" # for both check and diff, split at white space
  before_script:
    - npm ci
  script:
    - |
      # The first variable is set in merged results pipelines, the second in ordinary ones.
      base="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
      out=$(mktemp -d)
      status=0
      set -f
      # shellcheck disable=SC2086
      set -- -p "$FLEETWRIGHT_PROJECT" --base "$base" $FLEETWRIGHT_ARGS
      npx --no-install fleetwright check "$@" --format gitlab > "$out/fleetwright-check.json" || status=$?
      npx --no-install fleetwright diff "$@" --format markdown --fail-on danger > "$out/fleetwright-diff.md" || status=$?
      test -s "$out/fleetwright-diff.md" || echo 'Fleetwright could not make a diff. See the log of the job.' > "$out/fleetwright-diff.md"
      # They come into the checkout only now, or diff would take them for a part of the change.
      mv "$out/fleetwright-check.json" "$out/fleetwright-diff.md" .
      exit "$status"
  after_script:
    - |
      test -n "${GITLAB_COMMENT_TOKEN:-}" && test -s fleetwright-diff.md || exit 0
      # A hidden first line tells this job's comment from the others.
      mark="<!-- fleetwright diff: $CI_JOB_NAME -->"
      notes="$CI_API_V4_URL/projects/$CI_MERGE_REQUEST_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID/notes"
      api() { curl --silent --show-error --fail --header "PRIVATE-TOKEN: $GITLAB_COMMENT_TOKEN" "$@"; }
      send() { { echo "$mark"; cat fleetwright-diff.md; } | api --output /dev/null --data-urlencode body@- --request "$@"; }
      own=$(api "$notes?sort=asc&per_page=100" |
        MARK="$mark" node -p 'JSON.parse(fs.readFileSync(0)).findLast(({ body }) => body.startsWith(process.env.MARK))?.id ?? ""')
      { test -n "$own" && send PUT "$notes/$own"; } || send POST "$notes"
  artifacts:
    when: always
    expose_as: Fleetwright diff
    paths: [fleetwright-diff.md]
    reports:
      codequality: fleetwright-check.json
