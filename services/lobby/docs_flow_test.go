//go:build grpcurl

package lobby_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/services/lobby"
)

// It needs bash, curl, grpcurl and jq.
func TestTheFlowsInTheDocsLeadToASeat(t *testing.T) {
	for _, tool := range []string{"curl", "grpcurl"} {
		t.Run(tool, func(t *testing.T) {
			f := newFleet(t)
			r := f.lobby(func(c *lobby.Config) { c.Queues = []byte("queues: {practice: {teams: 1, team_size: 1}}") })
			f.host(process("s1", 8), 0)
			shell := exec.CommandContext(f.ctx, "bash", "-e", "-o", "pipefail", "-c", blockAfter("lobby.md", "With "+tool))
			shell.Env = append(shell.Environ(), "LOBBY="+r.Addr(), "OPERATOR_KEY="+operatorKey)
			output, err := shell.CombinedOutput()
			if err != nil || !strings.Contains(string(output), `"TICKET_STATE_ASSIGNED"`) || !strings.Contains(string(output), `"address": "s1.invalid:7777"`) {
				t.Errorf("%v:\n%s", err, output)
			}
		})
	}
}
