package lobby

import (
	"cmp"
	"context"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/matchmaker"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// A match refuses a client of another version, and the seat would then block its player. So a party records what each
// member runs, and its ticket is refused instead.

// buildMemory is how long a replica knows the build with which a player has listed regions. The first release's SDK
// tells a party no version, but has listed regions within a minute of joining one.
const buildMemory = 70 * time.Second

// buildRequest is a request that can say what its caller runs.
type buildRequest interface {
	GetGame() string
	GetVersion() string
}

func checkBuild(r buildRequest) error {
	return cmp.Or(checkText("game", r.GetGame(), maxLabelBytes), checkText("version", r.GetVersion(), maxLabelBytes))
}

func (s *Server) rememberBuild(ctx context.Context, r buildRequest) {
	if !isBackend(ctx) && checkBuild(r) == nil {
		s.builds.Store(caller(ctx).Account, &matchmaker.Build{Game: r.GetGame(), Version: r.GetVersion()}, time.Now())
	}
}

// callersBuild is zero if the build is not known.
func (s *Server) callersBuild(ctx context.Context, r buildRequest) (matchmaker.Build, error) {
	build := matchmaker.Build{Game: r.GetGame(), Version: r.GetVersion()}
	if build.Version == "" {
		build = *cmp.Or(s.builds.LoadOrStore(caller(ctx).Account, nil, time.Now()), &build)
	}
	return build, checkBuild(r)
}

// renewBuild tells the caller's party what they run now, since a party outlasts an update of the game.
func (s *Server) renewBuild(ctx context.Context, r buildRequest) error {
	build, err := s.callersBuild(ctx, r)
	if err != nil || build.Version == "" {
		return err
	}
	return s.view.EditMember(ctx, caller(ctx).Account, func(member *record.Entrant, _ bool) error {
		member.Game, member.Version = build.Game, build.Version
		return nil
	})
}

func checkMembersBuilds(members []*record.Entrant, spec *tickhallv1.TicketSpec) error {
	for _, e := range members {
		switch {
		case e.Version == "":
		case e.Game != "" && e.Game != spec.Game:
			return refuse(codes.FailedPrecondition, "the party's member %q plays %q, and you play %q; they must leave the party", nameOf(e), e.Game, spec.Game)
		case e.Version != spec.Version:
			return refuse(codes.FailedPrecondition, "the party's member %q has version %q of the game, and you have %q; "+
				"whoever has the older must update it, and then join the party again", nameOf(e), e.Version, spec.Version)
		}
	}
	return nil
}
