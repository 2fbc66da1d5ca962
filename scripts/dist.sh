#!/usr/bin/env bash
# Writes to dist/ an archive for each OS/ARCH argument, and their checksums. Needs tar and zip.
set -euo pipefail
cd "$(dirname "$0")/.."
export CGO_ENABLED=0 GOFLAGS="-trimpath -buildvcs=auto" # the version comes from git
go=${GO:-go}
dist=$PWD/dist
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
rm -rf "$dist"
mkdir "$dist" "$work/completions"

"$go" build -o "$work/host" ./cmd/cfgtool
version=$("$work/host" --version | tr -d "()")
for shell in bash zsh fish powershell; do
  "$work/host" completion "$shell" > "$work/completions/cfgtool.${shell/powershell/ps1}"
done

for platform in "$@"; do
  name=cfgtool_${version##* }_${platform/\//_}
  GOOS=${platform%/*} GOARCH=${platform#*/} "$go" build -ldflags '-s -w' -o "$work/$name/" ./cmd/cfgtool
  cp -R README.md CHANGELOG.md docs "$work/completions" "$work/$name"
  rm "$work/$name"/docs/rules/*.go
  case $platform in
    windows/*) (cd "$work" && zip -qr "$dist/$name.zip" "$name") ;;
    *) tar -czf "$dist/$name.tar.gz" -C "$work" "$name" ;;
  esac
done

cd "$dist"
shasum -a 256 cfgtool_* > checksums.txt
