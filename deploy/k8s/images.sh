#!/usr/bin/env bash
# Builds the images, and writes them as DIR/*.tar. It needs Go, and one of Docker, Podman and Buildah.
#
#   [GOARCH=arm64] deploy/k8s/images.sh DIR [IMAGE]...
#
#   tickhall       localhost/tickhall:dev        the lobby, with the web client, and the session process
#   etcd           localhost/tickhall-etcd:dev   etcd, with backup and restore
#   tickhall-next  localhost/tickhall:next       for e2e.sh: the same game under another version
#   tickhall-first localhost/tickhall:first      for e2e.sh: the first release, whose source and program stay in DIR/first
#   kill           localhost/tickhall-kill:dev   for e2e.sh: sends SIGKILL to a session process
#
# With no IMAGE it builds all five.
set -euo pipefail

[[ ${1:--} != -* ]] || { sed -n '2,12s/^# \{0,1\}//p' "$0" >&2; exit 2; }
mkdir -p "$1"
out=$(cd "$1" && pwd)
shift
[ $# -gt 0 ] || set -- tickhall etcd tickhall-next tickhall-first kill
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

# compile NAME PACKAGE [LINKER FLAGS] puts a program in the context of an image.
compile() { CGO_ENABLED=0 GOOS=linux go build -trimpath -ldflags "-s -w ${3:-}" -o "$work/$1/" "$2"; }

# image NAME TAG TARGET
image() {
  local tar=$out/$1.tar
  local build=(--quiet --platform "$platform" -f deploy/k8s/Dockerfile --target "$3" -t "$2" "$work/$1")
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
    deploy/release.sh "$work/$name" "$platform" >/dev/null
    mv "$work/$name"/tickhall-* "$work/$name/tickhall"
    image "$name" localhost/tickhall:dev tickhall
    ;;
  etcd)
    compile "$name" ./deploy/k8s/etcd
    image "$name" localhost/tickhall-etcd:dev etcd
    ;;
  tickhall-next)
    compile "$name" ./cmd/tickhall "-X $(go list ./examples/arena).version=next"
    image "$name" localhost/tickhall:next tickhall
    ;;
  tickhall-first)
    rm -rf "$out/first"
    git archive --prefix first/ e208fcc42324cd03ca23198d00d9511251ae1649 | tar -xC "$out"
    # It is compiled as in internal/testkit/upgrade, so that Go's cache serves both. With cgo, only the C linker makes it
    # static, and warns of the lookups of names, which this image never makes.
    static='-linkmode=external -extldflags=-static'
    [ "$(GOOS=linux go env CGO_ENABLED)" = 1 ] || static=
    GOOS=linux go -C "$out/first" build -buildvcs=false -ldflags "-s -w $static" -o "$work/$name/" ./cmd/tickhall 2>"$work/log" ||
      { cat "$work/log" >&2 && exit 1; }
    cp "$work/$name/tickhall" "$out/first"
    image "$name" localhost/tickhall:first tickhall
    ;;
  kill)
    compile "$name" ./deploy/k8s/e2e/kill
    image "$name" localhost/tickhall-kill:dev kill
    ;;
  *) echo "images.sh: there is no image '$name'; name tickhall, etcd, tickhall-next, tickhall-first or kill" >&2 && exit 2 ;;
  esac
done
