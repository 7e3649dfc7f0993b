package cli

import (
	"context"
	"errors"
	"fmt"
	"os/user"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/alecthomas/kong"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
	"github.com/tickhall/tickhall/sessioncore"
)

// operatorFlags say how to reach the operator API.
type operatorFlags struct {
	Lobby       []string `group:"Lobby" env:"TICKHALL_LOBBY" default:"127.0.0.1:7700" placeholder:"ADDR" help:"The lobby's replicas (default ${default})."`
	LobbyCA     string   `group:"Lobby" env:"TICKHALL_LOBBY_CA" name:"lobby-ca" placeholder:"FILE" help:"The CA that signed the lobby's certificate, if the system does not know it."`
	OperatorKey string   `group:"Lobby" env:"TICKHALL_OPERATOR_KEY" placeholder:"SECRET" help:"The lobby's operator key."`
}

// call makes one call, on a connection of its own.
func (f operatorFlags) call(ctx context.Context, method string, request, response proto.Message) error {
	lobby, err := newLobbyClient(f.Lobby, f.LobbyCA)
	if err != nil {
		return err
	}
	defer lobby.close()
	return lobby.call(ctx, method, f.OperatorKey, request, response)
}

// operatorName is who gives an order.
type operatorName struct {
	As string `group:"Lobby" env:"TICKHALL_AS" placeholder:"NAME" help:"Who gives the order, for the lobby's log (default your login name)."`
}

func (n operatorName) name() string {
	if n.As != "" {
		return n.As
	}
	login, err := user.Current()
	if err != nil { // as in a container
		return ""
	}
	return login.Username
}

type endCommand struct {
	Match    string        `arg:"" help:"The match's id or its first 8 characters, or a room's id."`
	Reason   string        `placeholder:"TEXT" help:"What the result says, to players too."`
	Operator operatorFlags `embed:""`
	By       operatorName  `embed:""`
}

func (c *endCommand) Run(ctx context.Context, k *kong.Context) error {
	var response tickhallv1.EndMatchResponse
	if err := c.Operator.call(ctx, tickhallv1grpc.OperatorService_EndMatch_FullMethodName,
		&tickhallv1.EndMatchRequest{MatchId: c.Match, Reason: c.Reason, Operator: c.By.name()}, &response); err != nil {
		return err
	}
	_, err := fmt.Fprintf(k.Stdout, "match %s %s\n", c.Match, describeEnding(&response))
	return err
}

func describeEnding(r *tickhallv1.EndMatchResponse) string {
	switch r.Effect {
	case tickhallv1.EndMatchResponse_EFFECT_BY_PROCESS:
		return "has ended"
	case tickhallv1.EndMatchResponse_EFFECT_FORCED:
		return "was ended by force: its session process did not answer, so the result has no scores"
	case tickhallv1.EndMatchResponse_EFFECT_BY_ITSELF:
		return "was over before the order took effect, with the outcome " + strings.TrimPrefix(r.Outcome.String(), "OUTCOME_")
	case tickhallv1.EndMatchResponse_EFFECT_CANCELLED:
		return "had not started; its tickets are cancelled, and it has no result"
	default:
		return "is ending"
	}
}

type kickCommand struct {
	Account  string        `arg:"" help:"The player's account, as \"status MATCH\" shows it."`
	Reason   string        `placeholder:"TEXT" help:"What the player is told."`
	Operator operatorFlags `embed:""`
	By       operatorName  `embed:""`
}

func (c *kickCommand) Run(ctx context.Context, k *kong.Context) error {
	var response tickhallv1.KickPlayerResponse
	if err := c.Operator.call(ctx, tickhallv1grpc.OperatorService_KickPlayer_FullMethodName,
		&tickhallv1.KickPlayerRequest{Account: c.Account, Reason: c.Reason, Operator: c.By.name()}, &response); err != nil {
		return err
	}
	place := "the queue"
	if response.MatchId != "" {
		place = "match " + response.MatchId
	}
	_, err := fmt.Fprintf(k.Stdout, "%s is out of %s\n", c.Account, place)
	return err
}

type banCommand struct {
	Account  string         `arg:"" help:"The player's account, as \"status MATCH\" shows it."`
	For      *time.Duration `placeholder:"TIME" help:"How long the ban lasts, such as 30m or 72h (default until it is lifted)."`
	Reason   string         `placeholder:"TEXT" help:"What the player is told."`
	Operator operatorFlags  `embed:""`
	By       operatorName   `embed:""`
}

func (c *banCommand) Validate() error {
	if c.For != nil && *c.For <= 0 {
		return errors.New("--for must be positive; leave it out for a ban without end")
	}
	return nil
}

func (c *banCommand) Run(ctx context.Context, k *kong.Context) error {
	ban := &tickhallv1.Ban{Account: c.Account, Reason: c.Reason}
	if c.For != nil {
		ban.ExpireTime = timestamppb.New(time.Now().Add(*c.For))
	}
	order := func(onlyIfKnown bool) error {
		return c.Operator.call(ctx, tickhallv1grpc.OperatorService_BanPlayer_FullMethodName,
			&tickhallv1.BanPlayerRequest{Ban: ban, Operator: c.By.name(), OnlyIfKnown: onlyIfKnown}, &tickhallv1.BanPlayerResponse{})
	}
	err := order(true)
	// A ban holds for an account that has yet to come, and while the store that would know of it is away.
	if doubt, code := err, sessioncore.CodeOf(err); code == sessioncore.CodeNotFound || code == sessioncore.CodeUnavailable {
		if err = order(false); err == nil {
			_, err = fmt.Fprintf(k.Stdout, "%s\nShould an account by that id come, it is banned until %s\n", printable(doubt.Error()), banEnd(ban))
		}
		return err
	}
	if err == nil {
		_, err = fmt.Fprintf(k.Stdout, "%s is banned until %s\n", c.Account, banEnd(ban))
	}
	return err
}

func banEnd(ban *tickhallv1.Ban) string {
	if ban.ExpireTime == nil {
		return "further notice"
	}
	return ban.ExpireTime.AsTime().Format(time.RFC3339)
}

type unbanCommand struct {
	Account  string        `arg:"" help:"The player's account."`
	Operator operatorFlags `embed:""`
	By       operatorName  `embed:""`
}

func (c *unbanCommand) Run(ctx context.Context, k *kong.Context) error {
	err := c.Operator.call(ctx, tickhallv1grpc.OperatorService_UnbanPlayer_FullMethodName,
		&tickhallv1.UnbanPlayerRequest{Account: c.Account, Operator: c.By.name()}, &tickhallv1.UnbanPlayerResponse{})
	if err == nil {
		_, err = fmt.Fprintf(k.Stdout, "%s can play again\n", c.Account)
	}
	return err
}

type bansCommand struct {
	Operator operatorFlags `embed:""`
}

func (c *bansCommand) Run(ctx context.Context, k *kong.Context) error {
	w := tabwriter.NewWriter(k.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "ACCOUNT\tUNTIL\tREASON\tBY")
	for request := (&tickhallv1.ListBansRequest{}); ; {
		var page tickhallv1.ListBansResponse
		if err := c.Operator.call(ctx, tickhallv1grpc.OperatorService_ListBans_FullMethodName, request, &page); err != nil {
			return err
		}
		for _, ban := range page.Bans {
			printRow(w, ban.Account, banEnd(ban), ban.Reason, ban.BannedBy)
		}
		request.PageToken = page.NextPageToken
		if request.PageToken == "" {
			return w.Flush()
		}
	}
}
