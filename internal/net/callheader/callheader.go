// Package callheader names the metadata of a request that travels into a match as gRPC. It stands apart from
// package protocol so that the lobby, which passes the backend's requests on, links no game engine.
package callheader

const (
	// SeatKey holds "Bearer " and the seat key.
	SeatKey = "authorization"
	// Backend takes the seat key's place when a lobby passes the backend's request on, or offers its store. It holds a token.
	Backend = "tickhall-backend"
	// RequestID holds the request's id in decimal.
	RequestID = "tickhall-request-id"
	// Answered is a trailer. It marks an error as the match's own answer, which a retry would not change.
	Answered = "tickhall-answered"
)
