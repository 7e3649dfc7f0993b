package bridge

import (
	"bytes"
	"context"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/tickhall/tickhall/clientsdk"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// Calls are all that a binding can ask of the SDK. Those for hosting are not in a browser's build.
var Calls = slices.Concat([]Call{
	instant("configure", "Says where the lobby is and who the player is. It connects at the first call that needs to.", (*Client).configure),
	instant("setToken", "Replaces the ID token or access token, before it expires or in answer to the notice tokenNeeded.", (*Client).setToken),
	onLobby("signIn", "Returns the player's account. Other calls sign in by themselves; make this one to learn early of a failure.", signIn).repeatable(),
	onLobby("pings", "Measures the round trip to each region that serves the game.", pings).repeatable(),

	joining("play", "Queues, and joins the match that comes of it. A player who is queued or seated already goes back there.", (*Client).play).repeatable(),
	joining("createPrivateMatch", "Starts a private match and joins it. Its code lets others in.", (*Client).createPrivateMatch),
	joining("joinPrivateMatch", "Joins the private match with a code.", (*Client).joinPrivateMatch),
	joining("followTicket", "Waits on a ticket that exists, such as the party's, and joins its match.", (*Client).followTicket).repeatable(),
	joining("rejoin", "Goes back to the player's seat. It fails with the code 5, not found, if there is none.", (*Client).rejoin).repeatable(),
	joining("joinAssignment", "Takes a seat that the studio's backend has got from the lobby.", (*Client).joinAssignment),
	joining("joinInvite", "Joins a host, with no lobby.", (*Client).joinInvite).repeatable(),
	joining("spectate", "Watches a match or a room whose queue allows that.", (*Client).spectate).repeatable(),
	onLobby("rooms", "Lists a queue's rooms. For a queue of matches, it lists those that can be watched.", rooms).repeatable(),
	instant("accept", "Answers the notice proposal.", (*Client).accept),
	onLobby("cancelTicket", "Takes the player's latest ticket out of its queue, also one that an earlier run left there.", cancelTicket).repeatable(),

	onLobby("createParty", "Starts a party that the player leads, or returns the one that they are in.", createParty).repeatable(),
	onLobby("joinParty", "Joins the party with a code.", joinParty).repeatable(),
	onLobby("offerRoles", "Tells the party which roles the player will play in its tickets from now on.", offerRoles).repeatable(),
	onLobby("watchParty", "Sends the notice party at once and at each change. It ends when the player leaves the party.", watchParty).repeatable(),
	onLobby("leaveParty", "Leaves the party, and cancels its ticket if that is not yet matched.", leaveParty).repeatable(),

	onLobby("leaderboard", "Returns a page of a rated queue's ranking. Its own is the player's rating and rank, wherever they stand.", leaderboard).repeatable(),
	onLobby("history", "Returns a page of the player's past matches, the latest first.", history).repeatable(),
	onLobby("pastMatch", "Returns one of the player's matches, with what it did to each rating. Ask for it as soon as the match is over.", pastMatch).repeatable(),

	onLobby("documents", "Reads saved data, as far as the game shows it. Each document's json is text.", documents).repeatable(),
	onLobby("putDocument", "Replaces a document that the game lets its owner write.", putDocument).repeatable(),
	onLobby("linkGuest", "Gives a guest's progress to this player, who is no guest.", linkGuest).repeatable(),

	waiting[RequestOptions, json.RawMessage]("request", "Calls one of the game's methods. It takes effect once, also across a reconnect.", (*Client).request),
	waiting[RequestEncodedOptions, EncodedResponse]("requestEncoded", "Is request for a message in protobuf's binary form.", (*Client).requestEncoded),
	instant("setting", "Returns one of the match's settings.", (*Client).setting),
	instant("follow", "Has a spectator ask for a player's view. The following in stats shows what the game has granted.", (*Client).follow),
	instant("situation", "Says where the player stands, or why they have left, in words to show them.", (*Client).situation),
	instant("stats", "Returns the figures of the netcode and the seat.", (*Client).stats),
	instant("bandwidth", "Says where the bits of all the snapshots so far went, largest first.", (*Client).bandwidth),
	instant("tune", "Turns techniques off, to feel what each does.", (*Client).tune),
	instant("leave", "Leaves the queue, or gives the seat up for good.", (*Client).leave),
	instant("disconnect", "Leaves the seat waiting for the match's grace period.", (*Client).disconnect),

	instant("cancel", "Gives up a call that has no answer yet, which then fails as canceled.", (*Client).cancel),
}, hostingCalls)

// Notices are all that a client says unasked.
var Notices = []Notice{ticketNotice, proposalNotice, partyNotice, tokenNotice, movedNotice, overNotice, lostNotice}

var (
	ticketNotice   = notice[*tickhallv1.Ticket]("ticket", "The ticket has changed, or a few seconds have passed. Its wait says why there is no match yet.")
	proposalNotice = notice[*tickhallv1.Ticket]("proposal", "A match is proposed to a player who queued with askToAccept. Answer with accept.")
	partyNotice    = notice[*tickhallv1.Party]("party", "The party has changed. Once it has a ticketId, each member but the first passes that to followTicket.")
	tokenNotice    = notice[None]("tokenNeeded", "A client that was configured with askFor waits for setToken.")
	movedNotice    = notice[Joined]("moved", "The game has sent the player to another match, and this frame is the first of that.")
	overNotice     = notice[*tickhallv1.Result]("over", "The match has ended.")
	lostNotice     = notice[Failure]("lost", "The player has lost the seat.")
)

// Words has the values of each type of text that has only a few. "" is none of them.
// C# numbers them in this order, so add one at the end.
var Words = map[reflect.Type][]string{
	reflect.TypeFor[FailureKind]():         words(Invalid, WrongState, WrongSchema, Refused, Unavailable, Canceled, Internal, Helper),
	reflect.TypeFor[TokenKind]():           words(askForID, askForAccess),
	reflect.TypeFor[Keep]():                words(keepAccount, keepGuest),
	reflect.TypeFor[clientsdk.Transport](): words(clientsdk.QUIC, clientsdk.WebSocket),
	reflect.TypeFor[clientsdk.SituationKind](): words(
		clientsdk.SituationIdle, clientsdk.SituationQueued, clientsdk.SituationJoining, clientsdk.SituationPlaying, clientsdk.SituationReconnecting,
		clientsdk.SituationFinished, clientsdk.SituationStopped, clientsdk.SituationLeft, clientsdk.SituationRemoved, clientsdk.SituationReplaced,
		clientsdk.SituationGone, clientsdk.SituationUnreachable, clientsdk.SituationRefused,
	),
}

func words[T ~string](values ...T) (all []string) {
	for _, value := range values {
		all = append(all, string(value))
	}
	return all
}

// Call is a row of [Calls].
type Call struct {
	Name, Doc string
	// Args and Result are what the JSON is made from: a protobuf message, or a type for encoding/json.
	// C# and GDScript publish them under their names here. Args is [None], or is named after the call, as in PlayOptions.
	Args, Result reflect.Type
	// Waits says that the answer comes later, unless the call fails at once.
	Waits bool
	// Repeatable says that the call does no harm if it is made again after a crash.
	Repeatable bool

	// start returns an instant call's result. One that waits finishes its task.
	start func(c *Client, t *task, args []byte) (any, error)
}

// Notice is a row of [Notices].
type Notice struct {
	Name, Doc string
	Value     reflect.Type
}

// None is the arguments or the result of a call that has none.
type None struct{}

func notice[V any](name, doc string) Notice { return Notice{name, doc, reflect.TypeFor[V]()} }

func (c Call) repeatable() Call {
	c.Repeatable = true
	return c
}

func newCall[A, R any](name, doc string, start func(*Client, *task, A) (any, error)) Call {
	return Call{Name: name, Doc: doc, Args: reflect.TypeFor[A](), Result: reflect.TypeFor[R](), start: func(c *Client, t *task, text []byte) (any, error) {
		var args A
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&args); err != nil && len(text) > 0 {
			return nil, Fail(Invalid, "the arguments of %s are wrong: %v", name, err)
		}
		return start(c, t, args)
	}}
}

// instant makes a call that needs no network.
func instant[A, R any](name, doc string, run func(*Client, A) (R, error)) Call {
	return newCall[A, R](name, doc, func(c *Client, _ *task, args A) (any, error) { return run(c, args) })
}

// waiting makes a call whose task is finished later, with an R, unless start fails.
func waiting[A, R any](name, doc string, start func(*Client, *task, A) error) Call {
	call := newCall[A, R](name, doc, func(c *Client, t *task, args A) (any, error) { return nil, start(c, t, args) })
	call.Waits = true
	return call
}

// onLobby makes a call that runs on a goroutine of its own.
func onLobby[A, R any](name, doc string, run func(context.Context, *task, *clientsdk.Lobby, A) (R, error)) Call {
	return waiting[A, R](name, doc, func(c *Client, t *task, args A) error {
		lobby, err := c.lobby()
		if err == nil {
			c.running.Go(func() { t.finish(run(t.ctx, t, lobby, args)) })
		}
		return err
	})
}

// joining makes a call that takes the player to a match.
func joining[A any](name, doc string, plan func(*Client, *task, A) (joinFunc, error)) Call {
	return waiting[A, Joined](name, doc, func(c *Client, t *task, args A) error {
		join, err := plan(c, t, args)
		if err != nil {
			return err
		}
		return c.begin(t, join)
	})
}
