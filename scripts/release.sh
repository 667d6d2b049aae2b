#!/usr/bin/env bash
# Releases HEAD as the version in package.json: tags it, attaches its tarball, and moves the major tag. Needs `gh`.
set -euo pipefail

version=$(node -p "require('./package.json').version")
tag="v$version"
if git ls-remote --exit-code --tags origin "refs/tags/$tag" >/dev/null; then
  echo "$tag is released already. Raise the version in package.json, and rebuild dist/." >&2
  exit 1
fi

tarball=$(npm pack --silent --pack-destination "${RUNNER_TEMP:-.}")
gh release create "$tag" "${RUNNER_TEMP:-.}/$tarball" --target "$(git rev-parse HEAD)" --generate-notes
# Last, so that workflows move only to a release that is whole.
git push --force origin "HEAD:refs/tags/v${version%%.*}"
