package sessioncore

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/pack"
)

// Both builds of a reload are of one release, and nothing keeps an exported match. So a release need not open another's.
var exportFormat = pack.Format{Name: "exported match", Magic: "THEX", Version: 1, MaxBytes: limit.WorldBytes}

// ExportMatch keeps the seats and all that their players own, unlike the save of a persistent world. It drops histories, inputs
// and events that are on their way.
func (g engineGame) ExportMatch(checkpoint []byte) ([]byte, error) {
	s, err := Restore(g.Game, checkpoint, RestoreConfig{})
	if err != nil {
		return nil, err
	}
	match := &corev1.Checkpoint{}
	if err := checkpointFormat.Unpack(checkpoint, match); err != nil {
		return nil, err
	}
	match.Entities, match.Events = nil, nil
	for _, seat := range match.Seats {
		seat.OldestEvent += uint32(len(seat.Events))
		seat.Input, seat.ComingInputs, seat.Events = nil, nil, nil
	}
	world := &corev1.World{Game: g.Name(), Version: g.version, LastEntity: match.LastEntity, Match: match}
	for e := range s.entities.All {
		if e.Alive() {
			saved := exportEntity(s.classOf(e), e)
			saved.Owner = uint32(e.Owner())
			world.Entities = append(world.Entities, saved)
		}
	}
	for _, job := range match.Jobs {
		world.Jobs = append(world.Jobs, &corev1.WorldJob{Name: g.jobs[job.Kind].name})
	}
	return exportFormat.Pack(world)
}

// ImportMatch takes this version's assets, and migrates entities as when a persistent world wakes.
func (g engineGame) ImportMatch(exported []byte) (checkpoint []byte, err error) {
	world, assets, err := g.openExport(exported)
	if err != nil {
		return nil, err
	}
	for _, seat := range world.Match.Seats {
		seat.Input = newAppliedInput(g.input).row
	}
	for i, job := range world.Match.Jobs {
		name := world.Jobs[i].Name
		kind := slices.IndexFunc(g.jobs, func(kind *jobType) bool { return kind.name == name })
		if kind < 0 {
			return nil, fmt.Errorf("%.40q was under way, and the game has no such job any more", name)
		}
		job.Kind = uint32(kind)
	}
	s, err := restoreAllButEntities(g.Game, world.Match, assets, RestoreConfig{})
	if err != nil {
		return nil, err
	}
	crash := s.guard(func() { err = s.importEntities(world) })
	if err := cmp.Or(crash, err); err != nil {
		return nil, err
	}
	return s.Checkpoint()
}

func (g engineGame) RestartMatch(exported []byte) (checkpoint []byte, err error) {
	world, assets, err := g.openExport(exported)
	if err != nil {
		return nil, err
	}
	old := world.Match
	// Jobs go on counting, or a change to saved data could be taken for one that is stored already.
	s, err := restoreAllButEntities(g.Game, &corev1.Checkpoint{
		Terms: old.Terms, Limits: old.Limits, Random: old.Random, LastJob: old.LastJob, RoomId: old.RoomId, Backfill: old.RoomId != "",
	}, assets, RestoreConfig{})
	if err != nil {
		return nil, err
	}
	var roster []Seat
	for _, seat := range old.Seats {
		roster = append(roster, seatFromProto(seat.Seat))
	}
	if err := s.seatRoster(roster); err != nil {
		return nil, err
	}
	return s.Checkpoint()
}

// openExport returns an exported match with the terms and the assets of this version.
func (g *Game) openExport(exported []byte) (*corev1.World, []any, error) {
	world := &corev1.World{}
	if err := exportFormat.Unpack(exported, world); err != nil {
		return nil, nil, err
	}
	terms := world.Match.GetTerms()
	if terms == nil || checkRates(terms) != nil || len(world.Jobs) != len(world.Match.Jobs) {
		return nil, nil, errBadSave
	}
	if world.Game != g.Name() {
		return nil, nil, fmt.Errorf("the match is of the game %.40q, and this is %s", world.Game, g.Name())
	}
	assets, hashes, err := g.loadAssets(terms.Settings, nil)
	terms.Version, terms.Assets = g.version, hashes
	return world, assets, err
}

func (g engineGame) Relabel(checkpoint []byte) ([]byte, error) {
	var c corev1.Checkpoint
	if err := checkpointFormat.Unpack(checkpoint, &c); err != nil {
		return nil, err
	}
	recorded := c.Terms.GetVersion()
	if g.versionAs(authorsVersion(recorded)) != recorded {
		return nil, fmt.Errorf("version %.64q has other fields than this build's %q, so its inputs and state do not fit; record it anew", recorded, g.version)
	}
	c.Terms.Version = g.version
	return checkpointFormat.Pack(&c)
}
