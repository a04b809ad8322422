#!/usr/bin/env bash
# Fails if the working tree breaks a program that follows the manual of a commit,
# by default the released one. Other changes to the API are only listed.
set -euo pipefail
released=18baa0d3411eca448a81db8c57cfece3794e913b
apidiff_version=v0.0.0-20260410095643-746e56fc9e2f
module=github.com/kubevet/kubevet

cd "$(git -C "$(dirname "$0")" rev-parse --show-toplevel)"
base=$(git rev-parse --verify --quiet "${1:-$released}^{commit}") ||
  { echo "this clone has no commit ${1:-$released}; fetch its history" >&2; exit 1; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir "$work/base"
git archive "$base" | tar -x -C "$work/base"
GOBIN=$work go install "golang.org/x/exp/cmd/apidiff@$apidiff_version"
go build -C hack -o "$work/released" ./cmd/released

# To read a commit's API is to compile it, so the result is kept.
api=${XDG_CACHE_HOME:-$HOME/.cache}/kubevet/api/$base-$apidiff_version-$(go env GOVERSION)
if [[ ! -s $api ]]; then
  (cd "$work/base" && "$work/apidiff" -m -w "$work/base.api" "$module")
  mkdir -p "$(dirname "$api")"
  mv "$work/base.api" "$api"
fi
"$work/apidiff" -m -incompatible "$api" "$module" >"$work/breaks" 2>"$work/log" || { cat "$work/log" >&2; exit 1; }

"$work/released" names "$work/base" <"$work/breaks"
"$work/released" examples "$work/base"
echo "programs that follow the manual of $base keep working"
