package lobby

import (
	"encoding/json"
	"strings"
	"unicode"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// player reads the claims that the operator has named.
func (c OIDCConfig) player(subject string, claims map[string]json.RawMessage) (*tickhallv1.Player, error) {
	player := &tickhallv1.Player{Account: "oidc:" + subject}
	if c.NameClaim != "" {
		player.DisplayName = readName(claims[c.NameClaim])
	}
	if c.SkillClaim == "" {
		return player, nil
	}
	if err := readSkill(claims[c.SkillClaim], player); err != nil {
		return nil, invalid("the ID token's %s claim is no skill; make it a number, or an object with a number for each queue", c.SkillClaim)
	}
	return player, nil
}

// readName cuts a name to fit rather than refuse it, as a player cannot mend what their provider gives.
func readName(claim json.RawMessage) string {
	var name string
	_ = json.Unmarshal(claim, &name) // without one, the player's own choice stands
	name = strings.Join(strings.FieldsFunc(name, unicode.IsControl), " ")
	return strings.ToValidUTF8(name[:min(len(name), maxNameBytes)], "")
}

func readSkill(claim json.RawMessage, into *tickhallv1.Player) error {
	claim = unquoted(claim)
	if len(claim) == 0 {
		return nil
	}
	if claim[0] != '{' {
		return json.Unmarshal(claim, &into.Skill)
	}
	var byQueue map[string]json.RawMessage
	if err := json.Unmarshal(claim, &byQueue); err != nil {
		return err
	}
	into.QueueSkills = map[string]float64{}
	for queue, value := range byQueue {
		var skill float64
		if err := json.Unmarshal(unquoted(value), &skill); err != nil {
			return err
		}
		into.QueueSkills[queue] = skill
	}
	return nil
}

// unquoted returns the JSON inside a string, which is all that some providers can put in a claim, and any other value as it is.
func unquoted(value json.RawMessage) json.RawMessage {
	var text *string
	if err := json.Unmarshal(value, &text); err != nil || text == nil {
		return value
	}
	return json.RawMessage(strings.TrimSpace(*text))
}
