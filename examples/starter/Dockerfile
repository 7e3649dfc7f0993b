# An image is one static program. Build the programs first, so that go.mod may point outside this directory:
#
#   go generate ./...
#   CGO_ENABLED=0 GOOS=linux go build -o bin/game .
#   CGO_ENABLED=0 GOOS=linux go build -o bin/etcd github.com/tickhall/tickhall/deploy/k8s/etcd
#   docker build -t localhost/starter:dev .
#   docker build -t localhost/tickhall-etcd:dev --target etcd .

FROM scratch AS etcd
USER 65532:65532
COPY bin/etcd /etcd
ENTRYPOINT ["/etcd"]

FROM scratch AS game
USER 65532:65532
COPY bin/game /tickhall
ENTRYPOINT ["/tickhall"]
