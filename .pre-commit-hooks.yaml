- id: memfleet-lint
  name: memfleet lint
  description: Finds Claude Code context that is lost, leaked or paid for too often.
  entry: memfleet-lint
  language: node
  # Memory changes outside any commit, and a deleted file can break an import.
  always_run: true
  pass_filenames: false
