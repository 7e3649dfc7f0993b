#!/usr/bin/env bash
# Builds the release binaries, with the web client inside, as DIR/tickhall-OS-ARCH, and lists them in DIR/SHA256SUMS.
#
#   [VERSION=v1.2.3] deploy/release.sh DIR [OS/ARCH]...
#
# With no target it builds for linux, darwin and windows, on amd64 and arm64. VERSION is by default the commit's tag, or
# else its hash. The same source, VERSION and Go give the same bytes.
set -euo pipefail

[[ ${1:--} != -* ]] || { sed -n '2,7s/^# \{0,1\}//p' "$0" >&2; exit 2; }
mkdir -p "$1"
out=$(cd "$1" && pwd)
shift
[ $# -gt 0 ] || set -- {linux,darwin,windows}/{amd64,arm64}
cd "$(dirname "$0")/.."
for target; do
  grep -qxF -- "$target" <<<"$(go tool dist list)" || { echo "release.sh: Go has no target '$target'; write one as linux/arm64" >&2 && exit 2; }
done
version=${VERSION:-$(git describe --tags --exact-match --dirty 2>/dev/null || git describe --always --dirty --exclude '*' --abbrev=12 2>/dev/null || true)}
[[ $version ]] || echo "release.sh: this is no Git checkout, so the binaries get no version; set VERSION to give one" >&2
[[ $version =~ ^[[:alnum:].+-]*$ ]] || { echo "release.sh: '$version' is no version; set one, as in VERSION=v1.2.3" >&2 && exit 2; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CGO_ENABLED=0 GOAMD64=v1 GOARM64=v8.0
build=(-trimpath -buildvcs=false)

# An overlay shows the compiler the client among the page's files, and leaves the checkout as it is.
page=$(go list -f '{{.Dir}}' ./examples/arena/web)/page
GOOS='' GOARCH='' go run "${build[@]}" ./cmd/tickhall web build "$work" >&2
printf '{"Replace": {"%s": "%s", "%s": "%s"}}' {"$page","$work"}/game.wasm.gz {"$page","$work"}/wasm_exec.js >"$work/overlay.json"
build+=(-overlay "$work/overlay.json" -ldflags "-s -w -X $(go list ./internal/base/release).stamp=$version")

names=()
for target; do
  name=tickhall-${target/\//-}$(GOOS=${target%/*} go env GOEXE)
  GOOS=${target%/*} GOARCH=${target#*/} go build "${build[@]}" -o "$out/$name" ./cmd/tickhall
  names+=("$name")
done
cd "$out"
if command -v sha256sum >/dev/null; then sha256sum "${names[@]}"; else shasum -a 256 "${names[@]}"; fi | tee SHA256SUMS
