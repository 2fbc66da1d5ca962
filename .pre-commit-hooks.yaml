- id: cfgtool-lint
  name: cfgtool lint
  description: Find mistakes in orx config
  language: golang
  entry: cfgtool lint --no-hints
  # A change to one file, to the code or to an asset can break another file, so the whole project is checked.
  pass_filenames: false
  always_run: true
- id: cfgtool-fmt
  name: cfgtool fmt
  description: Lay out orx config
  language: golang
  entry: cfgtool fmt --only-config
  files: (?i)\.ini$
  require_serial: true
