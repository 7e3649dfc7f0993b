# Each image is one static program and nothing else. images.sh builds the program, and gives its folder as the context.
FROM scratch AS base
USER 65532:65532

FROM base AS etcd
COPY etcd /
ENTRYPOINT ["/etcd"]

FROM base AS kill
COPY kill /
ENTRYPOINT ["/kill"]

FROM base AS tickhall
COPY tickhall /
ENTRYPOINT ["/tickhall"]
