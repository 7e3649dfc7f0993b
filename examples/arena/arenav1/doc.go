// Package arenav1 holds the messages of the arena's requests. The gRPC stubs are in arenav1grpc, which a wasm build
// does not link.
package arenav1
