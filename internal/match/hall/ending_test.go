package hall

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/sessioncore"
)

func TestLimitWaitForDurableJobsAtTheEnd(t *testing.T) {
	for ordered, want := range map[bool]time.Duration{false: 30 * time.Second, true: 5 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			table := tableOf(t, testgame.New(testgame.Hooks{
				Tick: func(server *sessioncore.Authority) {
					if !ordered {
						server.End(sessioncore.Result{})
					}
				},
				Ending: func(server *sessioncore.Authority, _ *sessioncore.Result) {
					if err := testgame.Grant(server, 1); err != nil {
						t.Error(err)
					}
				},
				Loot: func(ctx context.Context, _ sessioncore.JobInfo) error {
					<-ctx.Done()
					return ctx.Err()
				},
			}))
			if ordered {
				table.End("enough")
			}
			for !table.Report().Final && table.since(0) < time.Minute {
				table.tick()
			}
			if waited := table.since(table.endTick); waited != want {
				t.Errorf("the result was final after %v, want %v", waited, want)
			}
		})
	}
}
