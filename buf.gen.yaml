version: v2
plugins:
  - local: [go, tool, protoc-gen-go]
    out: .
    opt: module=github.com/tickhall/tickhall
  # A wasm build imports the messages and must not link grpc. So services are declared in files that hold
  # no message, and each such file is mapped here to a Go package apart.
  - local: [go, tool, protoc-gen-go-grpc]
    out: .
    opt:
      - module=github.com/tickhall/tickhall
      - Mtickhall/v1/lobby_services.proto=github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc;tickhallv1grpc
      - Mtickhall/v1/rating_service.proto=github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc;tickhallv1grpc
      - Mtickhall/v1/room_service.proto=github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc;tickhallv1grpc
      - Mtickhall/v1/account_services.proto=github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc;tickhallv1grpc
      - Marena/v1/arena_service.proto=github.com/tickhall/tickhall/examples/arena/arenav1/arenav1grpc;arenav1grpc
