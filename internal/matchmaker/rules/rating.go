package rules

import (
	"fmt"

	"go.yaml.in/yaml/v3"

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

// rating reads true, false, or a mapping of what differs from the defaults.
func rating(into **Rating) reader {
	return func(v value) error {
		r := &Rating{Season: "1", Placement: 1}
		rated, err := true, error(nil)
		if v.node.Kind == yaml.MappingNode {
			err = v.read(fields{"season": seasonName(&r.Season), "placement": integer(&r.Placement, 1, maxPlacement)})
		} else if boolean(&rated)(v) != nil {
			err = v.errorf("must be true, false, or entries such as {season: spring}, not %.40q", v.node.Value)
		}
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
