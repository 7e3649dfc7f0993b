package sessioncore

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// maxRemembered bounds the lists of players who were kicked or have moved on. A match seats no more at once.
const maxRemembered = maxSeats

var errMovedOn = &Refusal{CodeOutOfRange, "the game has sent the player to another match: ask the lobby for their seat"}

func (s *Server) startMove(kind *jobType, t trip) error {
	if len(t.Carried) < 1 || len(t.Carried) > maxTravellers {
		return fmt.Errorf("it is for %d players: send from 1 to %d at a time", len(t.Carried), maxTravellers)
	}
	if err := t.To.check(); err != nil {
		return err
	}
	var job savedJob
	for _, player := range slices.Sorted(maps.Keys(t.Carried)) {
		switch seat := s.seat(player); {
		case seat == nil || seat.dismissal != "":
			return fmt.Errorf("player %d has no seat, or is leaving it", player)
		case seat.transit != staying:
			return fmt.Errorf("player %d is moving already: check Authority.InTransit first", player)
		case len(t.Carried[player]) > maxLuggageBytes:
			return fmt.Errorf("player %d carries %d bytes of JSON, over the limit of %d: keep the rest as saved data", player, len(t.Carried[player]), maxLuggageBytes)
		default:
			job.Holders = append(job.Holders, seat.holder())
		}
	}
	job.Request, _ = json.Marshal(t) // strings and JSON cannot fail
	if err := s.startJob(kind, job); err != nil {
		return err
	}
	for _, h := range job.Holders {
		s.seat(h.Player).transit = underWay
	}
	return nil
}

func (s *Server) finishMove(players []PlayerID, succeeded bool) {
	for _, player := range players {
		seat := s.seat(player)
		switch {
		case seat == nil:
		case succeeded:
			seat.transit = arrived
			seat.dismiss(errMovedOn.Reason)
			s.movedOn = remember(s.movedOn, player)
		default:
			seat.transit = staying
		}
	}
}

func remember(players []PlayerID, player PlayerID) []PlayerID {
	return append(players[max(len(players)+1-maxRemembered, 0):], player)
}
