// Package tickhallv1 holds the messages of Tickhall's API. It links no grpc, so a wasm client can import it;
// the stubs are in package tickhallv1grpc.
package tickhallv1
