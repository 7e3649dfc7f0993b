#!/usr/bin/env bash
# Builds the images, and writes them as DIR/*.tar. It needs Go, and one of Docker, Podman and Buildah.
#
#   [GOARCH=arm64] deploy/k8s/images.sh DIR [IMAGE]...
#
#   tickhall       localhost/tickhall:dev        the lobby, with the web client, and the session process
#   etcd           localhost/tickhall-etcd:dev   etcd, with backup and restore
#   tickhall-next  localhost/tickhall:next       for e2e.sh: the same game under another version
#   kill           localhost/tickhall-kill:dev   for e2e.sh: sends SIGKILL to a session process
#
# With no IMAGE it builds all four.
set -euo pipefail

[[ ${1:--} != -* ]] || { sed -n '2,11s/^# \{0,1\}//p' "$0" >&2; exit 2; }
mkdir -p "$1"
out=$(cd "$1" && pwd)
shift
[ $# -gt 0 ] || set -- tickhall etcd tickhall-next kill
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
platform=linux/$(go env GOARCH)

if docker info >/dev/null 2>&1; then
  builder=docker
elif podman info >/dev/null 2>&1; then
  builder=podman
elif command -v buildah >/dev/null; then
  builder=buildah
else
  echo "images.sh: nothing here can build an image; start Docker, or install Podman or Buildah" >&2
  exit 1
fi

# web_client builds the browser's wasm, and prints the flag that has the program carry it. The checkout is left as it is.
web_client() {
  local page
  page=$(go list -f '{{.Dir}}' ./examples/arena/web)/page
  mkdir "$work/page"
  CGO_ENABLED=0 GOOS='' GOARCH='' go run -trimpath ./cmd/tickhall web build "$work/page" >&2 || exit
  printf '{"Replace": {"%s": "%s", "%s": "%s"}}' {"$page","$work/page"}/game.wasm.gz {"$page","$work/page"}/wasm_exec.js >"$work/page.json"
  echo "-overlay=$work/page.json"
}

# image NAME TAG PACKAGE [GO BUILD FLAG]...
image() {
  local tar=$out/$1.tar context=$work/$1 program=${3##*/}
  local build=(--quiet --platform "$platform" -f deploy/k8s/Dockerfile --target "$program" -t "$2" "$context")
  CGO_ENABLED=0 GOOS=linux go build -trimpath -ldflags "-s -w" "${@:4}" -o "$context/$program" "$3"
  rm -f "$tar"
  if [ $builder = buildah ]; then
    local store=(--root "$work/store" --runroot "$work/run" --storage-driver vfs)
    buildah "${store[@]}" bud --isolation chroot "${build[@]}" >/dev/null
    buildah "${store[@]}" push --quiet "$2" "docker-archive:$tar:$2"
  else
    $builder build "${build[@]}" >/dev/null
    $builder save -o "$tar" "$2"
  fi
  echo "$2 $tar"
}

for name; do
  case $name in
  tickhall)
    client=$(web_client)
    image "$name" localhost/tickhall:dev ./cmd/tickhall "$client"
    ;;
  etcd) image "$name" localhost/tickhall-etcd:dev ./deploy/k8s/etcd ;;
  tickhall-next) image "$name" localhost/tickhall:next ./cmd/tickhall -ldflags "-s -w -X $(go list ./examples/arena).version=next" ;;
  kill) image "$name" localhost/tickhall-kill:dev ./deploy/k8s/e2e/kill ;;
  *) echo "images.sh: there is no image '$name'; name tickhall, etcd, tickhall-next or kill" >&2 && exit 2 ;;
  esac
done
