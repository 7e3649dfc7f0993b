package bridge

import "github.com/tickhall/tickhall/clientsdk"

// Situation is clientsdk.Situation.
type Situation struct {
	Kind       clientsdk.SituationKind `json:"kind" doc:"It lets a game choose its own words or screen. A later release may add kinds."`
	Message    string                  `json:"message" doc:"What has happened and what the player can do, in English. It is empty while they play."`
	TimeLeftMs float64                 `json:"timeLeftMs" doc:"How much longer the SDK looks for the match, while it is reconnecting."`
}

func (c *Client) situation(None) (Situation, error) {
	s := c.visit.situation()
	return Situation{s.Kind, s.Message, inMilliseconds(s.TimeLeft)}, nil
}

func (v *visit) situation() clientsdk.Situation {
	if v == nil {
		return clientsdk.Situation{Kind: clientsdk.SituationIdle}
	}
	switch seat, refusal, ticket := v.seat.Load(), v.refusal.Load(), v.ticket.Load(); {
	case v.ending != nil:
		return *v.ending
	case seat != nil:
		return seat.Situation()
	case refusal != nil:
		return clientsdk.SituationOfError(*refusal)
	case ticket != nil:
		return clientsdk.SituationOfTicket(ticket)
	}
	return clientsdk.Situation{Kind: clientsdk.SituationJoining, Message: "Connecting…"}
}
