package web

import (
	"context"
	"syscall/js"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/base/jsvalue"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

type signInOptions struct {
	Addresses                []string
	DisplayName, GuestSecret string
}

func (c client) signIn(ctx context.Context, options signInOptions, hooks js.Value) (any, error) {
	config := clientsdk.LobbyConfig{
		Addresses: options.Addresses, Game: c.game.Name(), Version: c.game.Version(),
		DisplayName: options.DisplayName, GuestSecret: options.GuestSecret,
	}
	if hook := hooks.Get("idToken"); hook.Truthy() {
		config.IDToken = func(ctx context.Context) (string, error) {
			token, err := jsvalue.Await(ctx, hook.Invoke())
			return token.String(), err
		}
	}
	if hook := hooks.Get("accessToken"); hook.Truthy() {
		config.AccessToken = func(ctx context.Context) (*tickhallv1.AccessToken, error) {
			token, err := jsvalue.Await(ctx, hook.Invoke())
			if err != nil {
				return nil, err
			}
			access := new(tickhallv1.AccessToken)
			return access, protojson.Unmarshal([]byte(token.String()), access)
		}
	}
	lobby, err := clientsdk.NewLobby(config)
	if err != nil {
		return nil, err
	}
	account, err := lobby.SignIn(ctx)
	if err != nil {
		return nil, err
	}
	return map[string]any{"account": account, "play": async(player{c, lobby}.play)}, nil
}

type player struct {
	client
	lobby *clientsdk.Lobby
}

type playOptions struct {
	Queue      string
	Attributes map[string]string
	StartNow   bool
	// Private has the settings of a private match to start, and Code is that of one to join.
	Private map[string]string
	Code    string
	// Resume says that the page was queued or in a match when it was last unloaded.
	Resume bool
}

func (p player) play(ctx context.Context, options playOptions, hooks js.Value) (any, error) {
	queue := clientsdk.QueueOptions{
		Queue: options.Queue, Attributes: options.Attributes, StartNow: options.StartNow,
		OnStatus: func(ticket *tickhallv1.Ticket) { hooks.Call("onStatus", string(encodeMessage(ticket))) },
		Accept: func(ctx context.Context, _ *tickhallv1.Proposal) bool {
			accepted, err := jsvalue.Await(ctx, hooks.Call("accept"))
			return err == nil && accepted.Truthy()
		},
	}
	if options.Resume {
		assignment, err := p.lobby.FindMatch(ctx)
		if match, err := p.join(ctx, assignment, err); err == nil {
			return match, nil
		}
		_ = p.lobby.CancelTicket(ctx) // a ticket that was left behind may be for another queue
	}
	switch {
	case options.Code != "":
		assignment, err := p.lobby.JoinPrivateMatch(ctx, options.Code)
		return p.join(ctx, assignment, err)
	case options.Private != nil:
		assignment, err := p.lobby.CreatePrivateMatch(ctx, options.Private, queue)
		return p.join(ctx, assignment, err)
	}
	return p.enter("", func(stage *sessioncore.Stage) (*clientsdk.Match, error) {
		return p.lobby.Play(ctx, stage, queue, clientsdk.JoinOptions{})
	})
}

// join takes what a call to the lobby has returned.
func (p player) join(ctx context.Context, assignment *tickhallv1.Assignment, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	return p.enter(assignment.MatchCode, func(stage *sessioncore.Stage) (*clientsdk.Match, error) {
		return p.lobby.Join(ctx, stage, assignment, clientsdk.JoinOptions{})
	})
}

func (c client) joinInvite(ctx context.Context, invitee clientsdk.Invitee, _ js.Value) (any, error) {
	return c.enter("", func(stage *sessioncore.Stage) (*clientsdk.Match, error) {
		return clientsdk.JoinInvite(ctx, stage, invitee, clientsdk.JoinOptions{})
	})
}
