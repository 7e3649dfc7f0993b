package lobby

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/matchmaker/rules"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// The limits on what callers send.
const (
	maxAccountBytes  = 260 // "oidc:" and the longest subject that OIDC allows
	maxNameBytes     = 64
	maxLabelBytes    = 128 // a game, a version, a code or an id
	maxQueueSkills   = 32
	maxRegions       = 64
	maxSeatDataBytes = 2 << 10
)

var refuse = registry.Refuse

func invalid(format string, args ...any) error { return refuse(codes.InvalidArgument, format, args...) }

func checkText(what, text string, maxBytes int) error {
	if len(text) > maxBytes {
		return invalid("%s has %d bytes; keep it to %d", what, len(text), maxBytes)
	}
	if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
		return invalid("%s %q has a control character or is not UTF-8; send plain text on one line", what, text)
	}
	return nil
}

func checkPlayer(p *tickhallv1.Player) error {
	if p.GetAccount() == "" {
		return invalid("a player has no account; set it to your own id for them")
	}
	if len(p.QueueSkills) > maxQueueSkills {
		return invalid("a player has skills for %d queues; keep it to %d", len(p.QueueSkills), maxQueueSkills)
	}
	err := cmp.Or(checkText("account", p.Account, maxAccountBytes), checkText("display_name", p.DisplayName, maxNameBytes),
		checkSkill(p.GetSkill()))
	for queue, skill := range p.QueueSkills {
		err = cmp.Or(err, asInvalid(registry.CheckName("queue", queue)), checkSkill(skill))
	}
	return err
}

func checkSkill(skill float64) error {
	if math.IsNaN(skill) || math.Abs(skill) > rules.MaxSkill {
		return invalid("skill %g is out of range; keep it within ±%.0f", skill, rules.MaxSkill)
	}
	return nil
}

func checkPings(pings map[string]uint32) (err error) {
	if len(pings) > maxRegions {
		return invalid("pings_ms has %d regions; keep it to the nearest %d", len(pings), maxRegions)
	}
	for region := range pings {
		err = cmp.Or(err, asInvalid(registry.CheckName("region", region)))
	}
	return err
}

// checkSpec checks all that does not depend on the queue.
func checkSpec(spec *tickhallv1.TicketSpec) error {
	if spec.GetGame() == "" || spec.Version == "" {
		return invalid("the ticket names no game or no version; set spec.game and spec.version")
	}
	return cmp.Or(checkBuild(spec), checkText("match_code", spec.GetMatchCode(), maxLabelBytes), checkRoomChoice(spec),
		checkPings(spec.PingsMs), checkOffer(spec.Roles))
}

// checkForQueue checks a ticket that is to be matched, or to start a private match.
func checkForQueue(t *record.Ticket, q *rules.Queue) error {
	spec := t.Spec
	private := spec.GetPrivateMatch()
	for name := range q.Attributes {
		if _, given := spec.Attributes[name]; !given && private == nil && spec.Room.GetId() == "" {
			return invalid("queue %s matches on attribute %q; give it a value", q.Name, name)
		}
	}
	switch {
	case len(t.Entrants) > q.TeamSize:
		return refuse(codes.FailedPrecondition, "a party of %d does not fit the teams of %d in queue %s; split it, or choose another queue",
			len(t.Entrants), q.TeamSize, q.Name)
	case spec.StartNow && q.Teams > 1:
		return invalid("start_now is for queues of one team, and %s has %d; leave it out", q.Name, q.Teams)
	case private != nil:
		if err := checkOwnMatch(t, q, private.Settings); err != nil {
			return err
		}
	}
	return cmp.Or(checkSeatBytes(t, q.Players()), asInvalid(rules.CheckChoices("attribute", spec.Attributes, q.Attributes)))
}

// checkOwnMatch checks a ticket that starts a match or a room of its own. A game that moves its players may choose freely.
func checkOwnMatch(t *record.Ticket, q *rules.Queue, settings map[string]string) error {
	switch {
	case t.Origin != nil:
		return nil
	case !q.Private:
		return refuse(codes.FailedPrecondition, `queue %s allows no private matches; choose one with "private: true"`, q.Name)
	}
	return asInvalid(rules.CheckChoices("private setting", settings, q.PrivateSettings))
}

// checkSeatBytes keeps the record of a match of a size within what etcd takes.
func checkSeatBytes(t *record.Ticket, size int) error {
	for _, e := range t.Entrants {
		if bytes := len(e.Data) + len(e.Luggage); bytes > record.SeatBytes(size) {
			return invalid("%q brings %d bytes, and a seat in a match of %d has room for %d; send less", nameOf(e), bytes, size, record.SeatBytes(size))
		}
	}
	return nil
}

func asInvalid(err error) error {
	if err == nil {
		return nil
	}
	return invalid("%v", err)
}

// checkServed tells a client to update if its game is served, but not in its version. With no process of the game
// at all the ticket may wait, since one that starts later will take it.
func checkServed(s *registry.State, game, version string) error {
	others := map[string]bool{}
	for _, p := range s.Processes {
		if p.Game == game && p.Version == version {
			return nil
		} else if p.Game == game {
			others[strconv.Quote(p.Version)] = true
		}
	}
	if len(others) == 0 {
		return nil
	}
	return refuse(codes.FailedPrecondition, "no session process serves version %q of %s; update the game to %.200s",
		version, game, strings.Join(slices.Sorted(maps.Keys(others)), " or "))
}
