package sessioncore

// MatchState is a struct that the server keeps for the whole match and sends to nobody. It starts as the zero T.
// For what players should see, such as a score, spawn an entity.
type MatchState[T any] struct{ class Class[struct{}, T] }

// NewMatchState returns the handle of a match's state.
func NewMatchState[T any](name string) *MatchState[T] {
	return &MatchState[T]{*NewClass[struct{}, T](name)}
}

// Name returns the name that the state was declared with.
func (m *MatchState[T]) Name() string { return m.class.name }

func (m *MatchState[T]) declare(g *Game) error { return declareHidden(g, &m.class) }

// Of returns the state, for reading and changing during this tick.
func (m *MatchState[T]) Of(server *Authority) *T { return hiddenState(server, &m.class, 0) }

// PlayerState is a struct that the server keeps for each seat and sends to nobody. It starts as the zero T.
type PlayerState[T any] struct{ class Class[struct{}, T] }

// NewPlayerState returns the handle of a player's state.
func NewPlayerState[T any](name string) *PlayerState[T] {
	return &PlayerState[T]{*NewClass[struct{}, T](name)}
}

// Name returns the name that the state was declared with.
func (p *PlayerState[T]) Name() string { return p.class.name }

func (p *PlayerState[T]) declare(g *Game) error { return declareHidden(g, &p.class) }

// Of returns a player's state, for reading and changing during this tick. For a player who has no seat, it
// returns a zero T that is not kept.
func (p *PlayerState[T]) Of(server *Authority, player PlayerID) *T {
	if server.server.seat(player) == nil {
		return new(T)
	}
	return hiddenState(server, &p.class, player)
}

func declareHidden[T any](g *Game, c *Class[struct{}, T]) error {
	err := c.With(Behavior[struct{}, T]{VisibleTo: Nobody, PredictedBy: ByNobody}).declare(g)
	g.classes[len(g.classes)-1].state = true
	return err
}

func hiddenID(c *class, owner PlayerID) EntityID {
	return firstLocalEntity + EntityID(c.index)*(maxPlayerID+1) + EntityID(owner)
}

// hiddenState returns the entity behind a state, and makes it on first use. Its id is not from the match's
// sequence, so clients cannot tell when that was.
func hiddenState[T any](server *Authority, c *Class[struct{}, T], owner PlayerID) *T {
	class := c.compiled(server.World)
	id := hiddenID(class, owner)
	e := server.find(id)
	if e == nil {
		e = server.server.create(class, id, owner)
		server.finishSpawn(e)
	}
	server.entities.Mark(e)
	return (*T)(e.Root(rootInternal))
}
