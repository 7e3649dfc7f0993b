version: v2
modules:
  - path: proto
  - path: examples/arena/proto
lint:
  use: [STANDARD]
breaking:
  use: [FILE]
