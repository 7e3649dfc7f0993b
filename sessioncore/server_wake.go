package sessioncore

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
)

// SavedEntity is an entity or a [MatchState] in the save of a lasting world, as [Rules.Migrate] gets it.
type SavedEntity struct {
	// Class may be changed to another's name, or to "" to drop the entity.
	Class string
	// Fields has the paths of [Record.Fields], such as "Position.X" and "internal.Ammo". Its values are as encoding/json
	// decodes them, except that an integer which no float64 holds is a json.Number. The items of a [Map] have the
	// fields "Key" and "Value".
	Fields map[string]any
}

// Wake is [NewServer] for a lasting world, from what [Game.SaveWorld] returned. Its ticks and entity ids go on from there.
// Before any seat is given, it finishes the durable jobs that were under way, and runs [Rules.Wake] in place of
// [Rules.Start]. An error names what this version of the game cannot open.
func Wake(ctx context.Context, g *Game, save []byte, cfg ServerConfig) (*Server, error) {
	var world corev1.World
	if err := worldFormat.Unpack(save, &world); err != nil {
		return nil, err
	}
	if world.Game != g.Name() {
		return nil, fmt.Errorf("the world is of the game %.40q, and this is %s", world.Game, g.Name())
	}
	cfg.KeepEmpty = true
	s, err := newMatch(g, cfg)
	if err != nil {
		return nil, err
	}
	// A world that has used up half of its ticks counts from the start again, so that it never runs out in a later waking.
	s.now.Number = max(world.Tick%(lastPossibleTick/2), 1)
	s.replicator.SetTick(s.now.Number)
	s.lastEntity, s.properties = EntityID(world.LastEntity), world.Properties
	crash := s.guard(func() {
		err = s.importEntities(&world)
		if err == nil {
			err = s.finishSavedJobs(ctx, world.Jobs)
		}
		if err == nil && g.rules.Wake != nil {
			g.rules.Wake(&s.authority)
		}
	})
	if err = cmp.Or(crash, err); err != nil {
		return nil, fmt.Errorf("the world was saved by version %.40s, and version %s cannot open it: %w", world.Version, g.version, err)
	}
	if err := s.seatRoster(cfg.Roster); err != nil {
		return nil, err
	}
	return s, nil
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

// finishSavedJobs runs each job again under its old key, so that it takes effect once whether or not it had. Their Done
// comes before any seat is given, since the players' ids in them belong to an earlier waking.
func (s *Server) finishSavedJobs(ctx context.Context, jobs []*corev1.WorldJob) error {
	for _, job := range jobs {
		i := slices.IndexFunc(s.game.jobs, func(kind *jobType) bool { return kind.name == job.Name && kind.durable && !kind.moves })
		if i < 0 {
			return fmt.Errorf("%.40q was under way in it, and the game has no such change or durable job any more: keep that for one more version", job.Name)
		}
		kind := s.game.jobs[i]
		work := &Work{JobInfo: JobInfo{Key: job.Key, MatchID: s.terms.MatchId, Epoch: s.epoch}, Name: job.Name, Request: job.Request, kind: kind}
		response, err := work.Run(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		kind.done(&s.authority, job.Request, response, err)
	}
	return nil
}
