package sessioncore

import "errors"

// EachTick returns a part that runs once a tick, on the server and in each client's prediction, after the entities' own
// ticks and before [Rules.Tick]. It is for what must move several entities together, as physics does. On a client,
// [Class.Edit] gives it only what is predicted there. Several such parts run in the order in which they are listed.
func EachTick(run func(t *Tick)) Part {
	return partFunc(func(g *Game) error {
		if run == nil {
			return errors.New("EachTick needs a function")
		}
		g.eachTick = append(g.eachTick, run)
		return nil
	})
}
