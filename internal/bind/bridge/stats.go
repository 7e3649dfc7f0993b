package bridge

import (
	"errors"
	"fmt"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/sessioncore"
)

// Stats is sessioncore.ClientStats and clientsdk.Stats.
type Stats struct {
	RTTMs                float64 `json:"rttMs" doc:"The round trip, as the game feels it."`
	Loss                 float64 `json:"loss" doc:"The share of the server's recent datagrams that did not arrive in order."`
	InputLeadMs          float64 `json:"inputLeadMs" doc:"How far prediction runs ahead of the newest snapshot."`
	InterpolationDelayMs float64 `json:"interpolationDelayMs" doc:"How far presentation runs behind the newest snapshot."`
	DownPerSecond        float64 `json:"downPerSecond" doc:"Payload bytes, over about the last second."`
	UpPerSecond          float64 `json:"upPerSecond" doc:"Payload bytes, over about the last second."`

	Snapshots      uint64          `json:"snapshots" doc:"In this match so far."`
	Corrections    uint64          `json:"corrections" doc:"Rollbacks after a wrong prediction."`
	Malformed      uint64          `json:"malformed" doc:"Datagrams that could not be read."`
	BytesDown      uint64          `json:"bytesDown" doc:"Payload in this match so far."`
	BytesUp        uint64          `json:"bytesUp" doc:"Payload in this match so far."`
	Mispredictions []Misprediction `json:"mispredictions" doc:"The causes of the last 64 corrections, oldest first."`

	MatchID    string              `json:"matchId" doc:"The match's id."`
	Address    string              `json:"address" doc:"The match's present owner. It is empty for the player who hosts."`
	Transport  clientsdk.Transport `json:"transport" doc:"That of the present or the last connection. The player who hosts has none."`
	Epoch      uint64              `json:"epoch" doc:"It rises each time that the match changes owner."`
	Connected  bool                `json:"connected" doc:"False while the SDK looks for the match."`
	Reconnects int                 `json:"reconnects" doc:"How often the player came back to the same owner."`
	Handoffs   int                 `json:"handoffs" doc:"How often the player followed a hand-off."`
	Recoveries int                 `json:"recoveries" doc:"How often the player followed a crash recovery."`
	Pending    int                 `json:"pending" doc:"Requests that await an answer."`
	Answered   int                 `json:"answered" doc:"Requests that had an answer, be it a refusal."`
	Unanswered int                 `json:"unanswered" doc:"Requests that had none when the seat ended."`
	Moves      int                 `json:"moves" doc:"How often the game has sent the player to another match."`
	Following  uint32              `json:"following" doc:"The player whose view a spectator shares, or 0."`
}

// Misprediction is the first difference that caused a correction.
type Misprediction struct {
	Tick        uint32 `json:"tick" doc:"The tick that was predicted wrongly."`
	Entity      uint32 `json:"entity" doc:"The entity's id."`
	Class       string `json:"class" doc:"The entity's class."`
	Field       string `json:"field" doc:"A path such as Position.X."`
	Predicted   string `json:"predicted" doc:"The client's value."`
	Confirmed   string `json:"confirmed" doc:"The server's value."`
	InputLate   bool   `json:"inputLate" doc:"The server had just missed one of this player's inputs."`
	OthersInput bool   `json:"othersInput" doc:"The field is of another player's input, which is no fault."`
}

func (c *Client) stats(None) (Stats, error) {
	s, stage, err := c.seated()
	if errors.Is(err, errRestoring) {
		return Stats{}, nil // a game may ask on every frame, and this says that it is not connected
	}
	if err != nil {
		return Stats{}, err
	}
	netcode, seat := stage.Stats(), s.Stats()
	mispredictions := []Misprediction{}
	for _, m := range stage.Mispredictions() {
		mispredictions = append(mispredictions, Misprediction{
			m.Tick, uint32(m.Entity), m.Class, m.Field, fmt.Sprint(m.Predicted), fmt.Sprint(m.Confirmed), m.InputLate, m.OthersInput,
		})
	}
	return Stats{
		RTTMs: inMilliseconds(netcode.RTT), Loss: netcode.Loss,
		InputLeadMs: inMilliseconds(netcode.InputLead), InterpolationDelayMs: inMilliseconds(netcode.InterpolationDelay),
		DownPerSecond: netcode.DownPerSecond, UpPerSecond: netcode.UpPerSecond,
		Snapshots: netcode.Snapshots, Corrections: netcode.Corrections, Malformed: netcode.Malformed,
		BytesDown: netcode.BytesDown, BytesUp: netcode.BytesUp, Mispredictions: mispredictions,
		MatchID: seat.MatchID, Address: seat.Address, Transport: s.Transport(), Epoch: seat.Epoch, Connected: seat.Connected,
		Reconnects: seat.Reconnects, Handoffs: seat.Handoffs, Recoveries: seat.Recoveries,
		Pending: seat.Pending, Answered: seat.Answered, Unanswered: seat.Unanswered, Moves: seat.Moves, Following: uint32(seat.Following),
	}, nil
}

// Bandwidth is where a match's bits went.
type Bandwidth struct {
	Usages []Usage `json:"usages" doc:"Largest first."`
}

// Usage is the bandwidth that one field has taken.
type Usage struct {
	Part  string `json:"part" doc:"The name of a class or an event. It is empty for headers, ids and removals."`
	Field string `json:"field" doc:"A path such as Position."`
	Bits  uint64 `json:"bits" doc:"In this match so far."`
}

func (c *Client) bandwidth(None) (all Bandwidth, err error) {
	_, stage, err := c.seated()
	if err != nil {
		return all, err
	}
	all.Usages = []Usage{}
	for _, usage := range stage.Bandwidth() {
		all.Usages = append(all.Usages, Usage{usage.Part, usage.Field, usage.Bits})
	}
	return all, nil
}

// TuneOptions turns techniques off, in this match and in later ones.
type TuneOptions struct {
	NoPrediction    bool `json:"noPrediction" doc:"Shows the player's own entities as the server last sent them."`
	NoInterpolation bool `json:"noInterpolation" doc:"Shows other entities as the newest snapshot has them."`
	NoSmoothing     bool `json:"noSmoothing" doc:"Shows a correction as a jump."`
}

func (t TuneOptions) apply(stage *sessioncore.Stage) {
	stage.NoPrediction, stage.NoInterpolation, stage.NoSmoothing = t.NoPrediction, t.NoInterpolation, t.NoSmoothing
}

func (c *Client) tune(tuning TuneOptions) (None, error) {
	c.tuning = tuning
	if c.visit != nil {
		tuning.apply(c.visit.stage)
	}
	return None{}, nil
}

// SettingOptions names one of a match's settings.
type SettingOptions struct {
	Name string `json:"name" doc:"Such as map."`
}

// Setting is one of a match's settings.
type Setting struct {
	Value string `json:"value" doc:"It is empty if the match has no such setting."`
}

func (c *Client) setting(args SettingOptions) (Setting, error) {
	stage := c.Stage()
	if stage == nil || stage.Self() == 0 {
		return Setting{}, Fail(WrongState, "the client has no match's settings yet; wait until it is playing")
	}
	return Setting{stage.Setting(args.Name)}, nil
}
