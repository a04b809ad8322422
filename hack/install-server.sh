#!/usr/bin/env bash
# Installs the real kube-apiserver of each version named, such as 1.37.2, where the
# programs in hack/ look for it, and etcd beside them. It needs micromamba. A
# version that conda-forge lacks is built from its Go module, which takes minutes.
set -euo pipefail
home=${KUBE_REFERENCE_DIR:-$HOME/.cache/kube-reference}
(($# > 0)) || { echo "usage: $0 1.MINOR.PATCH..." >&2; exit 2; }

from_conda() { micromamba create -y -q -c conda-forge -p "$1" "$2"; }

from_source() (
  version=$1 binary=$2 minor=${1#1.}
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  cd "$scratch"
  printf 'module server\ngo %s\ntool k8s.io/kubernetes/cmd/kube-apiserver\nrequire k8s.io/kubernetes v%s\n' "$(go env GOVERSION | cut -c3-)" "$version" >go.mod
  # Its sibling modules are required at v0.0.0, which stands for their own release v0.MINOR.PATCH.
  siblings=$(sed -nE 's|^\s*(k8s\.io/\S+) v0\.0\.0$|\1|p' "$(GOFLAGS='' go -C / list -m -f '{{.GoMod}}' "k8s.io/kubernetes@v$version")")
  for sibling in $siblings; do echo "replace $sibling => $sibling v0.$minor"; done >>go.mod
  go mod tidy
  set_var="-X k8s.io/component-base/version"
  go build -o "$binary" -ldflags "$set_var.gitVersion=v$version $set_var.gitMajor=1 $set_var.gitMinor=${minor%.*}" k8s.io/kubernetes/cmd/kube-apiserver
)

[[ -x $home/etcd/bin/etcd ]] || from_conda "$home/etcd" etcd
for version; do
  [[ $version =~ ^1\.[0-9]+\.[0-9]+$ ]] || { echo "$version is not a version such as 1.37.2" >&2; exit 2; }
  binary=$home/${version%.*}/bin/kube-apiserver
  [[ -x $binary ]] || from_conda "$home/${version%.*}" "kubernetes-server=$version" 2>/dev/null || from_source "$version" "$binary"
  "$binary" --version
done
