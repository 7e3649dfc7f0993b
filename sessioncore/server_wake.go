package sessioncore

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
)

// wake is [NewServer] for the save of a persistent world. Its ticks and entity ids go on from there.
// Before any seat is given, it finishes the durable jobs that were under way, and runs [Rules.Wake] in place of
// [Rules.Start]. An error names what this version of the game cannot open.
func wake(ctx context.Context, g *Game, save []byte, cfg ServerConfig) (*Server, error) {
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

// finishSavedJobs runs each job again under its old key, so that it takes effect once whether or not it had. Their Done
// comes before any seat is given, since the players' ids in them belong to an earlier waking.
func (s *Server) finishSavedJobs(ctx context.Context, jobs []*corev1.WorldJob) error {
	for _, job := range jobs {
		i := slices.IndexFunc(s.game.jobs, func(kind *jobType) bool { return kind.name == job.Name && kind.inSaves() })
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
