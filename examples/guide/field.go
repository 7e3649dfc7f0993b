package guide

import (
	"cmp"
	"embed"
	"encoding/json"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

type Bounds struct{ Reach float64 }

var Field = sessioncore.NewAsset[Bounds]("field")

//go:embed fields
var fields embed.FS

var fieldRules = sessioncore.AssetRules[Bounds]{
	Read: func(settings map[string]string) ([]byte, error) {
		return fields.ReadFile("fields/" + cmp.Or(settings["field"], "park") + ".json")
	},
	Parse: func(data []byte) (b Bounds, err error) {
		err = json.Unmarshal(data, &b)
		return b, err
	},
}

func keepInside(t *sessioncore.Tick, r Runner) {
	p, limit := r.Global.Position, Field.Of(t).Reach
	r.Global.Position = geom.Vec2{X: geom.Clamp(p.X, -limit, limit), Y: geom.Clamp(p.Y, -limit, limit)}
}
