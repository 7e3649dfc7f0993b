package lobby

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"

	"github.com/tickhall/tickhall/internal/fleet/edge"
)

// origin is what the lobby itself knows of a caller who has a key.
type origin struct {
	address netip.Addr
	// operatorKey is the key's place among the operators' keys, from 1. It is 0 for one who needed none.
	operatorKey int
}

// originKey holds a func() origin, since only an order is worth the work.
type originKey struct{}

func (a *admission) originOf(r *http.Request) origin {
	return origin{a.proxies.Caller(r), edge.KeyIndex(bearer(r), a.s.cfg.OperatorKeys) + 1}
}

// orderLog returns the logger for an operator's order. The name is the caller's own word, and the rest is not.
func (s *Server) orderLog(ctx context.Context, name string) (*slog.Logger, error) {
	from := ctx.Value(originKey{}).(func() origin)()
	return s.log.With("operator", name, "key", from.operatorKey, "from", from.address), checkText("operator", name, maxNameBytes)
}
