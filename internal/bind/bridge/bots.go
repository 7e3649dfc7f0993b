//go:build !js

package bridge

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/tickhall/tickhall/internal/net/origin"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// botsAfter lets players who start together meet first.
const botsAfter = 3 * time.Second

// botCaller returns what asks dev for bots, once a ticket has lacked players for a while. dev has no TLS, so a
// deployed lobby is never asked.
func (c *Client) botCaller(t *task, attributes map[string]string) func(*tickhallv1.Ticket) {
	lobby, _ := origin.Parse(c.account.options.Addresses[0]) // configure has checked it
	began := time.Now()
	var once sync.Once
	return func(ticket *tickhallv1.Ticket) {
		reason := ticket.GetWait().GetReason()
		lacking := reason == tickhallv1.WaitReason_WAIT_REASON_TOO_FEW_PLAYERS || reason == tickhallv1.WaitReason_WAIT_REASON_ROLE
		if lacking && time.Since(began) >= botsAfter && strings.HasPrefix(lobby, "http://") {
			once.Do(func() {
				c.running.Go(func() { askForBots(t.ctx, lobby, ticket.Queue, attributes) })
			})
		}
	}
}

// askForBots reports no failure, after which the player just waits for others.
func askForBots(ctx context.Context, lobby, queue string, attributes map[string]string) {
	body, _ := json.Marshal(map[string]any{"queue": queue, "attributes": attributes}) // it has only strings
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, lobby+"/dev/bots", bytes.NewReader(body))
	if err != nil {
		return
	}
	request.Close = true
	if response, err := http.DefaultClient.Do(request); err == nil {
		response.Body.Close()
	}
}
