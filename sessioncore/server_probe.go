package sessioncore

import (
	"github.com/tickhall/tickhall/sessioncore/internal/probe"
)

func init() {
	probe.InView = func(server any, player uint32) []uint32 {
		if seat := server.(*Server).seat(PlayerID(player)); seat != nil && seat.conn != nil {
			return seat.conn.InView()
		}
		return nil
	}
	probe.PendingCollection = func(stage any) string { return stage.(*Stage).client.pendingCollection() }
	probe.AuditRounding = func(server any, report func(error)) {
		server.(*Server).entities.AuditRounding(report)
	}
}
