version: v2
modules:
  - path: proto
  - path: examples/arena/proto
lint:
  use: [STANDARD]
breaking:
  use: [FILE]
  # A lobby serves the console with it, so the two are always of one release.
  ignore: [proto/tickhall/console]
  ignore_only:
    # Their Go packages are internal, so nobody outside can import them.
    FILE_SAME_GO_PACKAGE: [proto/tickhall/core, proto/tickhall/peer, proto/tickhall/record]
