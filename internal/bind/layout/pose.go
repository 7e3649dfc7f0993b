package layout

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Pose returns the paths to where an entity is and how it is turned, or nil. They are the vector and the quaternion that
// are tagged position and rotation, or else the global fields that are named so. Failing that, any global quaternion is
// the rotation.
func (c Class) Pose() (position, rotation []Field) {
	quat := reflect.TypeFor[geom.Quat]()
	position = c.taggedOrNamed("Position", reflect.TypeFor[geom.Vec2](), reflect.TypeFor[geom.Vec3]())
	rotation = c.taggedOrNamed("Rotation", quat)
	if rotation == nil {
		rotation = c.find(nil, func(path []Field) bool { return path[0].index == globalPart && path[len(path)-1].Type == quat })
	}
	return position, rotation
}

func (c Class) taggedOrNamed(name string, types ...reflect.Type) []Field {
	tagged := c.find(nil, func(path []Field) bool {
		last := len(path) - 1
		if last == 0 || !slices.Contains(types, path[last].Type) {
			return false
		}
		options := strings.Split(strings.ReplaceAll(path[last-1].Type.Field(path[last].index).Tag.Get("net"), " ", ""), ",")
		return slices.Contains(options, strings.ToLower(name))
	})
	if tagged != nil {
		return tagged
	}
	return c.find(nil, func(path []Field) bool {
		return len(path) == 2 && path[0].index == globalPart && path[1].Name == name && slices.Contains(types, path[1].Type)
	})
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
