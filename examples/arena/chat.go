package arena

import (
	"strings"
	"unicode"

	"github.com/tickhall/tickhall/examples/arena/arenav1"
	"github.com/tickhall/tickhall/sessioncore"
)

// Line is one message of team chat.
type Line struct {
	From sessioncore.PlayerID
	Text string `net:"len=120"`
}

var (
	// Say sends a line to the caller's team.
	Say = sessioncore.NewMethod[*arenav1.SayRequest, *arenav1.SayResponse]("/arena.v1.ArenaService/Say")
	// Said goes to one team.
	Said = sessioncore.NewEvent[Line]("said")
)

const (
	// MaxLineBytes is the length of the longest line of chat.
	MaxLineBytes = 120
	chatBurst    = 3
	chatInterval = 2
)

func say(server *sessioncore.Authority, caller sessioncore.PlayerID, request *arenav1.SayRequest) (*arenav1.SayResponse, error) {
	text := strings.TrimSpace(request.GetText())
	player, seated := server.Player(caller)
	switch {
	case !seated || player.Spectator:
		return nil, sessioncore.Refuse(sessioncore.CodePermissionDenied, "only a player has a team to talk to")
	case text == "" || len(text) > MaxLineBytes || strings.ContainsFunc(text, unicode.IsControl):
		return nil, sessioncore.Refuse(sessioncore.CodeInvalidArgument, "say one line of 1 to %d bytes", MaxLineBytes)
	}
	allowed := allowances.Of(server, caller).Chat.take(server, chatBurst, chatInterval)
	if !allowed {
		return nil, sessioncore.Refuse(sessioncore.CodeResourceExhausted, "you are talking too fast: wait %d seconds", chatInterval)
	}
	Said.Send(server, sessioncore.ToTeam(player.Team), Line{caller, text})
	return &arenav1.SayResponse{}, nil
}
