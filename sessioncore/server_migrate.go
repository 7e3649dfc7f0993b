package sessioncore

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
)

// SavedEntity is an entity or a [MatchState] in the save of a persistent world, as [Rules.Migrate] gets it.
type SavedEntity struct {
	// Class may be changed to another's name, or to "" to drop the entity.
	Class string
	// Fields has the paths of [Record.Fields], such as "Position.X" and "internal.Ammo". Its values are as encoding/json
	// decodes them, except that an integer which no float64 holds is a json.Number. The items of a [Map] have the
	// fields "Key" and "Value".
	Fields map[string]any
}

func (s *Server) importEntities(world *corev1.World) error {
	if world.LastEntity >= uint32(firstPlayerEntity) {
		return errBadSave
	}
	classes := map[string]*class{}
	for _, c := range s.game.classes {
		classes[c.name] = c
	}
	// In any other order, adding them to their tables would take quadratic time.
	slices.SortStableFunc(world.Entities, func(a, b *corev1.WorldEntity) int { return cmp.Compare(a.Id, b.Id) })
	for _, stored := range world.Entities {
		saved, err := s.game.migrate(world.Version, stored)
		switch class := classes[saved.Class]; {
		case err != nil:
		case saved.Class == "":
		case saved.Class == choices.name && class == nil: // no class is predicted by choice any more
		case class == nil || class.state != (stored.Id == 0):
			err = errors.New("the game has no such class or state any more: rename it or drop it in Rules.Migrate")
		default:
			err = s.importEntity(class, EntityID(stored.Id), PlayerID(stored.Owner), saved.Fields)
		}
		if err != nil {
			return fmt.Errorf("%.40s %d: %w", stored.Class, stored.Id, err)
		}
	}
	s.now.commit()
	return nil
}

var errBadSave = errors.New("the save is damaged")

// isOfSeat is true for the entities that the engine keeps for a player. Only an exported match has them.
func isOfSeat(id EntityID) bool { return id >= firstPlayerEntity }

// migrate returns an entity as this version of the game wants it.
func (g *Game) migrate(version string, stored *corev1.WorldEntity) (SavedEntity, error) {
	saved := SavedEntity{Class: stored.Class}
	decoder := json.NewDecoder(bytes.NewReader(stored.Fields))
	decoder.UseNumber()
	if err := decoder.Decode(&saved.Fields); err != nil || saved.Fields == nil {
		return saved, errBadSave
	}
	plainNumbers(saved.Fields)
	if version == g.version || g.rules.Migrate == nil || isOfSeat(EntityID(stored.Id)) {
		return saved, nil
	}
	authors := authorsVersion(version)
	err := g.rules.Migrate(authors, &saved)
	return saved, err
}

// plainNumbers turns each number that a float64 holds into one, in place.
func plainNumbers(v any) any {
	switch v := v.(type) {
	case map[string]any:
		for key, inner := range v {
			v[key] = plainNumbers(inner)
		}
	case []any:
		for i, inner := range v {
			v[i] = plainNumbers(inner)
		}
	case json.Number:
		if x, err := v.Float64(); err == nil && (math.Abs(x) < 1<<53 || strings.ContainsAny(v.String(), ".e")) {
			return x
		}
	}
	return v
}

func (s *Server) importEntity(class *class, id EntityID, owner PlayerID, fields map[string]any) error {
	known := id <= s.lastEntity
	switch {
	case class.state:
		id, known = hiddenID(class, owner), owner == 0 || s.seat(owner) != nil
	case isOfSeat(id):
		known = s.seat(PlayerID(id-firstPlayerEntity)%(maxPlayerID+1)) != nil
	}
	if !known || s.find(id) != nil {
		return errBadSave
	}
	e := s.create(class, id, owner)
	if err := class.layout.Import(e.Value(), fields, rootGlobal, rootInternal); err != nil {
		return fmt.Errorf("%w: convert it in Rules.Migrate", err)
	}
	s.entities.Init(e, s.now.Number, s.now.historyWindow())
	return nil
}
