#!/usr/bin/env bash
# Runs every check of the extension. It installs code-server with micromamba and Chromium with apt, if need be.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if [[ -z ${CODE_SERVER:-} ]] && ! command -v code-server >/dev/null; then
  micromamba create --yes --quiet --prefix "$work/env" --override-channels --channel conda-forge code-server
  export CODE_SERVER=$work/env/bin/code-server
  # It comes with Node.js, which serves if the machine has none.
  PATH=$PATH:$work/env/bin
fi

if [[ -z ${CHROMIUM:-} ]] && ! command -v chromium chromium-browser google-chrome >/dev/null; then
  as_root=()
  [[ $EUID == 0 ]] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends \
    chromium fonts-dejavu-core >/dev/null
fi

OUT=$work scripts/package.sh "$(go env GOHOSTOS)/$(go env GOHOSTARCH)"
npm run lint
npm test
VSIX=$(echo "$work"/*.vsix) npm run test:editor
