package level

import (
	"slices"
	"strconv"
	"strings"
)

// saysSolid reads what custom properties say about collision, in the words that engines' importers have made common.
func saysSolid(properties map[string]string) (solid, said bool) {
	for _, name := range []string{"solid", "collides", "collision", "collidable"} {
		if solid, err := strconv.ParseBool(properties[name]); err == nil {
			return solid, true
		}
	}
	body, said := properties["bodyType"]
	return body == "static", said
}

// meansSolid reports whether the name or the class of something in Tiled says that it is there to collide with.
func meansSolid(name string) bool {
	return slices.Contains([]string{"solid", "collision", "collider", "wall"}, strings.TrimSuffix(strings.ToLower(name), "s"))
}
