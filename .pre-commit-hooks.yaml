- id: cfgtool-lint
  name: cfgtool lint
  description: Find mistakes in the given orx config files
  language: golang
  entry: cfgtool lint --no-hints --only-config
  files: (?i)\.ini$
  require_serial: true
- id: cfgtool-lint-project
  name: cfgtool lint (whole project)
  description: Find mistakes in all orx config, since a change to the code, an asset or another file can cause one
  language: golang
  entry: cfgtool lint --no-hints
  pass_filenames: false
  always_run: true
- id: cfgtool-fmt
  name: cfgtool fmt
  description: Lay out orx config
  language: golang
  entry: cfgtool fmt --only-config
  files: (?i)\.ini$
  require_serial: true
