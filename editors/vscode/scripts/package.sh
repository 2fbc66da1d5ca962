#!/usr/bin/env bash
# Writes to dist/ a VS Code package for each OS/ARCH argument, with cfgtool inside. Needs Go and Node.js.
set -euo pipefail
cd "$(dirname "$0")/.."
out=${OUT:-../../dist}
trap 'rm -rf bin' EXIT

# Tools are installed anew only if the lock file has changed.
if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
  npm ci --ignore-scripts --no-audit --no-fund
fi
npm run --silent build
mkdir -p "$out"

# A release's packages take the version of its tag, so that VS Code sees each release as an update.
version=()
if [[ $(git describe --tags --exact-match 2>/dev/null) =~ ^v([0-9]+\.[0-9]+\.[0-9]+)$ ]]; then
  version=("${BASH_REMATCH[1]}" --no-update-package-json)
fi

for platform in "$@"; do
  # VS Code has other names than Go: windows/amd64 is win32-x64.
  target=${platform/\//-}
  target=${target/windows/win32}
  target=${target/amd64/x64}
  rm -rf bin
  CGO_ENABLED=0 GOOS=${platform%/*} GOARCH=${platform#*/} \
    "${GO:-go}" build -trimpath -ldflags '-s -w' -o bin/ ../../cmd/cfgtool
  npx vsce package ${version[@]+"${version[@]}"} --target "$target" --out "$out/cfgtool-$target.vsix" \
    --no-dependencies --skip-license --allow-missing-repository
done
