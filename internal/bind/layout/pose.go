package layout

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Pose returns the paths to where an entity is and how it is turned, or nil. The position is the vector that is tagged
// so, or else the global field named Position. The rotation is the first quaternion of the global state.
func (c Class) Pose() (position, rotation []Field) {
	isVector := func(f Field) bool {
		return f.Type == reflect.TypeFor[geom.Vec2]() || f.Type == reflect.TypeFor[geom.Vec3]()
	}
	position = c.find(nil, func(path []Field) bool {
		last := len(path) - 1
		if last == 0 || !isVector(path[last]) {
			return false
		}
		options := strings.Split(strings.ReplaceAll(path[last-1].Type.Field(path[last].index).Tag.Get("net"), " ", ""), ",")
		return slices.Contains(options, "position")
	})
	if position == nil {
		position = c.find(nil, func(path []Field) bool {
			return len(path) == 2 && path[0].index == globalPart && path[1].Name == "Position" && isVector(path[1])
		})
	}
	rotation = c.find(nil, func(path []Field) bool {
		return path[0].index == globalPart && path[len(path)-1].Type == reflect.TypeFor[geom.Quat]()
	})
	return position, rotation
}

// find returns the first path through structs that is wanted, or nil.
func (s *Shape) find(above []Field, wanted func(path []Field) bool) []Field {
	for _, field := range s.Fields {
		path := append(slices.Clip(above), field)
		if wanted(path) {
			return path
		}
		if found := field.find(path, wanted); found != nil {
			return found
		}
	}
	return nil
}
