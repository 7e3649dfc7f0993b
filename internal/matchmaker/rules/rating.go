package rules

import (
	"fmt"

	"github.com/tickhall/tickhall/internal/fleet/registry"
)

const maxPlacement = 1000

// Rating is how a rated queue keeps its leaderboard.
type Rating struct {
	// Season names the leaderboard for which new matches count.
	Season string
	// Placement is how many matches a player needs in a season to be listed.
	Placement int
}

func rating(into **Rating) reader {
	return func(v value) error {
		r := &Rating{Season: "1", Placement: 1}
		rated, err := option(v, fields{"season": seasonName(&r.Season), "placement": integer(&r.Placement, 1, maxPlacement)}, "{season: spring}")
		if rated {
			*into = r
		}
		return err
	}
}

func seasonName(into *string) reader {
	return func(v value) error {
		if err := registry.CheckName("season", v.node.Value); err != nil {
			return fmt.Errorf("line %d: %w", v.line, err)
		}
		*into = v.node.Value
		return nil
	}
}
