// Package probe lets simtest look into a server in ways that are no part of sessioncore's API.
package probe

// Package sessioncore sets these as it is initialised. Each takes a *sessioncore.Server or a *sessioncore.Stage.
var (
	// InView returns the entities that a connected player is being sent, by ascending id.
	InView func(server any, player uint32) []uint32
	// PendingCollection names a list or a map whose newest items have yet to reach a client, or returns "".
	PendingCollection func(stage any) string
	// AuditRounding has report called for each write of the game's that rounding loses. The audit disturbs the
	// simulation: use it on a replay, and not on a match in play.
	AuditRounding func(server any, report func(error))
)
