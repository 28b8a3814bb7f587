- id: fleetwright-check
  name: fleetwright check
  description: Refuse a commit that adds an error to any cluster.
  language: script
  entry: scripts/run-from-source.sh check
  args: [--base, HEAD]
  pass_filenames: false
  # Any file can feed a cluster, and so can deleting one.
  always_run: true
