#!/usr/bin/env bash
# Fails if the working tree breaks a program that was written against a commit.
set -euo pipefail
base=${1:?usage: $0 COMMIT}
module=github.com/kubevet/kubevet
cd "$(git -C "$(dirname "$0")" rev-parse --show-toplevel)"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

GOBIN=$work go install golang.org/x/exp/cmd/apidiff@v0.0.0-20260410095643-746e56fc9e2f
mkdir "$work/base"
git archive "$base" | tar -x -C "$work/base"
(cd "$work/base" && "$work/apidiff" -m -w "$work/base.api" "$module")
breaks=$("$work/apidiff" -m -incompatible "$work/base.api" "$module" 2>"$work/log") || { cat "$work/log" >&2; exit 1; }
if [[ -n $breaks ]]; then
  printf 'These changes break the API of %s:\n%s\n' "$base" "$breaks" >&2
  exit 1
fi
echo "the API is compatible with $base"
