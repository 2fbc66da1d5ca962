#!/usr/bin/env bash
# Writes to dist/ an archive for each OS/ARCH argument, and their checksums. Needs Go, tar, zip and shasum.
set -euo pipefail
if [[ $# == 0 ]]; then
  echo "usage: $0 OS/ARCH..., such as linux/amd64" >&2
  exit 2
fi
cd "$(dirname "$0")/.."

export CGO_ENABLED=0
export GOFLAGS="-trimpath -buildvcs=auto" # The binary takes its version from git.
go=${GO:-go}
dist=$PWD/dist
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
rm -rf "$dist"
mkdir "$dist" "$work/completions"

# A binary for this machine tells the version, and writes the shells' completion scripts.
"$go" build -o "$work/host" ./cmd/cfgtool
version=$("$work/host" --version)
version=${version##* }    # It is the last word.
version=${version//[()]/} # Without git, it is "(devel)".
for shell in bash zsh fish powershell; do
  extension=${shell/powershell/ps1}
  "$work/host" completion "$shell" > "$work/completions/cfgtool.$extension"
done

for platform in "$@"; do
  os=${platform%/*}
  arch=${platform#*/}
  name=cfgtool_${version}_${os}_${arch}
  folder=$work/$name
  GOOS=$os GOARCH=$arch "$go" build -ldflags '-s -w' -o "$folder/" ./cmd/cfgtool
  cp -R README.md CHANGELOG.md CONTRIBUTING.md docs "$work/completions" "$folder"
  rm "$folder"/docs/rules/*.go
  # The examples in the README and the docs use this project.
  mkdir "$folder/testdata"
  cp -R testdata/town "$folder/testdata"
  if [[ $os == windows ]]; then
    (cd "$work" && zip -qr "$dist/$name.zip" "$name")
  else
    tar -czf "$dist/$name.tar.gz" -C "$work" "$name"
  fi
done

cd "$dist"
shasum -a 256 cfgtool_* > checksums.txt
