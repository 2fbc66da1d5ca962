name: cfgtool lint
description: Find mistakes in orx config, and show them as annotations
inputs:
  path:
    description: The file or folder to check
    default: .
  sarif-file:
    description: Where to write a SARIF log as well
    default: ""
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache: false
    - name: Build cfgtool
      shell: bash
      env:
        CGO_ENABLED: "0"
      run: go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/cfgtool-bin/" ./cmd/cfgtool
    - name: Lint
      shell: bash
      # The inputs go through the environment, so that they stay text.
      env:
        LINT_PATH: ${{ inputs.path }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        cfgtool="$RUNNER_TEMP/cfgtool-bin/cfgtool"
        if [ -n "$SARIF_FILE" ]; then
          "$cfgtool" lint --format sarif -- "$LINT_PATH" > "$SARIF_FILE" || [ $? -eq 1 ]
        fi
        "$cfgtool" lint --format github --no-hints -- "$LINT_PATH"
